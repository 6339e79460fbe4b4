/* spoor instrument */
#include "instrument/instrument.h"

#include <glib/gstdio.h>

#include "base/error.h"
#include "cli/apk_operands.h"
#include "cli/dialogue.h"
#include "run/session.h"

static struct {
    const char *output;
    bool install;
} given;

static const SpoorOption options[] = {
    {"output", "OUT", "The new APK; a folder, if the app has splits", spoor_option_text, &given.output, 'o'},
    {"install", NULL, "Install it too; spoor asks before that loses the app's data", spoor_option_switch,
     &given.install},
    {0},
};

static bool is_same_file(const char *a, const char *b)
{
    GStatBuf first = {0}, second = {0};
    return g_stat(a, &first) == 0 && g_stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

/* An earlier result may be replaced: its first file, the base, is instrumented. */
static bool check_outputs(const SpoorCli *cli, const SpoorApkContents *contents, char **outputs,
                          GError **error)
{
    g_autoptr(SpoorArchive) earlier = spoor_archive_open(outputs[0], NULL);
    bool may_replace =
        cli->options.yes || (earlier != NULL && spoor_archive_has(earlier, SPOOR_PROBES_ENTRY));
    for (guint i = 0; outputs[i] != NULL; i++) {
        if (is_same_file(outputs[i], spoor_archive_filename(contents->archives->pdata[i])))
            return spoor_fail(error, SPOOR_ERROR_INPUT,
                              "%s is the input, which is never changed; give -o another name", outputs[i]);
        if (!may_replace && g_file_test(outputs[i], G_FILE_TEST_EXISTS))
            return spoor_fail(
                error, SPOOR_ERROR_INPUT,
                "%s exists, and is no instrumented APK; give -o another name, or add --yes to replace it",
                outputs[i]);
    }
    return true;
}

static char **name_outputs(const SpoorApkContents *contents)
{
    bool in_folder = contents->archives->len > 1 || g_file_test(given.output, G_FILE_TEST_IS_DIR);
    char **outputs = g_new0(char *, contents->archives->len + 1);
    for (guint i = 0; i < contents->archives->len; i++) {
        g_autofree char *name = g_path_get_basename(spoor_archive_filename(contents->archives->pdata[i]));
        outputs[i] = g_build_filename(given.output, in_folder ? name : NULL, NULL);
    }
    return outputs;
}

static bool agrees_to_lose_data(const SpoorCli *cli, const char *package, GCancellable *cancel,
                                GError **error)
{
    g_autofree char *text =
        g_strdup_printf("Installing this copy removes %s first, with all its data. Go on?", package);
    g_autofree char *answer =
        !cli->options.yes && spoor_dialogue_can_ask()
            ? spoor_dialogue_ask(&(SpoorQuestion){.kind = SPOOR_ASK_CONFIRM, .text = text}, cancel)
            : NULL;
    return cli->options.yes || answer != NULL ||
           spoor_fail(
               error, SPOOR_ERROR_NEEDS_PERSON,
               "%s was written but not installed, since that would lose the data of %s; add --yes to agree",
               given.output, package);
}

static bool install(const SpoorCli *cli, SpoorDevice *device, const char *package, const char *const *outputs,
                    GCancellable *cancel, GError **error)
{
    g_autoptr(GError) cause = NULL;
    if (spoor_device_install(device, outputs, cancel, &cause))
        return true;
    if (!spoor_error_is(cause, SPOOR_ERROR_NEEDS_PERSON))
        return spoor_fail_with(error, cause);
    return agrees_to_lose_data(cli, package, cancel, error) &&
           spoor_device_uninstall(device, package, cancel, error) &&
           spoor_device_install(device, outputs, cancel, error);
}

static void print_counts(const SpoorCli *cli, SpoorProbeCounts counts)
{
    if (counts.lines == 0)
        g_message("this build has no line numbers, so only methods are counted; a build without R8 has them");
    if (cli->json)
        spoor_cli_print_json(json_pack("{si si si si}", "methods", counts.methods, "handlers",
                                       counts.handlers, "lines", counts.lines, "skipped", counts.skipped));
    else
        spoor_cli_print("%s: probes in %d methods, %d handlers and %d lines; %d skipped\n", given.output,
                        counts.methods, counts.handlers, counts.lines, counts.skipped);
}

static bool run(SpoorCli *cli, GError **error)
{
    if (given.output == NULL)
        return spoor_fail(error, SPOOR_ERROR_INPUT, "instrument needs a name for the new APK; add -o OUT");
    GCancellable *cancel = spoor_cli_catch_signals();
    g_autoptr(SpoorTempFolder) copies = NULL;
    g_auto(GStrv) filenames = spoor_apk_operands(cli, &copies, cancel, error);
    g_autoptr(SpoorApkContents) contents =
        filenames != NULL ? spoor_apk_contents_open((const char *const *)filenames, error) : NULL;
    if (contents == NULL)
        return false;
    g_auto(GStrv) outputs = name_outputs(contents);
    g_autoptr(SpoorDevice) device = NULL;
    SpoorProbeCounts counts = {0};
    if (!check_outputs(cli, contents, outputs, error) ||
        (given.install && (device = spoor_connect(&cli->options, cancel, error)) == NULL) ||
        !spoor_instrument(contents, (const char *const *)outputs, &counts, cancel, error))
        return false;
    print_counts(cli, counts);
    return device == NULL ||
           install(cli, device, contents->manifest.package, (const char *const *)outputs, cancel, error);
}

const SpoorSubcommand spoor_cli_instrument = {
    .name = "instrument",
    .usage = "FILE...|PACKAGE -o OUT",
    .summary = "Make a copy of an app that notes its handlers and its coverage",
    .details = "It needs no source code. spoor notices such an app by itself.",
    .uses = SPOOR_USES_JSON | SPOOR_USES_YES | SPOOR_USES_DEVICE,
    .options = options,
    .min_operands = 1,
    .max_operands = -1,
    .run = run,
};
