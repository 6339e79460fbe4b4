/* spoor import */
#include "exchange/import.h"
#include "cli/listing.h"
#include "command/script.h"
#include "exchange/json.h"

static SpoorImportOptions given;

static const SpoorOption options[] = {
    {"app", "PACKAGE", "The app, for a log or script that names none or several", spoor_option_text,
     &given.package},
    {"name", "NAME", "What to call the path", spoor_option_text, &given.name},
    {"replace", NULL, "Replace paths of the same name, instead of keeping both", spoor_option_switch,
     &given.replace},
    {0},
};

static int count_added(const json_t *items, const char *kind)
{
    int count = 0;
    for (size_t i = 0; i < json_array_size(items); i++) {
        const json_t *item = json_array_get(items, i);
        count += json_is_true(json_object_get(item, "added")) &&
                 g_str_equal(spoor_json_text_at(item, "kind"), kind);
    }
    return count;
}

static char *format_result(const json_t *item, const json_t *added)
{
    if (json_is_true(json_object_get(item, "removed")))
        return g_strdup("removed");
    return g_strdup(json_is_true(added) ? "added" : "had already");
}

static char *format_name(const json_t *item, const json_t *target)
{
    return g_strjoin(" ", json_string_value(target), spoor_json_text_at(item, "title"), NULL);
}

static bool run(SpoorCli *cli, GError **error)
{
    static const SpoorColumn columns[] = {{"RESULT", "added", format_result},
                                          {"KIND", "kind"},
                                          {"APP", "package"},
                                          {"STEPS", "steps"},
                                          {"NAME", "target", format_name},
                                          {0}};
    g_autoptr(SpoorSecrets) secrets = spoor_script_read_secrets(cli->options.rc, NULL, error);
    if (secrets == NULL)
        return false;
    given.secrets = secrets;
    json_auto_t *items =
        spoor_import(cli->library, (const char *const *)cli->operands, &given, cli->warnings, error);
    if (items == NULL)
        return false;
    if (cli->json)
        spoor_cli_print_json(json_pack("{s:i, s:i, s:i, s:i, s:O, s:o}", "paths", count_added(items, "path"),
                                       "orders", count_added(items, "order"), "crashes",
                                       count_added(items, "crash"), "runs", count_added(items, "run"),
                                       "items", items, "warnings", spoor_json_texts(cli->warnings)));
    else
        spoor_listing_print_table(columns, items);
    return true;
}

const SpoorSubcommand spoor_cli_import = {
    .name = "import",
    .usage = "FILE...",
    .summary = "Bring in paths, Monkey logs and scripts, DroidBot folders and crash logs",
    .details = "Each FILE's kind is told by its content, and a folder that 'spoor export --all' wrote is "
               "read whole.\n"
               "An import is all or nothing, runs nothing that it reads, and adds nothing the second time.",
    .uses = SPOOR_USES_LIBRARY | SPOOR_USES_RC | SPOOR_USES_JSON,
    .options = options,
    .min_operands = 1,
    .max_operands = -1,
    .opens_library = true,
    .run = run,
};
