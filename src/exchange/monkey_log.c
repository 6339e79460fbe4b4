/* Monkey prints events to standard output and failures to standard error, so in a merged log the lines of
 * either can stand inside the other's. Lines of events are therefore known by their form first, and whatever
 * else comes while a failure is open belongs to that failure. */
#include <string.h>

#include "android/crash_report.h"
#include "android/prefix.h"
#include "base/error.h"
#include "base/text.h"
#include "exchange/monkey_trail.h"
#include "screen/activity.h"

typedef struct {
    SpoorFailureKind kind;
    char *process, *pid, *activity;
    GString *report;
    bool in_stack;   /* past the heading of a crash, or within the hung process's own trace */
    bool has_frames; /* so an empty line ends the stack, and is not part of a message */
} OpenFailure;

typedef struct {
    SpoorTrail trail;
    char *seed, *allowed;
    int touches, refused;
    bool shows_keys; /* logged with -v -v */
    bool finished;   /* what follows is Monkey's own clean-up */
    bool aborted;
    guint crashed_at; /* the number of events before the app's latest failure */
    OpenFailure open; /* `report` is NULL while there is none */
} Log;

static const char *after(const char *line, const char *prefix)
{
    gsize length = strlen(prefix);
    return g_ascii_strncasecmp(line, prefix, length) == 0 ? line + length : NULL;
}

/* What stands between `open` and `close`, or NULL. */
static char *between(const char *text, const char *open, const char *close)
{
    const char *start = strstr(text, open);
    const char *end = start != NULL ? strstr(start + strlen(open), close) : NULL;
    return end != NULL ? g_strndup(start + strlen(open), end - start - strlen(open)) : NULL;
}

static void open_failure_clear(OpenFailure *open)
{
    g_free(open->process);
    g_free(open->pid);
    g_free(open->activity);
    if (open->report != NULL)
        g_string_free(open->report, TRUE);
    *open = (OpenFailure){0};
}

static void log_clear(Log *log)
{
    spoor_trail_clear(&log->trail);
    open_failure_clear(&log->open);
    g_free(log->seed);
    g_free(log->allowed);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Log, log_clear)

/* An earlier failure ended the process, so the steps before it are left out: a replay would stop there. */
static SpoorPath *steps_to_failure(Log *log)
{
    const SpoorPath *whole = log->trail.import->path;
    SpoorPath *path = spoor_path_new(whole->package, SPOOR_RESET_RESTART);
    g_ptr_array_add(path->events, spoor_event_new(SPOOR_VERB_LAUNCH, NULL));
    for (guint i = log->crashed_at; i < whole->events->len; i++) {
        const SpoorEvent *event = whole->events->pdata[i];
        if (i > log->crashed_at || event->verb != SPOOR_VERB_LAUNCH)
            g_ptr_array_add(path->events, spoor_event_copy(event));
    }
    log->crashed_at = whole->events->len;
    return path;
}

static void close_failure(Log *log)
{
    const OpenFailure *open = &log->open;
    if (open->report == NULL)
        return;
    const GPtrArray *crashes = log->trail.import->crashes;
    SpoorImportedCrash *crash = crashes->pdata[crashes->len - 1];
    crash->failure = spoor_failure_new(open->kind, open->process, open->activity, open->report->str);
    if (crash->path != NULL)
        spoor_path_expect(crash->path, crash->failure);
    open_failure_clear(&log->open);
}

static void open_failure(Log *log, const char *rest, SpoorFailureKind kind)
{
    close_failure(log);
    log->open = (OpenFailure){.kind = kind,
                              .process = g_strndup(rest, strcspn(rest, " ")),
                              .pid = between(rest, "(pid ", ")"),
                              .report = g_string_new(NULL)};
    g_autofree char *package = g_strndup(rest, strcspn(rest, " :"));
    SpoorImportedCrash *crash = g_new0(SpoorImportedCrash, 1);
    if (g_strcmp0(package, log->trail.import->path->package) == 0)
        crash->path = steps_to_failure(log);
    g_ptr_array_add(log->trail.import->crashes, crash);
}

static void read_crash_line(Log *log, const char *line)
{
    OpenFailure *open = &log->open;
    /* Fastbot prints a stack as one message, so only its first line has the slashes. */
    bool has_slashes = g_str_has_prefix(line, "//");
    if (!has_slashes && !spoor_is_frame_line(line) && !g_str_has_prefix(line, "Caused by: "))
        return;
    const char *text = has_slashes ? line + strlen("//") : line;
    text += *text == ' ';
    if (!open->in_stack) {
        if (after(text, "Short Msg: Native crash") != NULL)
            open->kind = SPOOR_FAILURE_NATIVE;
        open->in_stack = after(text, "Build Time:") != NULL;
    } else if (*text == '\0' && open->has_frames) {
        close_failure(log);
    } else {
        const char *frame = text + strspn(text, " \t");
        open->has_frames |= g_str_has_prefix(frame, "at ") || g_str_has_prefix(frame, "#00 ");
        g_string_append_printf(open->report, "%s\n", text);
    }
}

/* Of the pages of statistics and other processes' traces, only the reason and the app's own trace are kept.
 */
static void read_hang_line(Log *log, const char *line, const char *unstripped)
{
    OpenFailure *open = &log->open;
    const char *pid = after(line, "----- pid ");
    if (pid != NULL && open->pid != NULL)
        open->in_stack =
            !open->has_frames && g_str_has_prefix(pid, open->pid) && pid[strlen(open->pid)] == ' ';

    if (open->in_stack) {
        g_string_append_printf(open->report, "%s\n", unstripped);
        open->has_frames = true;
        open->in_stack = after(line, "----- end ") == NULL;
    } else if (open->report->len == 0 && after(line, "Reason:") != NULL) {
        g_string_append_printf(open->report, "%s\n", line);
    } else if (open->activity == NULL && after(line, "ANR in ") != NULL) {
        g_autofree char *component = between(line, "(", ")");
        open->activity = component != NULL ? spoor_activity_expand(open->process, component) : NULL;
    }
}

static void on_start(Log *log, const char *rest)
{
    close_failure(log);
    if (log->seed == NULL)
        log->seed = between(rest, "seed=", " ");
    log->finished = false;
    g_clear_pointer(&log->trail.launcher, g_free);
}

static void on_switch(Log *log, const char *rest)
{
    g_autofree char *escaped = between(rest, "component=", ";");
    g_autofree char *component = escaped != NULL ? g_uri_unescape_string(escaped, NULL) : NULL;
    if (component == NULL || !g_utf8_validate(component, -1, NULL))
        return;
    g_auto(GStrv) parts = g_strsplit(component, "/", 2);
    if (g_strv_length(parts) == 2)
        spoor_trail_launch(&log->trail, parts[0], parts[1]);
}

static void on_touch(Log *log, const char *rest)
{
    const char *first_finger = strstr(rest, "0:(");
    g_autofree char *x = first_finger != NULL ? between(first_finger, "(", ",") : NULL;
    g_autofree char *y = first_finger != NULL ? between(first_finger, ",", ")") : NULL;
    SpoorPoint point = {0};
    if (x == NULL || y == NULL || !spoor_trail_number(x, &point.x) || !spoor_trail_number(y, &point.y))
        return;

    if (after(rest, "(ACTION_DOWN)") != NULL) {
        log->touches++;
        spoor_trail_press(&log->trail, point);
        return;
    }
    log->trail.to = point;
    if (after(rest, "(ACTION_UP)") != NULL)
        spoor_trail_lift(&log->trail);
    else if (after(rest, "(ACTION_POINTER_DOWN") != NULL)
        log->trail.losses[SPOOR_LOSS_SECOND_FINGER]++;
}

static int leading_number(const char *text)
{
    return CLAMP(spoor_leading_number(text), 0, SPOOR_LARGEST_NUMBER);
}

/* Whether `line` starts with `prefix`. If so, `rest` gets what follows it and any spaces. */
static bool starts(const char *line, const char *prefix, const char **rest)
{
    *rest = after(line, prefix);
    if (*rest != NULL)
        *rest += strspn(*rest, " ");
    return *rest != NULL;
}

/* False for a line that tells of no event. */
static bool read_event(Log *log, const char *line)
{
    const char *rest = NULL;
    if (starts(line, ":Sending Touch", &rest)) {
        on_touch(log, rest);
    } else if (starts(line, ":Sending Key (ACTION_DOWN):", &rest)) {
        log->shows_keys = true;
        if (leading_number(rest) > 0)
            spoor_trail_add(&log->trail, spoor_event_new_key(leading_number(rest)));
    } else if (starts(line, ":Sending rotation degree=", &rest)) {
        if (!log->finished)
            spoor_trail_add(&log->trail, spoor_event_new(SPOOR_VERB_ROTATE,
                                                         spoor_rotation_name(leading_number(rest)), NULL));
    } else if (starts(line, "Sleeping for", &rest)) {
        spoor_trail_sleep(&log->trail, leading_number(rest));
    } else if (starts(line, ":Switch:", &rest) || starts(line, "Switch:", &rest)) {
        on_switch(log, rest);
    } else if (starts(line, ":Sending Trackball", &rest)) {
        log->trail.losses[SPOOR_LOSS_TRACKBALL]++;
    } else if (starts(line, ":Sending Flip", &rest)) {
        log->trail.losses[SPOOR_LOSS_FLIP]++;
    } else if (starts(line, ":Permission ", &rest)) {
        log->trail.losses[SPOOR_LOSS_PERMISSION]++;
    }
    return rest != NULL;
}

/* False for a line that Monkey does not print about its run. */
static bool read_status(Log *log, const char *line)
{
    static const char *const ignored[] = {"// Allowing ",       "// Rejecting ",    "// activityResuming",
                                          "// Sending event #", "//[calendar_time", ":Sending Key ",
                                          "// Monkey finished", ":Dropped:",        "## Network stats"};
    const char *rest = NULL;
    if (starts(line, ":Monkey:", &rest))
        on_start(log, rest);
    else if (starts(line, ":AllowPackage:", &rest))
        log->allowed = log->allowed != NULL ? log->allowed : g_strdup(rest);
    else if (starts(line, "// CRASH:", &rest))
        open_failure(log, rest, SPOOR_FAILURE_JAVA);
    else if (starts(line, "// NOT RESPONDING:", &rest) || starts(line, "NOT RESPONDING:", &rest))
        open_failure(log, rest, SPOOR_FAILURE_ANR);
    else if (starts(line, "// Injection Failed", &rest))
        log->refused++;
    else if (starts(line, "// Seeded:", &rest))
        log->shows_keys = true;
    else if (starts(line, "Events injected:", &rest))
        log->finished = true;
    else if (starts(line, "** Monkey aborted", &rest))
        log->aborted = true;
    for (gsize i = 0; i < G_N_ELEMENTS(ignored) && rest == NULL; i++)
        rest = after(line, ignored[i]);
    return rest != NULL;
}

static void read_line(Log *log, const char *unstripped)
{
    const char *line = unstripped + strspn(unstripped, " \t");
    if (read_event(log, line) || read_status(log, line) || log->open.report == NULL)
        return;
    if (log->open.kind == SPOOR_FAILURE_ANR)
        read_hang_line(log, line, unstripped);
    else
        read_crash_line(log, line);
}

static void finish_import(Log *log)
{
    SpoorPath *path = log->trail.import->path;
    const GPtrArray *crashes = log->trail.import->crashes;
    if (path->package == NULL)
        path->package = g_strdup(log->allowed);
    path->note = log->seed != NULL ? g_strdup_printf("From a Monkey log with seed %s.", log->seed)
                                   : g_strdup("From a Monkey log.");
    const SpoorImportedCrash *only = crashes->len == 1 ? crashes->pdata[0] : NULL;
    if (log->aborted && only != NULL && only->path != NULL)
        spoor_path_expect(path, only->failure);

    if (!log->shows_keys)
        spoor_trail_warn(&log->trail, "keys and pauses are missing, as Monkey logs them only with -v -v");
    if (log->refused > 0)
        spoor_trail_warn(&log->trail,
                         "Monkey failed to inject %d of its events; the log does not say for sure which, so "
                         "none is left out",
                         log->refused);
    if (!log->finished)
        spoor_trail_warn(&log->trail, "the log stops before Monkey finished");
}

bool spoor_monkey_is_log(const char *text)
{
    return g_regex_match_simple(
        "(?<![^\\s\\]])(:Monkey: seed=|:Sending Touch \\(|// CRASH: |Events injected: \\d)", text,
        G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

SpoorMonkeyImport *spoor_monkey_read_log(const char *text, const char *source, const char *package,
                                         GError **error)
{
    g_auto(Log) log = {.trail = spoor_trail_start(source, package)};
    /* Fastbot, logcat and CI jobs put something before each line. */
    g_autoptr(GRegex) anchor =
        g_regex_new("(?<![^\\s\\]])(?::Monkey: |:AllowPackage:|:?Switch: #|:Sending |Sleeping for |//(?: |$)|"
                    "Events injected:|\\*\\* Monkey|NOT RESPONDING:|ANR in )",
                    G_REGEX_RAW, 0, NULL);
    g_autoptr(GPtrArray) lines = spoor_lines_without_prefix(text, anchor, false);
    for (guint i = 0; i < lines->len; i++) {
        if (!spoor_trail_check_limits(&log.trail, lines->pdata[i], (int)i + 1, error))
            return NULL;
        read_line(&log, lines->pdata[i]);
    }
    close_failure(&log);
    if (log.touches == 0)
        return spoor_fail_null(
            error, SPOOR_ERROR_INPUT,
            "%s is a Monkey log with no touch lines, so it cannot be replayed. Monkey logs touches only "
            "with -v, and not at all from late Android 15 on; record with 'spoor monkey' instead",
            source);
    finish_import(&log);
    return spoor_trail_finish(&log.trail, error);
}
