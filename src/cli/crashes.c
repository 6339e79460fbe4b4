/* spoor crashes */
#include "base/error.h"
#include "base/text.h"
#include "cli/listing.h"
#include "library/findings.h"
#include "library/runs.h"
#include "library/target.h"
#include "path/verb.h"

/* In the order of ACTIONS. */
typedef enum {
    LIST = -1,
    SHOW,
    MARK_KNOWN,
    MARK_NEW,
} Action;

#define ACTIONS "show|known|new"

static int in_run;

static const SpoorOption options[] = {
    {"run", "ID", "Only those that this run met", spoor_option_positive, &in_run},
    {0},
};

static char *format_state(const json_t *item G_GNUC_UNUSED, const json_t *known)
{
    return g_strdup(json_is_true(known) ? "known" : "new");
}

static char *format_steps(const json_t *item, const json_t *steps)
{
    const char *verified = json_is_true(json_object_get(item, "verified")) ? " verified" : "";
    return json_is_null(steps) ? g_strdup("-")
                               : g_strdup_printf("%d%s", (int)json_integer_value(steps), verified);
}

static char *format_rate(const json_t *item, const json_t *matched)
{
    int attempts = (int)json_integer_value(json_object_get(item, "attempts"));
    return attempts == 0 ? g_strdup("-")
                         : g_strdup_printf("%d/%d", (int)json_integer_value(matched), attempts);
}

static json_t *crash_json(gconstpointer item)
{
    const SpoorFindingRecord *crash = item;
    const SpoorFinding *failure = crash->finding;
    return spoor_json_object((SpoorJsonField[]){{"id", json_integer(crash->id)},
                                                {"kind", spoor_json_text(failure->kind)},
                                                {"title", spoor_json_text(failure->title)},
                                                {"package", spoor_json_text(crash->package)},
                                                {"exception", spoor_json_text(failure->crash.exception)},
                                                {"count", json_integer(crash->count)},
                                                {"replayed", json_integer(crash->replayed)},
                                                {"root_cause", spoor_json_text(failure->crash.root_cause)},
                                                {"message", spoor_json_text(failure->message)},
                                                {"frame", spoor_json_text(failure->crash.frame)},
                                                {"activity", spoor_json_text(failure->activity)},
                                                {"signature", spoor_json_text(failure->signature)},
                                                {"first_build", spoor_json_text(crash->first_build)},
                                                {"last_build", spoor_json_text(crash->last_build)},
                                                {"first_seen", spoor_json_time(crash->first_seen)},
                                                {"last_seen", spoor_json_time(crash->last_seen)},
                                                {"run", spoor_json_number(crash->run != 0, crash->run)},
                                                {"steps", spoor_json_number(crash->steps >= 0, crash->steps)},
                                                {"verified", json_boolean(crash->verified)},
                                                {"attempts", json_integer(crash->attempts)},
                                                {"matched", json_integer(crash->matched)},
                                                {"known", json_boolean(crash->known)},
                                                {0}});
}

static void print_seen(const char *label, gint64 time, const char *build)
{
    json_auto_t *value = spoor_json_time(time);
    g_autofree char *when = spoor_column_time(NULL, value);
    spoor_cli_print("%-11s %s%s%s\n", label, when, build != NULL ? ", build " : "",
                    build != NULL ? build : "");
}

static void print_crash(const SpoorFindingRecord *crash)
{
    const SpoorFinding *failure = crash->finding;
    spoor_cli_print("crash:%" G_GINT64_FORMAT "  %s\n", crash->id, failure->title);
    spoor_cli_print("app         %s  %s\n", crash->package, failure->activity);
    spoor_cli_print("kind        %s, signature %s%s\n", failure->kind, failure->signature,
                    crash->known ? ", known" : "");
    spoor_cli_print("met         %d time%s; in replays, %d\n", crash->count, spoor_plural(crash->count),
                    crash->replayed);
    print_seen("first", crash->first_seen, crash->first_build);
    print_seen("last", crash->last_seen, crash->last_build);
    if (crash->steps >= 0)
        spoor_cli_print("steps       %d, %s; `spoor path show crash:%" G_GINT64_FORMAT "` lists them\n",
                        crash->steps, crash->verified ? "verified" : "not verified", crash->id);
    if (crash->attempts > 0)
        spoor_cli_print("reproduced  %d of %d\n", crash->matched, crash->attempts);
    g_autofree char *stack = g_strchomp(g_strdup(failure->details));
    spoor_cli_print("\n%s\n", stack);
}

static bool read_id(const char *word, gint64 *id, GError **error)
{
    return spoor_target_finding_id(word, id) || spoor_prefixed_number(word, "", id) ||
           spoor_fail(error, SPOOR_ERROR_INPUT, "'%s' is no crash's id; `spoor crashes` lists them", word);
}

static bool show(const SpoorCli *cli, SpoorLibrary *library, const char *word, GError **error)
{
    gint64 id = 0;
    g_autoptr(SpoorFindingRecord) crash =
        read_id(word, &id, error) ? spoor_library_finding(library, id, error) : NULL;
    if (crash == NULL)
        return false;
    if (!cli->json) {
        print_crash(crash);
        return true;
    }
    json_t *value = crash_json(crash);
    json_object_set_new(value, "stack", spoor_json_text(crash->finding->details));
    json_object_set_new(value, "log", spoor_json_text(crash->finding->log));
    spoor_cli_print_json(value);
    return true;
}

/* The crashes as they are afterwards. */
static GPtrArray *mark(SpoorLibrary *library, char **words, bool known, GError **error)
{
    g_autoptr(GPtrArray) crashes = g_ptr_array_new_with_free_func((GDestroyNotify)spoor_finding_record_free);
    spoor_library_begin(library);
    for (; *words != NULL; words++) {
        gint64 id = 0;
        if (!read_id(*words, &id, error) || !spoor_library_mark_known(library, id, known, error))
            break;
        SpoorFindingRecord *crash = spoor_library_finding(library, id, error);
        if (crash == NULL)
            break;
        g_ptr_array_add(crashes, crash);
    }
    bool marked_all = *words == NULL;
    return spoor_library_finish(library, marked_all, error) ? g_steal_pointer(&crashes) : NULL;
}

static GPtrArray *list(SpoorLibrary *library, const char *package, GError **error)
{
    if (in_run != 0) {
        g_autoptr(SpoorRun) run = spoor_library_run(library, in_run, error);
        if (run == NULL)
            return NULL;
    }
    return spoor_library_crashes(library, package, in_run, error);
}

/* `operands` gets the words after the action's name. */
static Action read_action(const SpoorCli *cli, char ***operands)
{
    const char *first = cli->operands[0];
    gint64 id = 0;
    *operands = cli->operands;
    if (first == NULL)
        return LIST;
    /* No package looks like an id, so an id alone means `show`. */
    if (read_id(first, &id, NULL))
        return SHOW;
    Action action = (Action)spoor_choice_index(ACTIONS, first);
    if (action != LIST)
        (*operands)++;
    return action;
}

static bool run_crashes(SpoorCli *cli, GError **error)
{
    static const SpoorColumn columns[] = {{"ID", "id"},
                                          {"STATE", "known", format_state},
                                          {"KIND", "kind"},
                                          {"APP", "package"},
                                          {"COUNT", "count"},
                                          {"FIRST BUILD", "first_build"},
                                          {"LAST BUILD", "last_build"},
                                          {"STEPS", "steps", format_steps},
                                          {"RATE", "matched", format_rate},
                                          {"FAILURE", "title"},
                                          {0}};
    char **operands = NULL;
    Action action = read_action(cli, &operands);
    bool too_few = action != LIST && operands[0] == NULL;
    bool too_many = (action == LIST || action == SHOW) && g_strv_length(operands) > 1;
    if (too_few || too_many)
        return spoor_fail(error, SPOOR_ERROR_INPUT, "usage: spoor crashes %s", spoor_cli_crashes.usage);
    SpoorLibrary *library = cli->library;
    if (action == SHOW)
        return show(cli, library, operands[0], error);
    g_autoptr(GPtrArray) crashes = action == LIST ? list(library, operands[0], error)
                                                  : mark(library, operands, action == MARK_KNOWN, error);
    return spoor_listing_print(cli, crashes, crash_json, columns, "no crashes");
}

const SpoorSubcommand spoor_cli_crashes = {
    .name = "crashes",
    .usage = "[PACKAGE] | show ID | known ID... | new ID...",
    .summary = "List the library's crashes, show one, or mark some as known",
    .details =
        "A known crash is still recorded, but passes `explore --fail-on new`; `new` takes the mark off.\n"
        "COUNT leaves out replays, and RATE is the latest measurement by `spoor replay`.",
    .uses = SPOOR_USES_LIBRARY | SPOOR_USES_JSON,
    .options = options,
    .max_operands = -1,
    .opens_library = true,
    .run = run_crashes,
};
