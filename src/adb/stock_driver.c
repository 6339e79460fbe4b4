/* The driver that needs nothing installed: `uiautomator dump` and `input`. */
#include "adb/driver.h"

#include <string.h>

#include "base/text.h"

#define DUMP_FILE "/data/local/tmp/spoor.xml"

enum {
    ACT_MS = 40000,   /* input waits 30 s for a frozen app */
    ACT_BYTE_MS = 50, /* and waits for the app after each key of a text */
    DUMP_MS = 25000,
    DUMP_TRIES = 4,
    IDLE_TRIES = 2, /* each takes 11 s, and the cause tends to stay */
    RETRY_MS = 100,
    IDLE_LIMIT_MS = 10000, /* the longest that a dump waits for a moving screen */
    ROOT_LIMIT_MS = 5000,  /* and for a window's answer */
    /* `input` cannot rest before it lifts; at this speed a list flings a seventh of its height */
    DRAG_SLOWNESS = 4,
    KILLED = 137,
    SCRIPT_BYTES = 3000, /* leaves room for the dump in what adb takes */
    TEXT_BYTES = 500,
    KEYS_AT_ONCE = 200,
    /* A longer act does not share the dump's round trip, where its time would pass for a freeze. */
    BRIEF_KEYS = 40,
    BRIEF_MS = 1500,
};

typedef struct {
    SpoorAdbDriver driver;
    const SpoorHandset *handset;
    SpoorFocus *focus;
    SpoorLogWatch *log;
    bool restless;      /* the last dump failed because the screen kept moving */
    gint64 quickest_ms; /* of the dumps so far */
} StockDriver;

static const char never_idle[] = "the screen never comes to rest, so 'uiautomator dump' cannot read it; the "
                                 "server driver can (spoor doctor --install-server)";
static const char no_dump[] =
    "'uiautomator dump' gives no tree for this screen; the server driver may (spoor doctor --install-server)";

/* The parts of one round trip, in the order in which they are printed. */
typedef enum {
    PART_ACT,
    PART_DUMP,
    PART_TREE,
    PART_FOREGROUND,
    PART_COUNT,
} Part;

typedef struct {
    GString *output;
    const char *text[PART_COUNT]; /* NULL for a part that did not arrive whole */
    gsize length[PART_COUNT];
    int status[PART_COUNT];
    gint64 took_ms;
} Trip;

static void trip_clear(Trip *trip)
{
    if (trip->output != NULL)
        g_string_free(trip->output, true);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Trip, trip_clear)

static void split_parts(Trip *trip, const char *divider)
{
    const char *start = trip->output->str, *end = start + trip->output->len;
    for (Part part = PART_ACT; part < PART_COUNT; part++) {
        const char *mark = memmem(start, end - start, divider, strlen(divider));
        const char *line_end = mark != NULL ? memchr(mark, '\n', end - mark) : NULL;
        if (line_end == NULL)
            return;
        trip->text[part] = start;
        trip->length[part] = mark - start;
        trip->status[part] = spoor_leading_number(mark + strlen(divider));
        start = line_end + 1;
    }
}

static bool dump_says(const Trip *trip, const char *words)
{
    return g_strstr_len(trip->text[PART_DUMP], (gssize)trip->length[PART_DUMP], words) != NULL;
}

/* A dump is also slow on a screen that moves. The app was frozen only if the dump gave up waiting for its
 * window, or took longer than any movement can make it. */
static void note_freeze(StockDriver *self, const Trip *trip)
{
    gint64 took_ms = trip->took_ms;
    gint64 excess_ms = took_ms - self->quickest_ms;
    bool gave_up = dump_says(trip, "null root node");
    bool frozen =
        gave_up ? excess_ms > ROOT_LIMIT_MS / 2 : excess_ms > IDLE_LIMIT_MS && dump_says(trip, "dumped to");
    bool on_app = spoor_focus_is_on_app(self->focus) &&
                  spoor_focus_foreground(self->focus)->overlay == SPOOR_OVERLAY_NONE;
    if (frozen && on_app && self->quickest_ms > 0)
        self->driver.frozen_ms += (int)excess_ms;
    if (!gave_up && (self->quickest_ms == 0 || took_ms < self->quickest_ms))
        self->quickest_ms = MAX(took_ms, 1);
}

/* The old file goes first, since a dump that fails still exits with 0 and leaves it. The divider is random,
 * so that no text on the screen can pass for it. */
static bool run_trip(StockDriver *self, const char *act, bool dump, Trip *trip, GCancellable *cancel,
                     GError **error)
{
    g_autofree char *divider = g_strdup_printf("@%08x@", g_random_int());
    const char *scripts[PART_COUNT] = {act, "rm -f " DUMP_FILE "; uiautomator dump " DUMP_FILE,
                                       "cat " DUMP_FILE "; rm -f " DUMP_FILE,
                                       spoor_focus_script(self->focus)};
    g_autoptr(GString) script = g_string_new("");
    for (Part part = PART_ACT; part < (dump ? PART_COUNT : PART_DUMP); part++)
        g_string_append_printf(script, "%s%s; echo %s$?", part > PART_ACT ? "; " : "", scripts[part],
                               divider);
    trip->output = g_string_new("");
    int timeout_ms = ACT_MS + (int)strlen(act) * ACT_BYTE_MS + (dump ? DUMP_MS : 0);
    gint64 began = g_get_monotonic_time();
    bool whole =
        spoor_shell_run(self->handset->client, script->str, timeout_ms, trip->output, NULL, cancel, error);
    trip->took_ms = (g_get_monotonic_time() - began) / 1000;
    split_parts(trip, divider);
    if (whole && trip->text[dump ? PART_FOREGROUND : PART_ACT] == NULL)
        return spoor_fail(error, SPOOR_ERROR_DISCONNECTED, "the device's shell ended early");
    return whole;
}

/* NULL if the trip brought no whole tree. */
static SpoorScreen *read_screen(StockDriver *self, const Trip *trip)
{
    g_autofree char *foreground =
        spoor_shell_clean(trip->text[PART_FOREGROUND], trip->length[PART_FOREGROUND]);
    spoor_focus_parse(self->focus, foreground);
    note_freeze(self, trip);
    SpoorScreenContext context = spoor_focus_context(self->focus, NULL);
    self->restless = false;
    return spoor_screen_parse(trip->text[PART_TREE], (gssize)trip->length[PART_TREE], &context, NULL);
}

/* Runs `script` and returns its output. It fills `after` (nullable) in the same round trip. */
static char *act_and_look(StockDriver *self, const char *script, int *status, SpoorScreen **after,
                          GCancellable *cancel, GError **error)
{
    bool dump = after != NULL;
    g_auto(Trip) trip = {0};
    g_autoptr(GError) cause = NULL;
    bool whole = run_trip(self, script, dump, &trip, cancel, &cause);
    /* An act that has run is a success even if the dump failed. The next call reports that failure. */
    if (trip.text[PART_ACT] == NULL) {
        g_propagate_error(error, g_steal_pointer(&cause));
        return NULL;
    }
    *status = trip.status[PART_ACT];
    if (whole && dump && *status == 0)
        *after = read_screen(self, &trip);
    return spoor_shell_clean(trip.text[PART_ACT], trip.length[PART_ACT]);
}

static SpoorScreen *unreadable(const StockDriver *self, const char *why)
{
    SpoorScreenContext context = spoor_focus_context(self->focus, why);
    return spoor_screen_new_empty(&context);
}

static SpoorScreen *capture(SpoorAdbDriver *driver, GCancellable *cancel, GError **error)
{
    StockDriver *self = (StockDriver *)driver;
    int idle_failures = self->restless ? IDLE_TRIES - 1 : 0, unexplained_kills = 0;
    for (int try = 0; try < DUMP_TRIES; try++) {
        g_auto(Trip) trip = {0};
        if (!spoor_pause((gint64)try * RETRY_MS, cancel, error) ||
            !run_trip(self, "true", true, &trip, cancel, error))
            return NULL;
        SpoorScreen *screen = read_screen(self, &trip);
        if (screen != NULL)
            return screen;
        self->restless = dump_says(&trip, "idle state");
        if (self->restless && ++idle_failures == IDLE_TRIES)
            return unreadable(self, never_idle);
        if (trip.status[PART_DUMP] != KILLED)
            continue;
        g_autofree char *crash = spoor_log_watch_tool_crash(self->log, cancel);
        /* The slot is freed a moment after a client has gone, spoor's own server included. */
        unexplained_kills += *crash == '\0' || strstr(crash, "already registered") != NULL;
    }
    if (unexplained_kills < DUMP_TRIES)
        return unreadable(self, no_dump);
    spoor_fail_conflict(self->handset->client, error);
    return NULL;
}

bool spoor_fail_injection(GError **error)
{
    return spoor_fail(
        error, SPOOR_ERROR_DEVICE,
        "the device refuses injected input (INJECT_EVENTS); in its developer options, turn on \"USB "
        "debugging (Security settings)\", then restart it");
}

/* A complaint is never passed on, since it may quote a typed secret. */
static bool send_input(StockDriver *self, const char *script, SpoorScreen **after, GCancellable *cancel,
                       GError **error)
{
    int status = 0;
    g_autofree char *output = act_and_look(self, script, &status, after, cancel, error);
    if (output == NULL || status == 0)
        return output != NULL;
    g_autofree char *crash = status == KILLED ? spoor_log_watch_tool_crash(self->log, cancel) : g_strdup("");
    if (strstr(output, "INJECT_EVENTS") != NULL || strstr(crash, "INJECT_EVENTS") != NULL)
        return spoor_fail_injection(error);
    return spoor_fail(error, SPOOR_ERROR_UNSUPPORTED, "the device's 'input' command failed with status %d",
                      status);
}

/* Deletes on both sides of the cursor, since MOVE_END only goes to the end of a line. */
static void add_clearing(GPtrArray *commands, int api, int length)
{
    if (length > 0 && api >= 33) {
        g_ptr_array_add(commands, g_strdup("input keycombination 113 29 && input keyevent 67"));
        return;
    }
    for (int done = 0; done < length; done += KEYS_AT_ONCE) {
        GString *keys = g_string_new("input keyevent 123");
        for (int i = done; i < MIN(length, done + KEYS_AT_ONCE); i++)
            g_string_append(keys, " 67 112");
        g_ptr_array_add(commands, g_string_free(keys, false));
    }
}

/* `input text` turns %s into a space and has no escape for it, so the text is cut between the two. */
static void add_text(GPtrArray *commands, const char *text)
{
    while (*text != '\0') {
        const char *trap = strstr(text, "%s");
        gsize length = MIN(trap != NULL ? (gsize)(trap - text) + 1 : strlen(text), TEXT_BYTES);
        g_autofree char *piece = g_strndup(text, length);
        GString *command = g_string_new("");
        spoor_shell_append(command, "input text", piece, NULL);
        g_ptr_array_add(commands, g_string_free(command, false));
        text += length;
    }
}

static bool type_text(StockDriver *self, const SpoorInput *input, SpoorScreen **after, GCancellable *cancel,
                      GError **error)
{
    g_autoptr(GPtrArray) commands = g_ptr_array_new_with_free_func(g_free);
    add_clearing(commands, self->handset->api, input->old_length);
    add_text(commands, input->arguments[0]);
    g_autoptr(GString) script = g_string_new("true");
    for (guint i = 0; i < commands->len; i++) {
        if (script->len + strlen(commands->pdata[i]) > SCRIPT_BYTES) {
            if (!send_input(self, script->str, NULL, cancel, error))
                return false;
            g_string_assign(script, "true");
        }
        g_string_append_printf(script, " && %s", (const char *)commands->pdata[i]);
    }
    bool brief = strlen(input->arguments[0]) + (gsize)input->old_length <= BRIEF_KEYS;
    return send_input(self, script->str, brief ? after : NULL, cancel, error);
}

static bool inject(SpoorAdbDriver *driver, const SpoorInput *input, SpoorScreen **after, GCancellable *cancel,
                   GError **error)
{
    StockDriver *self = (StockDriver *)driver;
    SpoorPoint from = input->from, to = input->to;
    g_autofree char *script = NULL;
    switch (input->verb) {
    case SPOOR_VERB_TYPE:
        return type_text(self, input, after, cancel, error);
    case SPOOR_VERB_TAP:
        script = g_strdup_printf("input tap %d %d", from.x, from.y);
        break;
    case SPOOR_VERB_LONG_TAP:
        script =
            g_strdup_printf("input swipe %d %d %d %d %d", from.x, from.y, from.x, from.y, SPOOR_LONG_TAP_MS);
        break;
    case SPOOR_VERB_SWIPE:
        script = g_strdup_printf("input swipe %d %d %d %d %d", from.x, from.y, to.x, to.y,
                                 input->duration_ms * (input->drags ? DRAG_SLOWNESS : 1));
        break;
    default:
        script = g_strdup_printf("input keyevent %d", input->key_code);
        break;
    }
    return send_input(self, script, input->duration_ms <= BRIEF_MS ? after : NULL, cancel, error);
}

/* A tab would move the focus, and the rest would land in another field. */
static const char *why_untypable(const char *text)
{
    for (; *text != '\0'; text++) {
        if (!g_ascii_isprint(*text) && *text != '\n')
            return "the stock driver can type only printable ASCII; the server driver types any text (spoor "
                   "doctor --install-server)";
    }
    return NULL;
}

SpoorAdbDriver *spoor_stock_driver_new(const SpoorHandset *handset, SpoorFocus *focus, SpoorLogWatch *log)
{
    StockDriver *self = g_new(StockDriver, 1);
    *self = (StockDriver){.handset = handset, .focus = focus, .log = log};
    self->driver = (SpoorAdbDriver){.name = "stock",
                                    .how = "through the shell",
                                    .waits_for_quiet = true,
                                    .capture = capture,
                                    .inject = inject,
                                    .why_untypable = why_untypable,
                                    .free = g_free};
    return &self->driver;
}
