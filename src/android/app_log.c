#include "android/app_log.h"

#include <string.h>

#include "base/text.h"

#define MARK_TAG "spoor"
#define STREAM "logcat -b main -b system -b crash -b events -v threadtime -T "

enum {
    KEPT_LINES = 2000,
    CONTEXT_LINES = 300,
    STATE_TOP = 2, /* of a process that shows the front activity */
    UIDS_PER_USER = 100000,
    FIRST_ISOLATED_UID = 90000,
};

struct SpoorAppLog {
    char *package;
    char *token; /* tells this run's marks from those of earlier ones */
    int last_mark;
    bool started;
    bool stopping;
    bool killed_late;

    char stamp[sizeof(((SpoorLogLine *)NULL)->stamp)]; /* the latest so far */
    GPtrArray *at_stamp;                               /* the lines that bore it */
    GPtrArray *repeats; /* those that a resumed stream has yet to bring again */

    SpoorLogScanner *scanner;
    GHashTable *processes;    /* names that the manifest chose, beside the package's own */
    GHashTable *pids;         /* the app's live ones */
    GHashTable *being_killed; /* those of them that the system or spoor is killing */
    GPtrArray *deaths;        /* of SpoorAppFailure */
    GQueue lines;             /* oldest first */
    guint untaken_lines;
};

static void app_failure_free(void *data)
{
    SpoorAppFailure *failure = data;
    g_free(failure->process);
    g_free(failure->report);
    g_free(failure->log);
    g_free(failure);
}

SpoorAppLog *spoor_app_log_new(const char *package)
{
    SpoorAppLog *log = g_new0(SpoorAppLog, 1);
    log->package = g_strdup(package);
    log->token = g_strdup_printf("%08x-", g_random_int());
    log->at_stamp = g_ptr_array_new_with_free_func(g_free);
    log->repeats = g_ptr_array_new_with_free_func(g_free);
    log->scanner = spoor_log_scanner_new();
    log->processes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    log->pids = g_hash_table_new(NULL, NULL);
    log->being_killed = g_hash_table_new(NULL, NULL);
    log->deaths = g_ptr_array_new_with_free_func(app_failure_free);
    return log;
}

void spoor_app_log_free(SpoorAppLog *log)
{
    g_free(log->package);
    g_free(log->token);
    g_ptr_array_unref(log->at_stamp);
    g_ptr_array_unref(log->repeats);
    spoor_log_scanner_free(log->scanner);
    g_hash_table_unref(log->processes);
    g_hash_table_unref(log->pids);
    g_hash_table_unref(log->being_killed);
    g_ptr_array_unref(log->deaths);
    g_queue_clear_full(&log->lines, g_free);
    g_free(log);
}

char *spoor_app_log_stream_command(SpoorAppLog *log)
{
    g_ptr_array_set_size(log->repeats, 0);
    for (guint i = 0; i < log->at_stamp->len; i++)
        g_ptr_array_add(log->repeats, g_strdup(log->at_stamp->pdata[i]));
    return *log->stamp == '\0' ? g_strdup(STREAM "1") : g_strdup_printf(STREAM "'%s'", log->stamp);
}

void spoor_app_log_forget_place(SpoorAppLog *log)
{
    *log->stamp = '\0';
}

/* At the error level, since some vendors drop all below it. */
#define MARK_COMMAND "log -p e -t " MARK_TAG " %s"

char *spoor_app_log_mark_command(const SpoorAppLog *log, int number)
{
    return g_strdup_printf(MARK_COMMAND "%d", log->token, number);
}

char *spoor_app_log_mark_own_stop(const SpoorAppLog *log, const char *command)
{
    /* The mark names the process too, since the log may have missed its start. */
    g_autofree char *package = g_shell_quote(log->package);
    return g_strdup_printf(MARK_COMMAND "stopping\" $(pidof %s 2>/dev/null)\"; %s; " MARK_COMMAND "stopped",
                           log->token, package, command, log->token);
}

int spoor_app_log_last_mark(const SpoorAppLog *log)
{
    return log->last_mark;
}

void spoor_app_log_start_unmarked(SpoorAppLog *log)
{
    log->started = true;
}

bool spoor_app_log_owns(const SpoorAppLog *log, const char *process)
{
    return (g_str_has_prefix(process, log->package) && strchr(":", process[strlen(log->package)]) != NULL) ||
           g_hash_table_contains(log->processes, process);
}

void spoor_app_log_read_processes(SpoorAppLog *log, const char *ps)
{
    g_autofree char *copy = g_strdup(ps);
    char *cursor = copy;
    for (char *line = NULL; (line = spoor_text_next_line(&cursor)) != NULL;) {
        const char *name = strrchr(g_strstrip(line), ' ');
        if (name != NULL && spoor_app_log_owns(log, name + 1))
            g_hash_table_add(log->pids, GINT_TO_POINTER(spoor_leading_number(strchr(line, ' '))));
    }
}

/* Whether a resumed stream is bringing this line for the second time. */
static bool is_repeat(SpoorAppLog *log, const SpoorLogLine *line, const char *text)
{
    guint position = 0;
    if (g_ptr_array_find_with_equal_func(log->repeats, text, g_str_equal, &position)) {
        g_ptr_array_remove_index(log->repeats, position);
        return true;
    }
    if (strcmp(line->stamp, log->stamp) != 0) {
        g_strlcpy(log->stamp, line->stamp, sizeof log->stamp);
        g_ptr_array_set_size(log->at_stamp, 0);
    }
    if (log->at_stamp->len < KEPT_LINES)
        g_ptr_array_add(log->at_stamp, g_strdup(text));
    return false;
}

static void add_to_set(void *pid, G_GNUC_UNUSED void *value, void *set)
{
    g_hash_table_add(set, pid);
}

static void read_mark(SpoorAppLog *log, const char *mark)
{
    log->started = true;
    log->stopping = g_str_has_prefix(mark, "stopping");
    log->last_mark = MAX(log->last_mark, spoor_leading_number(mark));
    if (log->stopping) {
        log->killed_late = false;
        /* Their deaths may be logged after the closing mark. Not every death is logged at all. */
        g_hash_table_remove_all(log->being_killed);
        g_hash_table_foreach(log->pids, add_to_set, log->being_killed);
        g_hash_table_remove_all(log->pids);
        for (const char *pid = strchr(mark, ' '); pid != NULL; pid = strchr(pid + 1, ' '))
            g_hash_table_add(log->being_killed, GINT_TO_POINTER(spoor_leading_number(pid)));
    }
}

/* [user, pid, uid, process, reason, component] */
static void read_start(SpoorAppLog *log, char **fields)
{
    g_autofree char *prefix = g_strconcat(log->package, "/", NULL);
    const char *component = fields[5] + (*fields[5] == '{');
    /* A WebView's renderer starts under the app's name, but other apps' renderers share its process name. */
    bool isolated = spoor_leading_number(fields[2]) % UIDS_PER_USER >= FIRST_ISOLATED_UID;
    if (g_str_has_prefix(component, prefix) && !isolated && !spoor_app_log_owns(log, fields[3]))
        g_hash_table_add(log->processes, g_strdup(fields[3]));
    void *pid = GINT_TO_POINTER(spoor_leading_number(fields[1]));
    g_hash_table_remove(log->being_killed, pid);
    if (spoor_app_log_owns(log, fields[3]))
        g_hash_table_add(log->pids, pid);
    else
        g_hash_table_remove(log->pids, pid);
}

/* [user, pid, process], and from Android 8 also [importance, state], where 0 or less is the foreground. A
 * service that runs is that important too, and its own process often ends itself. */
static bool was_foreground(char **fields)
{
    bool secondary = strchr(fields[2], ':') != NULL;
    if (fields[3] == NULL)
        return !secondary;
    return spoor_leading_number(fields[3]) <= 0 &&
           (!secondary || fields[4] == NULL || spoor_leading_number(fields[4]) <= STATE_TOP);
}

static void read_death(SpoorAppLog *log, char **fields)
{
    int pid = spoor_leading_number(fields[1]);
    bool explained = spoor_log_scanner_end_process(log->scanner, fields[2], pid);
    explained |= g_hash_table_remove(log->being_killed, GINT_TO_POINTER(pid)) || log->stopping;
    g_hash_table_remove(log->pids, GINT_TO_POINTER(pid));
    if (explained || !was_foreground(fields) || !spoor_app_log_owns(log, fields[2]))
        return;
    SpoorAppFailure *death = g_new0(SpoorAppFailure, 1);
    death->kind = SPOOR_FAILURE_DIED;
    death->process = g_strdup(fields[2]);
    death->pid = pid;
    death->report = g_strdup_printf(
        "The process died in the foreground, and logged no crash\nProcess: %s, PID: %d", fields[2], pid);
    g_ptr_array_add(log->deaths, death);
}

/* [user, pid, process, importance, reason] */
static void read_kill(SpoorAppLog *log, char **fields, const char *message)
{
    g_hash_table_add(log->being_killed, GINT_TO_POINTER(spoor_leading_number(fields[1])));
    log->killed_late |= !log->stopping && strstr(message, "remove task") != NULL;
}

bool spoor_app_log_take_late_kill(SpoorAppLog *log)
{
    bool killed = log->killed_late;
    log->killed_late = false;
    return killed;
}

static void read_process_event(SpoorAppLog *log, const SpoorLogLine *line)
{
    g_auto(GStrv) start = spoor_log_line_event(line, "am_proc_start", 6, 6);
    g_auto(GStrv) killing = spoor_log_line_event(line, "am_kill", 3, -1);
    g_auto(GStrv) death = spoor_log_line_event(line, "am_proc_died", 3, -1);
    if (start != NULL)
        read_start(log, start);
    else if (killing != NULL && spoor_app_log_owns(log, killing[2]))
        read_kill(log, killing, line->message);
    else if (death != NULL)
        read_death(log, death);
}

static bool concerns_app(const SpoorAppLog *log, const SpoorLogLine *line)
{
    /* These two repeat the text that spoor types, passwords included. */
    if (strcmp(line->tag, "appium") == 0 || strcmp(line->tag, "adbd") == 0)
        return false;
    return g_hash_table_contains(log->pids, GINT_TO_POINTER(line->pid)) ||
           strstr(line->message, log->package) != NULL;
}

void spoor_app_log_feed(SpoorAppLog *log, const char *text)
{
    SpoorLogLine line = spoor_log_line_parse(text);
    if (*line.stamp == '\0' || is_repeat(log, &line, text))
        return;
    if (strcmp(line.tag, MARK_TAG) == 0 && g_str_has_prefix(line.message, log->token)) {
        read_mark(log, line.message + strlen(log->token));
        return;
    }
    if (!log->started)
        return;
    spoor_log_scanner_feed(log->scanner, &line);
    read_process_event(log, &line);
    if (!concerns_app(log, &line))
        return;
    g_queue_push_tail(&log->lines, g_strdup(text));
    if (log->lines.length > KEPT_LINES)
        g_free(g_queue_pop_head(&log->lines));
    log->untaken_lines = MIN(log->untaken_lines + 1, KEPT_LINES);
}

static bool is_from_app(const SpoorAppLog *log, const SpoorLogReport *report)
{
    if (report->process != NULL)
        return spoor_app_log_owns(log, report->process);
    return g_hash_table_contains(log->pids, GINT_TO_POINTER(report->pid));
}

SpoorLogNews spoor_app_log_news(SpoorAppLog *log)
{
    g_autoptr(GList) pending = spoor_log_scanner_pending(log->scanner);
    for (GList *link = pending; link != NULL; link = link->next) {
        const SpoorLogReport *report = link->data;
        if (!report->complete && report->kind != SPOOR_FAILURE_JAVA &&
            (report->process == NULL || is_from_app(log, report)))
            return SPOOR_NEWS_COMING;
    }
    return pending != NULL || log->deaths->len > 0 ? SPOOR_NEWS_READY : SPOOR_NEWS_NONE;
}

static GList *last_lines(SpoorAppLog *log, guint count)
{
    return g_queue_peek_nth_link(&log->lines, log->lines.length - MIN(count, log->lines.length));
}

GPtrArray *spoor_app_log_take_failures(SpoorAppLog *log, bool was_in_front)
{
    GPtrArray *failures = g_ptr_array_new_with_free_func(app_failure_free);
    g_autoptr(GList) pending = spoor_log_scanner_pending(log->scanner);
    for (GList *link = pending; link != NULL; link = link->next) {
        SpoorLogReport *report = link->data;
        spoor_log_scanner_take(report);
        if (!is_from_app(log, report))
            continue;
        SpoorAppFailure *failure = g_new(SpoorAppFailure, 1);
        *failure =
            (SpoorAppFailure){.kind = report->kind,
                              .process = g_strdup(report->process != NULL ? report->process : log->package),
                              .report = g_strdup(report->text->str),
                              .pid = report->pid};
        g_ptr_array_add(failures, failure);
    }
    while (was_in_front && log->deaths->len > 0)
        g_ptr_array_add(failures, g_ptr_array_steal_index(log->deaths, 0));
    g_ptr_array_set_size(log->deaths, 0);

    for (guint i = 0; i < failures->len; i++) {
        GString *context = g_string_new("");
        for (GList *link = last_lines(log, CONTEXT_LINES); link != NULL; link = link->next)
            g_string_append_printf(context, "%s\n", (const char *)link->data);
        ((SpoorAppFailure *)failures->pdata[i])->log = g_string_free(context, false);
    }
    return failures;
}

/* A tool's trace names no process, and am_crash then gives the name that stands for any that is no app. */
static bool is_from_tool(const SpoorAppLog *log, const SpoorLogReport *report)
{
    return report->kind == SPOOR_FAILURE_JAVA && !is_from_app(log, report) &&
           (report->process == NULL || strcmp(report->process, "system_server") == 0);
}

char *spoor_app_log_take_tool_crash(SpoorAppLog *log)
{
    const char *trace = NULL;
    g_autoptr(GList) pending = spoor_log_scanner_pending(log->scanner);
    for (GList *link = pending; link != NULL; link = link->next) {
        SpoorLogReport *report = link->data;
        if (is_from_tool(log, report)) {
            spoor_log_scanner_take(report);
            trace = report->text->str;
        }
    }
    return g_strdup(trace);
}

GPtrArray *spoor_app_log_take_lines(SpoorAppLog *log)
{
    GPtrArray *lines = g_ptr_array_new_with_free_func(g_free);
    for (GList *link = last_lines(log, log->untaken_lines); link != NULL; link = link->next)
        g_ptr_array_add(lines, g_strdup(link->data));
    log->untaken_lines = 0;
    return lines;
}
