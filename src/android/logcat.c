#include "android/logcat.h"

#include <string.h>

#include "android/crash_report.h"
#include "base/text.h"
#include "screen/activity.h"

enum {
    MAX_REPORT_BYTES = 64 << 10,
    REMEMBERED = 64, /* how far back a record may find the failure that it belongs to */
};

/* The records that Android writes of one failure. */
typedef enum {
    RECORD_SIGNAL = 1 << 0, /* libc's "Fatal signal" */
    RECORD_TEXT = 1 << 1,   /* the trace, the tombstone or "ANR in" */
    RECORD_EVENT = 1 << 2,  /* am_crash or am_anr */
    RECORD_DEATH = 1 << 3,
} Record;

typedef struct {
    SpoorLogReport report;
    unsigned records;
    bool taken;
    bool open;      /* lines from `writer` still add to its text */
    bool in_frames; /* the last line was one */
    SpoorLogLine writer;
} Entry;

struct SpoorLogScanner {
    GQueue entries;   /* newest first */
    Entry *continued; /* that which took the last line, and so takes one with no prefix */
};

SpoorLogScanner *spoor_log_scanner_new(void)
{
    return g_new0(SpoorLogScanner, 1);
}

static void entry_free(void *data)
{
    Entry *entry = data;
    g_free(entry->report.process);
    g_free(entry->report.activity);
    g_string_free(entry->report.text, true);
    g_free(entry);
}

void spoor_log_scanner_free(SpoorLogScanner *scanner)
{
    g_queue_clear_full(&scanner->entries, entry_free);
    g_free(scanner);
}

static Entry *add_entry(SpoorLogScanner *scanner, SpoorFailureKind kind)
{
    scanner->continued = NULL;
    while (scanner->entries.length >= REMEMBERED && ((Entry *)scanner->entries.tail->data)->taken)
        entry_free(g_queue_pop_tail(&scanner->entries));
    Entry *entry = g_new0(Entry, 1);
    entry->report = (SpoorLogReport){.kind = kind, .text = g_string_new("")};
    g_queue_push_head(&scanner->entries, entry);
    return entry;
}

static bool may_be(const Entry *entry, const char *process, int pid)
{
    const SpoorLogReport *report = &entry->report;
    return (process == NULL || report->process == NULL || strcmp(report->process, process) == 0) &&
           (pid == 0 || report->pid == 0 || report->pid == pid);
}

/* The failure that a record belongs to: the latest that fits, unless that has such a record already. */
static Entry *file_record(SpoorLogScanner *scanner, SpoorFailureKind kind, Record record, const char *process,
                          int pid)
{
    Entry *entry = NULL;
    GList *link = scanner->entries.head;
    for (int age = 0; link != NULL && age < REMEMBERED && entry == NULL; link = link->next, age++) {
        Entry *older = link->data;
        if (older->report.kind == kind && may_be(older, process, pid))
            entry = older;
    }
    if (entry == NULL || (entry->records & record) != 0 || record == RECORD_SIGNAL)
        entry = add_entry(scanner, kind);
    entry->records |= record;
    if (entry->report.process == NULL)
        entry->report.process = g_strdup(process);
    if (entry->report.pid == 0)
        entry->report.pid = pid;
    return entry;
}

static Entry *find_open(SpoorLogScanner *scanner, const SpoorLogLine *line)
{
    if (*line->tag == '\0')
        return scanner->continued;
    GList *link = scanner->entries.head;
    for (int age = 0; link != NULL && age < REMEMBERED; link = link->next, age++) {
        Entry *entry = link->data;
        if (entry->open && entry->writer.pid == line->pid && strcmp(entry->writer.tag, line->tag) == 0)
            return entry;
    }
    return NULL;
}

static void add_text(Entry *entry, const char *text)
{
    if (entry->report.text->len < MAX_REPORT_BYTES)
        g_string_append_printf(entry->report.text, "%s\n", text);
}

static Entry *open_text(Entry *entry, const SpoorLogLine *line)
{
    entry->open = true;
    entry->in_frames = false;
    entry->writer = *line;
    g_string_truncate(entry->report.text, 0);
    return entry;
}

/* "ANR in PROCESS (PACKAGE/CLASS)", where the component is optional. */
static Entry *open_anr(SpoorLogScanner *scanner, const SpoorLogLine *line, const char *text)
{
    const char *name = text + strlen("ANR in ");
    g_autofree char *process = g_strndup(name, strcspn(name, " ,"));
    if (strchr(process, '{') != NULL) /* the window manager's early notice of the same ANR */
        return NULL;
    Entry *entry = open_text(file_record(scanner, SPOOR_FAILURE_ANR, RECORD_TEXT, process, 0), line);
    const char *rest = name + strlen(process);
    if (g_str_has_prefix(rest, " (") && entry->report.activity == NULL) {
        g_autofree char *component = g_strndup(rest + 2, strcspn(rest + 2, ")"));
        entry->report.activity = spoor_activity_expand(process, component);
    }
    add_text(entry, text);
    entry->report.complete = true;
    return entry;
}

static bool is_heading(const char *text)
{
    return g_str_has_prefix(text, "FATAL EXCEPTION") || g_str_has_prefix(text, "*** FATAL EXCEPTION") ||
           g_str_has_prefix(text, "*** *** ***") || g_str_has_prefix(text, "ANR in ");
}

static Entry *open_heading(SpoorLogScanner *scanner, const SpoorLogLine *line, const char *text)
{
    if (g_str_has_prefix(text, "ANR in "))
        return open_anr(scanner, line, text);
    if (g_str_has_prefix(text, "*** *** ***")) {
        Entry *entry = file_record(scanner, SPOOR_FAILURE_NATIVE, RECORD_TEXT, NULL, 0);
        add_text(open_text(entry, line), text);
        return entry;
    }
    return open_text(file_record(scanner, SPOOR_FAILURE_JAVA, RECORD_TEXT, NULL, line->pid), line);
}

/* Each of these takes the next line of an open record, and is false if the record has ended instead. */

static bool continue_java(Entry *entry, const SpoorLogLine *line, const char *text)
{
    SpoorLogReport *report = &entry->report;
    if (report->text->len == 0 && g_str_has_prefix(text, "Process: ")) {
        const char *name = text + strlen("Process: "), *pid = strstr(name, "PID: ");
        spoor_text_take(&report->process, g_strndup(name, strcspn(name, ",")));
        report->pid = pid != NULL ? spoor_leading_number(pid + strlen("PID: ")) : report->pid;
    } else if (report->text->len > 0 || (*text != '\0' && !g_str_has_prefix(text, "PID: "))) {
        add_text(entry, report->text->len == 0 ? text : line->message);
    }
    return true;
}

static bool continue_native(Entry *entry, const SpoorLogLine *line, const char *text)
{
    SpoorLogReport *report = &entry->report;
    const char *name = strstr(text, ">>> ");
    if (g_str_has_prefix(text, "pid: ") && name != NULL) {
        name += strlen(">>> ");
        spoor_text_take(&report->process, g_strndup(name, strcspn(name, " ")));
        report->pid = spoor_leading_number(text + strlen("pid: "));
    }
    /* What follows the backtrace is memory, which is large and may be private. */
    if (g_str_has_prefix(text, "stack:") || g_str_has_prefix(text, "memory ") ||
        g_str_has_prefix(text, "--- --- ---") || g_str_has_prefix(text, "Tombstone written"))
        return false;
    add_text(entry, line->message);
    return true;
}

static bool continue_anr(Entry *entry, const char *text)
{
    if (g_str_has_prefix(text, "Load: ") || g_str_has_prefix(text, "CPU usage") ||
        entry->report.text->len > MAX_REPORT_BYTES / 16)
        return false;
    if (g_str_has_prefix(text, "PID: "))
        entry->report.pid = spoor_leading_number(text + strlen("PID: "));
    add_text(entry, text);
    return true;
}

/* Without tags, only its form tells where a stack ends. */
static bool may_follow_frame(const Entry *entry, const char *text)
{
    if (entry->report.kind != SPOOR_FAILURE_JAVA)
        return spoor_is_frame_line(text);
    return spoor_is_frame_line(text) || g_str_has_prefix(text, "...") ||
           g_str_has_prefix(text, "Caused by") || g_str_has_prefix(text, "Suppressed: ") ||
           g_str_has_prefix(text, "at ") || g_str_has_prefix(text, "Rethrow as ");
}

static bool continue_entry(Entry *entry, const SpoorLogLine *line, const char *text)
{
    bool is_plain = *line->tag == '\0';
    if (is_plain && entry->in_frames && *text == '\0')
        return true;
    if (is_plain && entry->in_frames && !may_follow_frame(entry, text))
        return false;
    /* A Java message may hold a backtrace or JavaScript's frames, which end in a line and a column. */
    bool is_in_message =
        entry->report.kind == SPOOR_FAILURE_JAVA &&
        (*text == '#' || strchr(text, ':') != strrchr(text, ':') || !g_str_has_suffix(text, ")"));
    entry->in_frames =
        g_str_has_prefix(text, "... ") || (spoor_is_frame_line(text) && (entry->in_frames || !is_in_message));
    switch (entry->report.kind) {
    case SPOOR_FAILURE_JAVA:
        return continue_java(entry, line, text);
    case SPOOR_FAILURE_NATIVE:
        return continue_native(entry, line, text);
    default:
        /* The activity manager goes on to log other things under the same tag. */
        if (is_plain ? *text == '\0' || *text == '-' || *text == '"'
                     : strcmp(entry->writer.stamp, line->stamp) != 0)
            return false;
        return continue_anr(entry, text);
    }
}

static void read_crash_event(SpoorLogScanner *scanner, char **fields)
{
    bool native = strcmp(fields[4], "Native crash") == 0; /* its pid is then the system server's */
    Entry *entry = file_record(scanner, native ? SPOOR_FAILURE_NATIVE : SPOOR_FAILURE_JAVA, RECORD_EVENT,
                               fields[2], native ? 0 : spoor_leading_number(fields[0]));
    if (entry->report.text->len == 0)
        g_string_printf(entry->report.text, "%s: %s\n", fields[4], fields[5]);
    entry->report.complete = true;
}

static void read_anr_event(SpoorLogScanner *scanner, char **fields)
{
    Entry *entry =
        file_record(scanner, SPOOR_FAILURE_ANR, RECORD_EVENT, fields[2], spoor_leading_number(fields[1]));
    if (entry->report.text->len == 0)
        g_string_printf(entry->report.text, "ANR in %s\nPID: %s\nReason: %s\n", fields[2], fields[1],
                        fields[4]);
}

/* Reads a record of one line. */
static bool read_notice(SpoorLogScanner *scanner, const SpoorLogLine *line, const char *text)
{
    g_auto(GStrv) crash = spoor_log_line_event(line, "am_crash", 6, 6);
    g_auto(GStrv) anr = spoor_log_line_event(line, "am_anr", 5, 5);
    if (crash != NULL)
        read_crash_event(scanner, crash);
    else if (anr != NULL)
        read_anr_event(scanner, anr);
    else if (g_str_has_prefix(text, "Fatal signal "))
        add_text(file_record(scanner, SPOOR_FAILURE_NATIVE, RECORD_SIGNAL, NULL, line->pid), text);
    else
        return false;
    return true;
}

/* Crash reporters and test runners quote these headings under tags of their own. */
static bool may_report(const SpoorLogLine *line)
{
    static const char *const tags[] = {
        "",           "AndroidRuntime", "DEBUG",   "libc",     "ActivityManager", "ANRManager",
        "AnrManager", "AEE/AED",        "AEE_AED", "am_crash", "am_anr",          NULL};
    return g_strv_contains(tags, line->tag);
}

SpoorLogReport *spoor_log_scanner_feed(SpoorLogScanner *scanner, const SpoorLogLine *line)
{
    const char *text = line->message + strspn(line->message, " \t");
    if (g_str_has_prefix(text, "--------- "))
        return NULL;
    Entry *entry = may_report(line) ? find_open(scanner, line) : NULL;
    scanner->continued = NULL;
    if (!may_report(line) || read_notice(scanner, line, text))
        return NULL;
    if (entry != NULL && !is_heading(text) && continue_entry(entry, line, text)) {
        scanner->continued = entry;
        return &entry->report;
    }
    if (entry != NULL) {
        entry->open = false;
        entry->report.complete = true;
    }
    if (is_heading(text))
        scanner->continued = open_heading(scanner, line, text);
    return scanner->continued != NULL ? &scanner->continued->report : NULL;
}

GList *spoor_log_scanner_pending(SpoorLogScanner *scanner)
{
    GList *pending = NULL;
    for (GList *link = scanner->entries.head; link != NULL; link = link->next) {
        Entry *entry = link->data;
        if (!entry->taken)
            pending = g_list_prepend(pending, &entry->report);
    }
    return pending;
}

void spoor_log_scanner_take(SpoorLogReport *report)
{
    ((Entry *)report)->taken = true;
}

bool spoor_log_scanner_end_process(SpoorLogScanner *scanner, const char *process, int pid)
{
    bool explained = false;
    for (GList *link = scanner->entries.head; link != NULL; link = link->next) {
        Entry *entry = link->data;
        bool known = entry->report.process != NULL || entry->report.pid != 0;
        if (!known || (entry->records & RECORD_DEATH) != 0 || !may_be(entry, process, pid))
            continue;
        if (entry->report.process == NULL)
            entry->report.process = g_strdup(process);
        entry->records |= RECORD_DEATH;
        entry->report.complete = explained = true;
    }
    return explained;
}
