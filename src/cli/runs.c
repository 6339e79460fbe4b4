/* spoor runs */
#include "library/runs.h"
#include "base/text.h"
#include "cli/listing.h"
#include "cli/subcommands.h"

typedef struct {
    int last;
} Given;

static Given given;

static const SpoorOption options[] = {
    {"last", "N", "Only the N newest", spoor_option_count, offsetof(Given, last), .letter = 'n'},
    {0},
};

static char **run_row(gconstpointer item)
{
    const SpoorRun *run = item;
    return SPOOR_ROW(spoor_cell_number(run->id), spoor_cell_time(run->started), spoor_cell_text(run->package),
                     spoor_cell_text(run->build), spoor_cell_text(run->kind), spoor_cell_number(run->steps),
                     spoor_cell_number(run->activities), spoor_cell_number(run->crashes),
                     spoor_duration_format(run->duration_ms),
                     spoor_cell_text(run->ending != NULL ? run->ending : "still going, or killed"));
}

static json_t *run_json(gconstpointer item)
{
    const SpoorRun *run = item;
    return spoor_json_object((SpoorJsonField[]){
        {"id", json_integer(run->id)},
        {"package", spoor_json_text(run->package)},
        {"steps", json_integer(run->steps)},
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
        {0},
    });
}

static bool list_runs(SpoorCli *cli, GError **error)
{
    static const char *const headings[] = {"ID",         "STARTED", "APP",  "BUILD",  "KIND", "STEPS",
                                           "ACTIVITIES", "CRASHES", "TIME", "ENDING", NULL};
    static const SpoorListing listing = {.headings = headings,
                                         .row = run_row,
                                         .json = run_json,
                                         .none = "no runs; `spoor explore PACKAGE` makes one"};
    g_autoptr(SpoorLibrary) library = spoor_cli_open_library(cli, error);
    g_autoptr(GPtrArray) runs =
        library != NULL ? spoor_library_runs(library, cli->operands[0], given.last, error) : NULL;
    return spoor_listing_print(cli, &listing, runs);
}

const SpoorSubcommand spoor_cli_runs = {
    .name = "runs",
    .usage = "[PACKAGE]",
    .summary = "List the library's runs, newest first",
    .details = "`spoor path show run:ID` lists a run's steps.",
    .uses = SPOOR_USES_LIBRARY | SPOOR_USES_JSON,
    .options = {{options, &given}},
    .max_operands = 1,
    .run = list_runs,
};
