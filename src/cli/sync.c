/* spoor sync */
#include "exchange/sync.h"
#include "base/error.h"
#include "base/text.h"
#include "cli/listing.h"
#include "command/script.h"

static SpoorSyncOptions given;
static const char *keep;

static const SpoorOption options[] = {
    {"app", "PACKAGE", "Only this app's", spoor_option_text, &given.package},
    {"keep", "library|folder", "Settle the conflicts, or those over each NAME, for this side",
     spoor_option_text, &keep},
    {"dry-run", NULL, "Say what would change, and change nothing", spoor_option_switch, &given.is_trial},
    {0},
};

static bool read_options(const SpoorCli *cli, GError **error)
{
    static const char *const sides[] = {[SPOOR_KEEP_LIBRARY] = "library", [SPOOR_KEEP_FOLDER] = "folder"};
    int side = keep != NULL ? spoor_name_index(sides, G_N_ELEMENTS(sides), keep) : SPOOR_KEEP_BOTH;
    if (side < 0)
        return spoor_fail(error, SPOOR_ERROR_INPUT, "--keep is library or folder, not '%s'", keep);
    if (keep == NULL && cli->operand_count > 1)
        return spoor_fail(error, SPOOR_ERROR_INPUT, "name one folder; names of paths go only with --keep");
    given.keep = (SpoorKeep)side;
    given.names = cli->operands + 1;
    return given.package == NULL || spoor_package_check_name(given.package, error);
}

static bool run(SpoorCli *cli, GError **error)
{
    static const SpoorColumn columns[] = {{"WHERE", "where"}, {"CHANGE", "change"}, {"KIND", "kind"},
                                          {"APP", "package"}, {"NAME", "name"},     {0}};
    const char *folder = cli->operands[0];
    g_autoptr(SpoorSecrets) secrets = given.secrets =
        read_options(cli, error) ? spoor_script_read_secrets(cli->options.rc, NULL, error) : NULL;
    json_auto_t *changes =
        secrets != NULL ? spoor_sync(cli->library, folder, &given, cli->warnings, error) : NULL;
    if (changes == NULL)
        return false;
    int conflicts = 0;
    for (size_t i = 0; i < json_array_size(changes); i++)
        conflicts +=
            g_str_equal(json_string_value(json_object_get(json_array_get(changes, i), "where")), "conflict");
    if (cli->json)
        spoor_cli_print_json(json_pack("{sO si so}", "changes", changes, "conflicts", conflicts, "warnings",
                                       spoor_json_texts(cli->warnings)));
    else if (json_array_size(changes) > 0)
        spoor_listing_print_table(columns, changes);
    else
        spoor_cli_print("The library and %s are alike.\n", folder);
    if (conflicts == 0)
        return true;
    cli->exit_code = SPOOR_EXIT_USAGE;
    g_autofree char *quoted = g_shell_quote(folder);
    g_message("%d conflict%s, with both sides left as they are. `spoor export NAME` shows the library's side "
              "of a path. "
              "To settle one, run `spoor sync %s --keep library NAME`, or `--keep folder`; with no NAME, "
              "that settles all",
              conflicts, spoor_plural(conflicts), quoted);
    return true;
}

const SpoorSubcommand spoor_cli_sync = {
    .name = "sync",
    .usage = "DIR",
    .summary = "Keep the library and a folder under git alike",
    .details =
        "Paths, standing orders, page names and known marks travel both ways, with their edits, renames and\n"
        "deletions. Run it after a pull and before a commit. It exits with 2 if there is a conflict.",
    .uses = SPOOR_USES_LIBRARY | SPOOR_USES_RC | SPOOR_USES_JSON,
    .options = options,
    .min_operands = 1,
    .max_operands = -1,
    .opens_library = true,
    .run = run,
};
