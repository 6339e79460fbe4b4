#include "exchange/droidbot_run.h"

#include <string.h>

#include "base/error.h"
#include "base/hash.h"
#include "base/text.h"
#include "explore/explorer.h"
#include "library/pages.h"
#include "path/event_text.h"
#include "path/keys.h"
#include "run/tally.h"
#include "screen/activity.h"
#include "screen/field.h"
#include "screen/widget.h"
#include "sim/droidbot.h"

/* A folder may hold several runs, and the days between them are not time spent in the app. */
enum {
    LONGEST_STEP_S = 60
};

struct SpoorImportedRun {
    char *package;
    gint64 started;
    guint64 checksum;
    GPtrArray *steps;   /* of SpoorStep */
    GPtrArray *targets; /* the widget of each step on its `before`, or NULL */
};

typedef struct {
    const SpoorDroidbotRun *recording;
    SpoorImportedRun *run;
    SpoorSecrets *secrets;
    GHashTable *screens; /* by state */
    SpoorTally tally;
    gint64 clock_ms;
    bool running;
    int left_out;
} Conversion;

/* A password that DroidBot typed is kept as a reference to this secret. */
#define PASSWORD "PASSWORD"

static SpoorEvent *convert_touch(const SpoorDroidbotEvent *recorded, const SpoorScreen *screen,
                                 const SpoorWidget **widget)
{
    if (!recorded->has_point)
        return NULL;
    SpoorVerb verb = recorded->kind == SPOOR_DROIDBOT_TOUCH ? SPOOR_VERB_TAP : SPOOR_VERB_LONG_TAP;
    if (*widget == NULL && screen != NULL)
        *widget = spoor_screen_receiver_at(screen, recorded->point);
    if (*widget != NULL && spoor_widget_touch_owner(*widget) != NULL)
        *widget = spoor_widget_touch_owner(*widget);
    return spoor_event_new_touch(verb, recorded->point, recorded->point);
}

static SpoorEvent *convert_text(const SpoorDroidbotEvent *recorded, const SpoorWidget *widget)
{
    bool secret = widget != NULL && spoor_widget_is_password(widget);
    SpoorEvent *event = spoor_event_new(SPOOR_VERB_TYPE, NULL);
    spoor_event_add_argument(event, secret ? PASSWORD : recorded->text, secret);
    return event;
}

static SpoorEvent *convert_key(const char *name)
{
    int code = spoor_key_code(name);
    return code >= 0 ? spoor_event_new_key(code) : NULL;
}

/* Reads the options of "am start" or "am broadcast" into an intent's arguments. The component may stand last,
 * without -n. */
static SpoorEvent *convert_am_options(char **words)
{
    static const char *const keys[][2] = {{"-d", "data"}, {"-t", "type"}, {"-n", "component"}};
    SpoorEvent *event = spoor_event_new(SPOOR_VERB_INTENT, "android.intent.action.MAIN", NULL);
    for (char **word = words; *word != NULL; word++) {
        g_autofree char *pair = NULL;
        if (**word != '-') {
            pair = g_strconcat(strstr(*word, "://") != NULL ? "data=" : "component=", *word, NULL);
        } else if (word[1] == NULL || strcmp(*word, "-W") == 0 || strcmp(*word, "-S") == 0) {
            continue;
        } else if (strcmp(*word, "-a") == 0) {
            SpoorArgument *action = &g_array_index(event->arguments, SpoorArgument, 0);
            spoor_text_set(&action->text, *++word);
        } else if (g_str_has_prefix(*word, "--e") && word[2] != NULL) {
            pair = g_strconcat(word[1], "=", word[2], NULL);
            word += 2;
        } else {
            for (gsize i = 0; i < G_N_ELEMENTS(keys); i++)
                if (strcmp(*word, keys[i][0]) == 0)
                    pair = g_strconcat(keys[i][1], "=", word[1], NULL);
            word++;
        }
        if (pair != NULL)
            spoor_event_add_argument(event, pair, false);
    }
    return event;
}

static bool starts_app(const SpoorDroidbotRun *run, const char *component)
{
    g_autofree char *prefix = g_strconcat(run->package, "/", NULL);
    g_autofree char *activity = spoor_activity_expand(run->package, component);
    return strcmp(component, run->package) == 0 ||
           (g_str_has_prefix(component, prefix) &&
            (run->main_activity == NULL || strcmp(activity, run->main_activity) == 0));
}

/* The line is only ever split into words. */
static SpoorEvent *convert_intent(const SpoorDroidbotRun *run, const char *line)
{
    g_auto(GStrv) words = NULL;
    int count = 0;
    if (!g_shell_parse_argv(line, &count, &words, NULL) || count < 3 || strcmp(words[0], "am") != 0)
        return NULL;
    if (strcmp(words[1], "force-stop") == 0)
        return strcmp(words[2], run->package) == 0 ? spoor_event_new(SPOOR_VERB_STOP, NULL) : NULL;
    bool starts = strcmp(words[1], "start") == 0;
    if (starts && count == 3 && starts_app(run, words[2]))
        return spoor_event_new(SPOOR_VERB_LAUNCH, "resume", NULL);
    if (!starts && strcmp(words[1], "broadcast") != 0)
        return NULL;
    SpoorEvent *event = convert_am_options(words + 2);
    event->switches = starts ? 0 : SPOOR_SWITCH_BROADCAST;
    return event;
}

static SpoorEvent *convert(const SpoorDroidbotRun *run, const SpoorDroidbotEvent *recorded,
                           const SpoorScreen *screen, const SpoorWidget **widget)
{
    switch (recorded->kind) {
    case SPOOR_DROIDBOT_TOUCH:
    case SPOOR_DROIDBOT_LONG_TOUCH:
        return convert_touch(recorded, screen, widget);
    case SPOOR_DROIDBOT_SET_TEXT:
        return convert_text(recorded, *widget);
    case SPOOR_DROIDBOT_SCROLL:
        return spoor_event_new(SPOOR_VERB_SCROLL, recorded->text, NULL);
    case SPOOR_DROIDBOT_SWIPE:
        return recorded->has_point
                   ? spoor_event_new_touch(SPOOR_VERB_SWIPE, recorded->point, recorded->end_point)
                   : NULL;
    case SPOOR_DROIDBOT_KEY:
        return convert_key(recorded->text);
    case SPOOR_DROIDBOT_INTENT:
        return convert_intent(run, recorded->text);
    case SPOOR_DROIDBOT_STOP:
        return spoor_event_new(SPOOR_VERB_STOP, NULL);
    case SPOOR_DROIDBOT_RESTART:
        return spoor_event_new(SPOOR_VERB_LAUNCH, "fresh", NULL);
    default:
        return NULL;
    }
}

/* `screen` (nullable) is the event's `from`, and `widget` gets its target there, or NULL. Starting the app is
 * always `launch resume`. NULL where a path has no such event. */
static SpoorEvent *convert_event(const SpoorDroidbotRun *run, const SpoorDroidbotEvent *recorded,
                                 const SpoorScreen *screen, const SpoorWidget **widget)
{
    bool has_view = screen != NULL && recorded->view >= 0 && recorded->view < screen->count;
    *widget = has_view ? &screen->widgets[recorded->view] : NULL;
    g_autoptr(SpoorEvent) event = convert(run, recorded, screen, widget);
    if (event == NULL)
        return NULL;
    if (spoor_verb_spec(event->verb)->target == SPOOR_TARGET_NONE)
        *widget = NULL;
    if (*widget != NULL)
        spoor_event_aim(event, screen, *widget);
    event->hints.has_touch = spoor_event_is_tap(event);
    event->hints.touch = event->hints.has_touch ? recorded->point : (SpoorPoint){0};

    /* The library keeps an event as its line, so one with odd arguments would not read back. */
    g_autofree char *line = spoor_event_format(event);
    g_autoptr(SpoorEvent) read_back = spoor_event_parse(line, NULL);
    return read_back != NULL ? g_steal_pointer(&event) : NULL;
}

bool spoor_droidbot_is_folder(const char *folder)
{
    g_autofree char *graph = g_build_filename(folder, "utg.js", NULL);
    g_autofree char *states = g_build_filename(folder, "states", NULL);
    return g_file_test(graph, G_FILE_TEST_EXISTS) || g_file_test(states, G_FILE_TEST_IS_DIR);
}

void spoor_imported_run_free(SpoorImportedRun *run)
{
    g_free(run->package);
    g_ptr_array_unref(run->steps);
    g_ptr_array_unref(run->targets);
    g_free(run);
}

/* A new reference, or NULL for a state that was not saved or is past the limits of a screen. */
static SpoorScreen *screen_of(Conversion *conversion, const SpoorDroidbotState *state)
{
    SpoorScreen *screen = g_hash_table_lookup(conversion->screens, state);
    if (screen == NULL && state != NULL) {
        g_autoptr(SpoorScreen) plain = spoor_droidbot_state_screen(state, NULL);
        screen = plain != NULL ? spoor_screen_conceal(plain, NULL, spoor_secrets_known(conversion->secrets))
                               : NULL;
        if (screen != NULL)
            g_hash_table_insert(conversion->screens, (void *)state, screen);
    }
    return screen != NULL ? spoor_screen_ref(screen) : NULL;
}

/* DroidBot begins by pressing HOME or killing the app, which a run's first launch stands for. Bringing up a
 * stopped app is a plain launch. */
static bool keep_event(Conversion *conversion, SpoorEvent *event)
{
    bool is_first = conversion->run->steps->len == 0;
    if (is_first && (event->verb == SPOOR_VERB_HOME || event->verb == SPOOR_VERB_STOP))
        return false;
    if (event->verb == SPOOR_VERB_LAUNCH && !conversion->running &&
        strcmp(spoor_event_argument(event, 0), "resume") == 0)
        g_array_set_size(event->arguments, 0);
    conversion->running = event->verb != SPOOR_VERB_STOP;
    return true;
}

static void add_step(Conversion *conversion, const SpoorDroidbotEvent *recorded, gint64 seconds)
{
    SpoorImportedRun *run = conversion->run;
    const SpoorWidget *target = NULL;
    g_autoptr(SpoorScreen) before = screen_of(conversion, recorded->from);
    g_autoptr(SpoorEvent) event = convert_event(conversion->recording, recorded, before, &target);
    conversion->left_out += event == NULL;
    if (event == NULL || !keep_event(conversion, event))
        return;

    spoor_secrets_conceal_event(conversion->secrets, event, target);

    /* DroidBot's own facts, so that a later release, which may choose other selectors, knows the run again.
     */
    run->checksum = spoor_hash_text(spoor_hash_number(run->checksum, recorded->kind), recorded->file);
    run->checksum = spoor_hash_text(run->checksum, recorded->to != NULL ? recorded->to->id : NULL);

    SpoorStep *step = spoor_step_new(g_steal_pointer(&event));
    step->before = g_steal_pointer(&before);
    step->after = screen_of(conversion, recorded->to);
    step->started_ms = conversion->clock_ms;
    step->duration_ms = (int)CLAMP(seconds, 0, LONGEST_STEP_S) * 1000;
    conversion->clock_ms += step->duration_ms;
    spoor_step_set_result(step, step->after != NULL && strcmp(step->after->package, run->package) == 0);
    if (step->before == NULL)
        step->event->hints.effect = SPOOR_EFFECT_UNKNOWN;
    step->event->hints.chooser = SPOOR_BY_IMPORT;
    spoor_tally_add_step(&conversion->tally, step);
    g_ptr_array_add(run->steps, step);
    g_ptr_array_add(run->targets, (void *)target);
}

SpoorImportedRun *spoor_imported_run_read(const char *folder, SpoorSecrets *secrets, GPtrArray *warnings,
                                          GError **error)
{
    g_autoptr(SpoorDroidbotRun) recording = spoor_droidbot_read(folder, error);
    if (recording == NULL)
        return NULL;
    if (!spoor_package_check_name(recording->package, error)) {
        g_prefix_error(error, "%s: ", folder);
        return NULL;
    }
    g_autoptr(SpoorImportedRun) run = g_new0(SpoorImportedRun, 1);
    *run = (SpoorImportedRun){.package = g_strdup(recording->package),
                              .checksum = spoor_hash_text(SPOOR_HASH_SEED, recording->package),
                              .steps = g_ptr_array_new_with_free_func((GDestroyNotify)spoor_step_unref),
                              .targets = g_ptr_array_new()};
    g_autoptr(GHashTable) screens =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)spoor_screen_unref);
    Conversion conversion = {.recording = recording, .run = run, .secrets = secrets, .screens = screens};
    spoor_tally_init(&conversion.tally);
    for (guint i = 0; i < recording->events->len; i++) {
        const SpoorDroidbotEvent *recorded = recording->events->pdata[i];
        const SpoorDroidbotEvent *next = recording->events->pdata[MIN(i + 1, recording->events->len - 1)];
        run->started = i == 0 ? recorded->time_s : run->started;
        add_step(&conversion, recorded, next->time_s - recorded->time_s);
    }
    spoor_tally_clear(&conversion.tally);
    if (run->steps->len == 0)
        return spoor_fail_null(error, SPOOR_ERROR_INPUT, "%s has no event that a run can hold", folder);

    for (guint i = 0; i < recording->unusable->len; i++)
        spoor_texts_add(warnings, "%s: %s cannot be read, and is left out", folder,
                        (char *)recording->unusable->pdata[i]);
    if (conversion.left_out > 0)
        spoor_texts_add(warnings, "%s: %d event%s with nothing to replay left out", folder,
                        conversion.left_out, spoor_plural(conversion.left_out));
    return g_steal_pointer(&run);
}

/* The explorer learns from these steps as from any, so that later runs start from what DroidBot found. */
static bool store_steps(SpoorImportedRun *run, SpoorLibrary *library, gint64 id, GError **error)
{
    char *no_links[] = {NULL};
    SpoorApp app = {.package = run->package, .links = no_links};
    g_autoptr(SpoorGuard) guard = spoor_guard_new(run->package, SPOOR_GUARD_OFF);
    g_autoptr(SpoorExplorer) explorer = spoor_explorer_new(&app, guard, 0, 0);
    SpoorPageBook book = {
        .library = library, .package = run->package, .pages = spoor_explorer_pages(explorer)};
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < run->steps->len; i++) {
        SpoorStep *step = run->steps->pdata[i];
        SpoorEdge edge = {0};
        step->run = id;
        if (!spoor_page_book_place_step(&book, step, error))
            return false;
        step->new_page = step->page != 0 && g_hash_table_add(seen, GSIZE_TO_POINTER(step->page));
        bool learned = step->before != NULL && step->after != NULL &&
                       spoor_explorer_learn(explorer, step, run->targets->pdata[i], &edge);
        if (!spoor_library_record_step(library, step, learned ? &edge : NULL, NULL, error))
            return false;
    }
    return spoor_library_end_run(library, id, "imported from DroidBot", error);
}

gint64 spoor_imported_run_store(SpoorImportedRun *run, SpoorLibrary *library, bool *added, GError **error)
{
    static char kind[] = "import";
    static char tool[] = "DroidBot";
    g_autofree char *key = g_strdup_printf("droidbot-%" G_GINT64_MODIFIER "x", run->checksum);
    gint64 id = spoor_library_find_run(library, key);
    *added = id == 0;
    if (id != 0)
        return id;
    SpoorRun heading = {.package = run->package,
                        .device = tool,
                        .driver = tool,
                        .kind = kind,
                        .reset = SPOOR_RESET_RESTART,
                        .started = run->started,
                        .key = key,
                        .foreign = true};
    id = spoor_library_begin_run(library, &heading, NULL, error);
    return id != 0 && store_steps(run, library, id, error) ? id : 0;
}
