/* spoor compare */
#include "cli/compare.h"

#include "base/error.h"
#include "exchange/json.h"
#include "library/builds.h"
#include "library/runs.h"
#include "report/report.h"

static struct {
    const char *folder;
    bool markdown;
} given;

static const SpoorOption options[] = {
    {"markdown", NULL, "Print it as Markdown, for a pull request", spoor_option_switch, &given.markdown},
    {"output", "DIR", "Also write the HTML report, with pictures side by side", spoor_option_text,
     &given.folder, .letter = 'o'},
    {0},
};

static json_t *change_json(const SpoorChange *change)
{
    json_t *item = json_pack("{sssoso}", "kind", spoor_change_spec(change->kind)->key, "name",
                             spoor_json_text(change->name), "detail", spoor_json_text(change->detail));
    if (change->came != NULL)
        json_object_update_new(item, json_pack("{soso}", "came",
                                               spoor_json_strings((const char *const *)change->came), "went",
                                               spoor_json_strings((const char *const *)change->went)));
    return item;
}

json_t *spoor_comparison_json(const SpoorComparison *comparison)
{
    json_t *result =
        json_pack("{sosososb}", "package", spoor_json_text(comparison->package), "old_build",
                  spoor_json_text(comparison->old_build), "new_build", spoor_json_text(comparison->new_build),
                  "worse", spoor_comparison_is_worse(comparison));
    json_t *details = json_array();
    for (int kind = 0; kind < SPOOR_CHANGE_COUNT; kind++) {
        json_t *list = json_array();
        for (guint i = 0; i < comparison->changes[kind]->len; i++) {
            const SpoorChange *change = comparison->changes[kind]->pdata[i];
            json_array_append_new(list, change->finding != 0 ? json_integer(change->finding)
                                                             : spoor_json_text(change->name));
            json_array_append_new(details, change_json(change));
        }
        json_object_set_new(result, spoor_change_spec(kind)->key, list);
    }
    json_object_set_new(result, "changes", details);
    return result;
}

bool spoor_comparison_write_report(SpoorLibrary *library, const char *package,
                                   const SpoorComparison *comparison, const char *folder, GError **error)
{
    g_autoptr(SpoorSurvey) survey = spoor_survey_read(library, package, 0, error);
    if (survey == NULL)
        return false;
    survey->comparison = comparison;
    return spoor_survey_measure_lines(survey, library, &(SpoorLineSources){0}, spoor_cli_catch_signals(),
                                      error) &&
           spoor_report_write(survey, folder, error);
}

static bool has_build(const GPtrArray *runs, const char *package, const char *name)
{
    for (guint i = 0; i < runs->len; i++) {
        const SpoorRun *run = runs->pdata[i];
        if (g_strcmp0(run->package, package) == 0 && run->build != NULL &&
            spoor_build_is_called(run->build, name))
            return true;
    }
    return false;
}

/* The one app that has both builds, or else the one that ran last, whose builds the error then lists. */
static const char *find_app(const GPtrArray *runs, char **names, GError **error)
{
    g_autoptr(GHashTable) apps = g_hash_table_new(g_str_hash, g_str_equal);
    const char *found = NULL;
    for (guint i = 0; i < runs->len && names[0] != NULL; i++) {
        char *app = ((const SpoorRun *)runs->pdata[i])->package;
        if (!g_hash_table_add(apps, app) || !has_build(runs, app, names[0]) ||
            !has_build(runs, app, names[1]))
            continue;
        if (found != NULL)
            return spoor_fail_null(error, SPOOR_ERROR_INPUT,
                                   "both %s and %s have these builds; name the app after them", found, app);
        found = app;
    }
    return found != NULL ? found : ((const SpoorRun *)runs->pdata[0])->package;
}

static SpoorComparison *compare_last_two(SpoorLibrary *library, const char *package, GError **error)
{
    g_auto(GStrv) builds = spoor_library_builds(library, package, error);
    guint count = builds != NULL ? g_strv_length(builds) : 0;
    if (count >= 2)
        return spoor_compare(library, package, builds[count - 2], builds[count - 1], error);
    if (builds != NULL)
        spoor_fail(error, SPOOR_ERROR_INPUT,
                   "the library has no two builds of %s; `spoor ci` tests the next one", package);
    return NULL;
}

static SpoorComparison *compare_named(const SpoorCli *cli, GError **error)
{
    char **names = cli->operands;
    if (cli->operand_count == 1)
        return compare_last_two(cli->library, names[0], error);
    g_autoptr(GPtrArray) runs = spoor_library_runs(cli->library, NULL, 0, error);
    if (runs != NULL && runs->len == 0)
        spoor_fail(error, SPOOR_ERROR_INPUT, "the library has no runs; explore each build first");
    if (runs == NULL || runs->len == 0)
        return NULL;
    const char *package = cli->operand_count == 3 ? names[2] : find_app(runs, names, error);
    if (package == NULL)
        return NULL;
    if (cli->operand_count == 0)
        return compare_last_two(cli->library, package, error);
    g_autofree char *old = spoor_compare_find_build(cli->library, package, names[0], error);
    g_autofree char *new =
        old != NULL ? spoor_compare_find_build(cli->library, package, names[1], error) : NULL;
    return new != NULL ? spoor_compare(cli->library, package, old, new, error) : NULL;
}

static bool run_compare(SpoorCli *cli, GError **error)
{
    if (given.markdown && cli->json)
        return spoor_fail(error, SPOOR_ERROR_INPUT, "give --markdown or --json, not both");
    g_autoptr(SpoorComparison) comparison = compare_named(cli, error);
    if (comparison == NULL ||
        (given.folder != NULL &&
         !spoor_comparison_write_report(cli->library, comparison->package, comparison, given.folder, error)))
        return false;
    if (cli->json) {
        spoor_cli_print_json(spoor_comparison_json(comparison));
        return true;
    }
    g_autoptr(GString) out = g_string_new(NULL);
    (given.markdown ? spoor_comparison_append_markdown : spoor_comparison_append_text)(out, comparison);
    spoor_cli_print("%s", out->str);
    return true;
}

const SpoorSubcommand spoor_cli_compare = {
    .name = "compare",
    .usage = "[OLD NEW] [PACKAGE]",
    .summary = "Say what changed from one build to another",
    .details = "A build is named by its version name or its version code. With none, it takes the last two.",
    .uses = SPOOR_USES_LIBRARY | SPOOR_USES_JSON,
    .options = options,
    .max_operands = 3,
    .opens_library = true,
    .run = run_compare,
};
