/* spoor paths */
#include "library/paths.h"
#include "base/error.h"
#include "cli/listing.h"
#include "cli/subcommands.h"
#include "path/verb.h"

#define HEALTHS "intact|repaired|diverged|crashed|untried"

static SpoorPathFilter filter;

static const GOptionEntry options[] = {
    {"tag", 0, 0, G_OPTION_ARG_FILENAME, &filter.tag, "Only those with this tag", "TAG"},
    {"app", 0, 0, G_OPTION_ARG_FILENAME, &filter.package, "Only those of this app", "PACKAGE"},
    {"activity", 0, 0, G_OPTION_ARG_FILENAME, &filter.activity, "Only those through this activity", "NAME"},
    {"health", 0, 0, G_OPTION_ARG_FILENAME, &filter.health, "Only those whose last replay ended so", HEALTHS},
    {"build", 0, 0, G_OPTION_ARG_FILENAME, &filter.build, "Only those last replayed on this build", "BUILD"},
    {NULL},
};

static char **path_row(gconstpointer item)
{
    const SpoorPathInfo *info = item;
    g_autofree char *tags = g_strjoinv(",", info->tags);
    return SPOOR_ROW(spoor_cell_text(info->name), spoor_cell_text(info->package),
                     spoor_cell_number(info->steps), spoor_cell_text(info->health),
                     spoor_cell_time(info->replayed), spoor_cell_text(info->build), spoor_cell_text(tags),
                     spoor_cell_text(info->note));
}

static json_t *path_json(gconstpointer item)
{
    const SpoorPathInfo *info = item;
    json_t *tags = json_array();
    for (char **tag = info->tags; *tag != NULL; tag++)
        json_array_append_new(tags, json_string(*tag));
    return json_pack("{ss ss si so s s? ss so s s? so sb}", "name", info->name, "package", info->package,
                     "steps", info->steps, "tags", tags, "note", info->note, "health", info->health,
                     "replayed", spoor_json_time(info->replayed), "build", info->build, "changed",
                     spoor_json_time(info->changed), "foreign", info->foreign);
}

static SpoorExit list_paths(SpoorCli *cli, GError **error)
{
    static const char *const headings[] = {"NAME",  "APP",  "STEPS", "HEALTH", "REPLAYED",
                                           "BUILD", "TAGS", "NOTE",  NULL};
    static const SpoorListing listing = {headings, path_row, path_json,
                                         "no such paths; `spoor path cut run:ID NAME` makes one"};
    if (filter.health != NULL && spoor_choice_index(HEALTHS, filter.health) < 0) {
        spoor_fail(error, SPOOR_ERROR_INPUT, "--health is one of " HEALTHS ", not '%s'", filter.health);
        return SPOOR_EXIT_USAGE;
    }
    filter.search = cli->operands[0];
    g_autoptr(SpoorLibrary) library = spoor_cli_open_library(cli, error);
    g_autoptr(GPtrArray) infos = library != NULL ? spoor_library_paths(library, &filter, error) : NULL;
    return spoor_listing_print(cli, &listing, infos);
}

const SpoorSubcommand spoor_cli_paths = {
    .name = "paths",
    .usage = "[TEXT]",
    .summary = "List the library's paths",
    .details = "TEXT is looked for in names, apps, tags and notes.",
    .options = options,
    .max_operands = 1,
    .run = list_paths,
};
