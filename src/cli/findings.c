/* spoor findings, and spoor crashes, which lists only those. */
#include "library/findings.h"
#include "base/error.h"
#include "base/text.h"
#include "cli/listing.h"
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
#define USAGE "[PACKAGE] | show ID | known ID... | new ID..."

static int in_run;
static const char **kinds;

static const SpoorOption options[] = {
    {"run", "ID", "Only those that this run met", spoor_option_positive, &in_run},
    {"kind", "KIND", "Only those of this kind; may be repeated", spoor_option_texts, &kinds},
    {0},
};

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

static json_t *finding_json(gconstpointer item)
{
    const SpoorFindingRecord *record = item;
    const SpoorFinding *finding = record->finding;
    return spoor_json_object(
        (SpoorJsonField[]){{"id", json_integer(record->id)},
                           {"kind", spoor_json_text(finding->kind)},
                           {"title", spoor_json_text(finding->title)},
                           {"package", spoor_json_text(record->package)},
                           {"exception", spoor_json_text(finding->crash.exception)},
                           {"count", json_integer(record->count)},
                           {"replayed", json_integer(record->replayed)},
                           {"root_cause", spoor_json_text(finding->crash.root_cause)},
                           {"message", spoor_json_text(finding->message)},
                           {"frame", spoor_json_text(finding->crash.frame)},
                           {"activity", spoor_json_text(finding->activity)},
                           {"page", spoor_json_text(record->page)},
                           {"signature", spoor_json_text(finding->signature)},
                           {"first_build", spoor_json_text(record->first_build)},
                           {"last_build", spoor_json_text(record->last_build)},
                           {"first_seen", spoor_json_time(record->first_seen)},
                           {"last_seen", spoor_json_time(record->last_seen)},
                           {"run", spoor_json_number(record->run != 0, record->run)},
                           {"steps", spoor_json_number(record->steps >= 0, record->steps)},
                           {"verified", json_boolean(record->verified)},
                           {"attempts", json_integer(record->attempts)},
                           {"matched", json_integer(record->matched)},
                           {"known", json_boolean(record->known)},
                           {"state", json_string(record->known ? "known" : "new")},
                           {0}});
}

static void print_seen(const char *label, gint64 time, const char *build)
{
    json_auto_t *value = spoor_json_time(time);
    g_autofree char *when = spoor_column_time(NULL, value);
    spoor_cli_print("%-11s %s%s%s\n", label, when, build != NULL ? ", build " : "",
                    build != NULL ? build : "");
}

static void print_finding(const SpoorFindingRecord *record)
{
    const SpoorFinding *finding = record->finding;
    const char *noun = spoor_finding_noun(finding);
    spoor_cli_print("%s:%" G_GINT64_FORMAT "  %s\n", noun, record->id, finding->title);
    spoor_cli_print("app         %s  %s\n", record->package, finding->activity);
    if (record->page != NULL)
        spoor_cli_print("page        %s\n", record->page);
    spoor_cli_print("kind        %s, signature %s%s\n", finding->kind, finding->signature,
                    record->known ? ", known" : "");
    spoor_cli_print("met         %d time%s; in replays, %d\n", record->count, spoor_plural(record->count),
                    record->replayed);
    print_seen("first", record->first_seen, record->first_build);
    print_seen("last", record->last_seen, record->last_build);
    if (record->steps >= 0)
        spoor_cli_print("steps       %d, %s; `spoor path show %s:%" G_GINT64_FORMAT "` lists them\n",
                        record->steps, record->verified ? "verified" : "not verified", noun, record->id);
    if (record->attempts > 0)
        spoor_cli_print("reproduced  %d of %d\n", record->matched, record->attempts);
    g_autofree char *stack = g_strchomp(g_strdup(finding->details));
    spoor_cli_print("\n%s\n", stack);
}

static bool show(const SpoorCli *cli, SpoorLibrary *library, const char *word, GError **error)
{
    g_autoptr(SpoorFindingRecord) record = spoor_library_named_finding(library, word, error);
    if (record == NULL)
        return false;
    if (!cli->json) {
        print_finding(record);
        return true;
    }
    json_t *value = finding_json(record);
    json_object_set_new(value, spoor_finding_is_crash(record->finding) ? "stack" : "details",
                        spoor_json_text(record->finding->details));
    json_object_set_new(value, "log", spoor_json_text(record->finding->log));
    spoor_cli_print_json(value);
    return true;
}

/* The findings as they are afterwards. */
static GPtrArray *mark(SpoorLibrary *library, char **words, bool known, GError **error)
{
    g_autoptr(GPtrArray) records = g_ptr_array_new_with_free_func((GDestroyNotify)spoor_finding_record_free);
    spoor_library_begin(library);
    for (; *words != NULL; words++) {
        g_autoptr(SpoorFindingRecord) record = spoor_library_named_finding(library, *words, error);
        if (record == NULL || !spoor_library_mark_known(library, record->id, known, error))
            break;
        record->known = known;
        g_ptr_array_add(records, g_steal_pointer(&record));
    }
    bool marked_all = *words == NULL;
    return spoor_library_finish(library, marked_all, error) ? g_steal_pointer(&records) : NULL;
}

static GPtrArray *list(SpoorLibrary *library, const char *package, bool only_crashes, GError **error)
{
    if (in_run != 0) {
        g_autoptr(SpoorRun) run = spoor_library_run(library, in_run, error);
        if (run == NULL)
            return NULL;
    }
    GPtrArray *records = spoor_library_findings(library, package, in_run, error);
    for (guint i = records != NULL ? records->len : 0; i-- > 0;) {
        const SpoorFinding *finding = ((const SpoorFindingRecord *)records->pdata[i])->finding;
        if ((only_crashes && !spoor_finding_is_crash(finding)) ||
            (kinds != NULL && !g_strv_contains(kinds, finding->kind)))
            g_ptr_array_remove_index(records, i);
    }
    return records;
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
    if (spoor_target_finding_id(first, &id) || spoor_prefixed_number(first, "", &id))
        return SHOW;
    Action action = (Action)spoor_choice_index(ACTIONS, first);
    if (action != LIST)
        (*operands)++;
    return action;
}

static bool run(SpoorCli *cli, const char *name, GError **error)
{
    static const SpoorColumn columns[] = {{"ID", "id"},
                                          {"STATE", "state"},
                                          {"KIND", "kind"},
                                          {"APP", "package"},
                                          {"COUNT", "count"},
                                          {"FIRST BUILD", "first_build"},
                                          {"LAST BUILD", "last_build"},
                                          {"STEPS", "steps", format_steps},
                                          {"RATE", "matched", format_rate},
                                          {"TITLE", "title"},
                                          {0}};
    char **operands = NULL;
    Action action = read_action(cli, &operands);
    bool too_few = action != LIST && operands[0] == NULL;
    bool too_many = (action == LIST || action == SHOW) && g_strv_length(operands) > 1;
    if (too_few || too_many)
        return spoor_fail(error, SPOOR_ERROR_INPUT, "usage: spoor %s " USAGE, name);
    SpoorLibrary *library = cli->library;
    if (action == SHOW)
        return show(cli, library, operands[0], error);
    g_autoptr(GPtrArray) records = action == LIST
                                       ? list(library, operands[0], g_str_equal(name, "crashes"), error)
                                       : mark(library, operands, action == MARK_KNOWN, error);
    g_autofree char *none = g_strconcat("no ", name, NULL);
    return spoor_listing_print(cli, records, finding_json, columns, none);
}

static bool run_findings(SpoorCli *cli, GError **error)
{
    return run(cli, "findings", error);
}

static bool run_crashes(SpoorCli *cli, GError **error)
{
    return run(cli, "crashes", error);
}

const SpoorSubcommand spoor_cli_findings = {
    .name = "findings",
    .usage = USAGE,
    .summary = "List crashes, bugs and other findings, show one, or mark some as known",
    .details =
        "A known finding is still recorded, but passes `explore --fail-on new`; `new` takes the mark off.\n"
        "COUNT leaves out replays, and RATE is the latest measurement by `spoor replay`.",
    .uses = SPOOR_USES_LIBRARY | SPOOR_USES_JSON,
    .options = options,
    .max_operands = -1,
    .opens_library = true,
    .run = run_findings,
};

const SpoorSubcommand spoor_cli_crashes = {
    .name = "crashes",
    .usage = USAGE,
    .summary = "The same, but list only crashes, hangs and deaths",
    .uses = SPOOR_USES_LIBRARY | SPOOR_USES_JSON,
    .options = options,
    .max_operands = -1,
    .opens_library = true,
    .run = run_crashes,
};
