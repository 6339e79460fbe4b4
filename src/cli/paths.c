/* spoor paths */
#include "library/paths.h"
#include "cli/listing.h"
#include "cli/subcommands.h"

#define HEALTHS "intact|repaired|diverged|crashed|untried"

static SpoorPathFilter filter;

static bool read_health(const SpoorOption *option, const char *text, void *field, GError **error)
{
    int position = 0;
    return spoor_option_choice(option, text, &position, error) &&
           spoor_option_text(option, text, field, error);
}

static const SpoorOption options[] = {
    {"tag", "TAG", "Only those with this tag", spoor_option_text, offsetof(SpoorPathFilter, tag)},
    {"app", "PACKAGE", "Only those of this app", spoor_option_text, offsetof(SpoorPathFilter, package)},
    {"activity", "NAME", "Only those through this activity", spoor_option_text,
     offsetof(SpoorPathFilter, activity)},
    {"health", HEALTHS, "Only those whose last replay ended so", read_health,
     offsetof(SpoorPathFilter, health)},
    {"build", "BUILD", "Only those last replayed on this build", spoor_option_text,
     offsetof(SpoorPathFilter, build)},
    {0},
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
    return spoor_json_object((SpoorJsonField[]){
        {"name", spoor_json_text(info->name)},
        {"package", spoor_json_text(info->package)},
        {"steps", json_integer(info->steps)},
        {"tags", tags},
        {"note", spoor_json_text(info->note)},
        {"health", spoor_json_text(info->health)},
        {"replayed", spoor_json_time(info->replayed)},
        {"build", spoor_json_text(info->build)},
        {"changed", spoor_json_time(info->changed)},
        {"foreign", json_boolean(info->foreign)},
        {0},
    });
}

static bool list_paths(SpoorCli *cli, GError **error)
{
    static const char *const headings[] = {"NAME",  "APP",  "STEPS", "HEALTH", "REPLAYED",
                                           "BUILD", "TAGS", "NOTE",  NULL};
    static const SpoorListing listing = {.headings = headings,
                                         .row = path_row,
                                         .json = path_json,
                                         .none = "no such paths; `spoor path cut run:ID NAME` makes one"};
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
    .uses = SPOOR_USES_LIBRARY | SPOOR_USES_JSON,
    .options = {{options, &filter}},
    .max_operands = 1,
    .run = list_paths,
};
