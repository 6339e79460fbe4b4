/* spoor paths */
#include "library/paths.h"
#include "cli/listing.h"

#define HEALTHS "intact|repaired|diverged|crashed|untried"

static SpoorPathFilter filter;

static const SpoorOption options[] = {
    {"tag", "TAG", "Only those with this tag", spoor_option_text, &filter.tag},
    {"app", "PACKAGE", "Only those of this app", spoor_option_text, &filter.package},
    {"page", "NAME", "Only those through this page", spoor_option_text, &filter.page},
    {"activity", "NAME", "Only those through this activity", spoor_option_text, &filter.activity},
    {"health", HEALTHS, "Only those whose last replay ended so", spoor_option_text, &filter.health},
    {"build", "BUILD", "Only those last replayed on this build", spoor_option_text, &filter.build},
    {0},
};

static json_t *path_json(gconstpointer item)
{
    const SpoorPathInfo *info = item;
    json_t *tags = json_array();
    for (char **tag = info->tags; *tag != NULL; tag++)
        json_array_append_new(tags, json_string(*tag));
    return spoor_json_object((SpoorJsonField[]){{"name", spoor_json_text(info->name)},
                                                {"package", spoor_json_text(info->package)},
                                                {"steps", json_integer(info->steps)},
                                                {"tags", tags},
                                                {"note", spoor_json_text(info->note)},
                                                {"health", spoor_json_text(info->health)},
                                                {"replayed", spoor_json_time(info->replayed)},
                                                {"build", spoor_json_text(info->build)},
                                                {"changed", spoor_json_time(info->changed)},
                                                {"foreign", json_boolean(info->foreign)},
                                                {0}});
}

static bool list_paths(SpoorCli *cli, GError **error)
{
    static const SpoorColumn columns[] = {{"NAME", "name"},
                                          {"APP", "package"},
                                          {"STEPS", "steps"},
                                          {"HEALTH", "health"},
                                          {"REPLAYED", "replayed", spoor_column_time},
                                          {"BUILD", "build"},
                                          {"TAGS", "tags"},
                                          {"NOTE", "note"},
                                          {0}};
    if (filter.health != NULL && !spoor_choice_read("--health", HEALTHS, filter.health, &(int){0}, error))
        return false;
    filter.search = cli->operands[0];
    g_autoptr(GPtrArray) infos = spoor_library_paths(cli->library, &filter, error);
    return spoor_listing_print(cli, infos, path_json, columns,
                               "no such paths; `spoor path cut run:ID NAME` makes one");
}

const SpoorSubcommand spoor_cli_paths = {
    .name = "paths",
    .usage = "[TEXT]",
    .summary = "List the library's paths",
    .details = "TEXT is looked for in names, apps, tags and notes.",
    .uses = SPOOR_USES_LIBRARY | SPOOR_USES_JSON,
    .options = options,
    .max_operands = 1,
    .opens_library = true,
    .run = list_paths,
};
