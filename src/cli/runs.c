/* spoor runs */
#include "library/runs.h"
#include "base/duration.h"
#include "cli/listing.h"

static int last;

static const SpoorOption options[] = {
    {"last", "N", "Only the N newest", spoor_option_count, &last, .letter = 'n'},
    {0},
};

static char *format_duration(const json_t *item G_GNUC_UNUSED, const json_t *value)
{
    return spoor_duration_format(json_integer_value(value));
}

static char *format_ending(const json_t *item G_GNUC_UNUSED, const json_t *value)
{
    return g_strdup(json_is_string(value) ? json_string_value(value) : "still going, or killed");
}

static json_t *run_json(gconstpointer item)
{
    const SpoorRun *run = item;
    return spoor_json_object((SpoorJsonField[]){{"id", json_integer(run->id)},
                                                {"package", spoor_json_text(run->package)},
                                                {"steps", json_integer(run->steps)},
                                                {"pages", json_integer(run->pages)},
                                                {"activities", json_integer(run->activities)},
                                                {"screens", json_integer(run->screens)},
                                                {"crashes", json_integer(run->crashes)},
                                                {"build", spoor_json_text(run->build)},
                                                {"device", spoor_json_text(run->device)},
                                                {"driver", spoor_json_text(run->driver)},
                                                {"kind", spoor_json_text(run->kind)},
                                                {"seed", json_integer(run->seed)},
                                                {"reset", spoor_json_text(spoor_reset_name(run->reset))},
                                                {"started", spoor_json_time(run->started)},
                                                {"duration_ms", json_integer(run->duration_ms)},
                                                {"ending", spoor_json_text(run->ending)},
                                                {"foreign", json_boolean(run->foreign)},
                                                {0}});
}

static bool list_runs(SpoorCli *cli, GError **error)
{
    static const SpoorColumn columns[] = {{"ID", "id"},
                                          {"STARTED", "started", spoor_column_time},
                                          {"APP", "package"},
                                          {"BUILD", "build"},
                                          {"KIND", "kind"},
                                          {"STEPS", "steps"},
                                          {"PAGES", "pages"},
                                          {"ACTIVITIES", "activities"},
                                          {"CRASHES", "crashes"},
                                          {"TIME", "duration_ms", format_duration},
                                          {"ENDING", "ending", format_ending},
                                          {0}};
    g_autoptr(GPtrArray) runs = spoor_library_runs(cli->library, cli->operands[0], last, error);
    return spoor_listing_print(cli, runs, run_json, columns, "no runs; `spoor explore PACKAGE` makes one");
}

const SpoorSubcommand spoor_cli_runs = {
    .name = "runs",
    .usage = "[PACKAGE]",
    .summary = "List the library's runs, newest first",
    .details = "`spoor path show run:ID` lists a run's steps.",
    .uses = SPOOR_USES_LIBRARY | SPOOR_USES_JSON,
    .options = options,
    .max_operands = 1,
    .opens_library = true,
    .run = list_runs,
};
