/* The scanner of logcat.h knows the headings that Android writes. This reads the lines that it leaves: they
 * may say whose crash comes next, or begin a stack that has no such heading. */
#include "android/crash_text.h"

#include <jansson.h>
#include <string.h>

#include "android/crash_report.h"
#include "android/logcat.h"
#include "android/prefix.h"
#include "base/text.h"

enum {
    NEAR_LINES = 60, /* how far a header reaches */
    MESSAGE_LINES = 400,
    MAX_THREAD_BYTES = 64 << 10,
};

#define APP_ID "[A-Za-z]\\w*+(?:\\.\\w++)++(?::[\\w.]++)?"
#define THROWABLE "[\\w$.]*?(?:Exception|Error|Throwable)(?::|$)"
#define CLASS "(?:[a-z_][\\w$]*+\\.)++(?:[A-Z][\\w$]*+|[a-z][\\w$]{0,2})(?::|$)"

typedef enum {
    ANCHOR,
    LONG_HEADER,
    NAMES_APP,
    NAMES_ACTIVITY,
    NAMES_REASON,
    NAMES_DUMPED_PROCESS,
    STARTS_ENTRY,
    STARTS_NO_CRASH,
    STARTS_EXCEPTION,
    CONTINUES_EXCEPTION,
    STARTS_SIGNAL,
    STARTS_MAIN_THREAD,
    NUMBERED_FRAME,
    HINTS_AT_APP,
    HINTS_AT_ACTIVITY,
    FORM_COUNT,
} Form;

static const char *const patterns[FORM_COUNT] = {
    [ANCHOR] = "(?<![\\w.])(?:at [\\w$/<>-]++\\.[\\w$./<>-]++ ?\\(|(?:native: )?#\\d++\\s++pc \\w|FATAL "
               "EXCEPTION|ANR in \\S|"
               "\\*\\*\\* \\*\\*\\* \\*\\*\\*)",
    [LONG_HEADER] = "^\\[ [\\d-]++ [\\d:.]++ [^/]{1,40}/.*\\]$",
    [NAMES_APP] = "(?i)^[#/\\s]*+(?:application(?:[ _]?id)?|bundle identifier|process|package(?:[ "
                  "_]?name)?|crash)\\s*+[:=]\\s*+(" APP_ID ")",
    [NAMES_ACTIVITY] = "^Activity: (\\S+/\\S+)",
    [NAMES_REASON] = "^(?:Subject|Reason): (.+)",
    [NAMES_DUMPED_PROCESS] = "^Cmd line: (\\S+)",
    [STARTS_ENTRY] = "^\\S++ \\S++ \\w++ \\((?:compressed )?text|^-++ VM TRACES|^# Crashlytics",
    [STARTS_NO_CRASH] = "^\\S++ \\S++ (?!\\w*(?:crash|anr|TOMBSTONE))\\w++ \\((?:compressed )?text|^-++ VM "
                        "TRACES JUST NOW|^Non-fatal Exception|^--- --- ---",
    [STARTS_EXCEPTION] =
        "^(?|(?:Fatal Exception:|Exception in thread \"[^\"]*+\"|Exception) (\\S.*)|(" CLASS ".*))",
    [CONTINUES_EXCEPTION] = "^(?:Caused by:? |[\\w ]{1,30}+[:=] ?)?(" THROWABLE ".*)",
    [STARTS_SIGNAL] = "^(?:Crashed: |signal \\d++ \\(SIG|pid: .*>>> )",
    [STARTS_MAIN_THREAD] = "^(?:\"main\"|main \\([\\w ]++\\):?)(.*(?:tid|prio)=.*)",
    [NUMBERED_FRAME] =
        "^\\s*+(\\d++)\\s++(\\S+\\.(?:so|apk))\\s++0x(\\w++) ?(?:\\(Missing.*|(.*?)(?: \\([^\\s()]++\\))?)$",
    [HINTS_AT_APP] =
        "(?:ComponentInfo\\{|>>> |/data/app/(?:~~[^/\\s]*+/)?|Reason: .*?[ {](?=[\\w.]++/))(" APP_ID ")",
    [HINTS_AT_ACTIVITY] = "^Input .*?[ ({](" APP_ID "/[\\w.$]++)",
};

static const GRegex *regex_of(Form form)
{
    static GRegex *forms[FORM_COUNT];
    static gsize compiled;
    if (g_once_init_enter(&compiled)) {
        for (int i = 0; i < FORM_COUNT; i++)
            forms[i] = g_regex_new(patterns[i], G_REGEX_RAW, 0, NULL);
        g_once_init_leave(&compiled, 1);
    }
    return forms[form];
}

/* Whether `text` has that form. If so, the form's group replaces `*group`, unless that is NULL. */
static bool has_form(const char *text, Form form, char **group)
{
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(regex_of(form), text, 0, &match))
        return false;
    if (group != NULL)
        spoor_text_take(group, g_match_info_fetch(match, 1));
    return true;
}

/* What the lines since the last failure have said of the next. */
typedef struct {
    char *process, *activity, *reason;
    guint declared_until; /* the line up to which a stack is surely that of a crash */
    bool is_no_crash;
    bool hang_is_read; /* a file of traces goes on with other processes */
    char *head;        /* the first line of what may become a stack; nullable */
    guint head_line;
    SpoorFailureKind head_kind;
} Notes;

typedef struct {
    const GPtrArray *lines;
    const char *plain_tag; /* lines with this tag count as having none; nullable */
    bool takes_bare_stacks;
    SpoorLogScanner *scanner;
    SpoorLogReport *hang; /* the latest ANR, while it lacks its trace */
    GString *thread;      /* the report that is taking the lines of a main thread; nullable */
    Notes notes;
} Reader;

static void clear_notes(Notes *notes)
{
    g_free(notes->process);
    g_free(notes->activity);
    g_free(notes->reason);
    g_free(notes->head);
    *notes = (Notes){0};
}

static SpoorLogLine line_at(const Reader *reader, guint position)
{
    SpoorLogLine line = spoor_log_line_parse(reader->lines->pdata[position]);
    return g_strcmp0(line.tag, reader->plain_tag) == 0 ? (SpoorLogLine){.message = line.message} : line;
}

static SpoorLogReport *feed_text(Reader *reader, const char *text)
{
    return spoor_log_scanner_feed(reader->scanner, &(SpoorLogLine){.message = text});
}

static void name_process(SpoorLogReport *report, const char *process)
{
    if (report->process == NULL)
        report->process = g_strdup(process);
}

/* The line at `position` is the first frame. The scanner gets the heading that is missing, and the lines so
 * far. */
static void open_stack(Reader *reader, guint position)
{
    Notes *notes = &reader->notes;
    bool is_native = notes->head_kind == SPOOR_FAILURE_NATIVE;
    name_process(feed_text(reader, is_native ? "*** *** ***" : "FATAL EXCEPTION"), notes->process);
    feed_text(reader, notes->head);
    for (guint i = notes->head_line + 1; i <= position; i++) {
        SpoorLogLine line = line_at(reader, i);
        if (*line.tag == '\0')
            feed_text(reader, line.message);
    }
    notes->declared_until = 0;
    notes->hang_is_read = true;
}

static void open_main_thread(Reader *reader, const char *state)
{
    Notes *notes = &reader->notes;
    SpoorLogReport *hang = reader->hang;
    if (hang == NULL || (notes->process != NULL && strcmp(notes->process, hang->process) != 0)) {
        /* The runtime also dumps all threads when it aborts. */
        bool is_declared = notes->process != NULL || notes->reason != NULL;
        if (notes->hang_is_read || !(is_declared || reader->takes_bare_stacks))
            return;
        if (notes->activity == NULL && notes->reason != NULL)
            has_form(notes->reason, HINTS_AT_ACTIVITY, &notes->activity);
        g_autoptr(GString) heading = g_string_new("ANR in ");
        g_string_append(heading, notes->process != NULL ? notes->process : "");
        if (notes->activity != NULL)
            g_string_append_printf(heading, " (%s)", notes->activity);
        hang = feed_text(reader, heading->str);
        feed_text(reader, "");
        if (hang == NULL)
            return;
        if (notes->reason != NULL)
            g_string_append_printf(hang->text, "Reason: %s\n", notes->reason);
    }
    g_string_append_printf(hang->text, "\n\"main\" %s\n", state + (*state == ' '));
    reader->thread = hang->text;
    reader->hang = NULL;
    notes->hang_is_read = true;
}

static bool continue_thread(Reader *reader, const char *text)
{
    bool belongs = spoor_is_frame_line(text) || *text == '|' || *text == '-' || *text == '(';
    if (belongs && !g_str_has_prefix(text, "--") && reader->thread->len < MAX_THREAD_BYTES)
        g_string_append_printf(reader->thread, "  %s\n", text);
    else
        reader->thread = NULL;
    return reader->thread != NULL;
}

static void note_head(Notes *notes, const char *text, guint position)
{
    if (position > notes->head_line + MESSAGE_LINES)
        g_clear_pointer(&notes->head, g_free);
    /* Unity puts a whole tombstone into the message of an Error. */
    bool is_within = notes->head != NULL && (notes->head_kind == SPOOR_FAILURE_NATIVE ||
                                             g_str_has_prefix(notes->head, "java.lang.Error"));
    bool is_signal = !is_within && has_form(text, STARTS_SIGNAL, NULL);
    if (is_signal) {
        spoor_text_set(&notes->head, text);
    } else if (!has_form(text, STARTS_EXCEPTION, &notes->head) &&
               (notes->head != NULL || !has_form(text, CONTINUES_EXCEPTION, &notes->head))) {
        return;
    }
    notes->head_line = position;
    notes->head_kind = is_signal ? SPOOR_FAILURE_NATIVE : SPOOR_FAILURE_JAVA;
    if (is_signal || g_str_has_prefix(text, "Fatal Exception:"))
        notes->declared_until = position + 1;
}

static void read_frame(Reader *reader, const char *text, guint position)
{
    Notes *notes = &reader->notes;
    if (notes->head == NULL && *text == '#' && !notes->hang_is_read) {
        notes->head = g_strdup(text);
        notes->head_line = position;
        notes->head_kind = SPOOR_FAILURE_NATIVE;
    }
    if (notes->head != NULL && (reader->takes_bare_stacks || notes->head_line < notes->declared_until))
        open_stack(reader, position);
    g_clear_pointer(&notes->head, g_free);
}

static void read_plain_line(Reader *reader, const char *text, guint position)
{
    Notes *notes = &reader->notes;
    g_autofree char *state = NULL;
    if (has_form(text, STARTS_ENTRY, NULL))
        clear_notes(notes);
    notes->is_no_crash |= has_form(text, STARTS_NO_CRASH, NULL);
    if (notes->is_no_crash || has_form(text, NAMES_DUMPED_PROCESS, &notes->process) ||
        has_form(text, NAMES_ACTIVITY, &notes->activity))
        return;
    if (has_form(text, NAMES_APP, &notes->process))
        notes->declared_until = position + NEAR_LINES;
    else if (has_form(text, NAMES_REASON, &notes->reason))
        notes->hang_is_read = false;
    else if (has_form(text, STARTS_MAIN_THREAD, &state))
        open_main_thread(reader, state);
    else if (spoor_is_frame_line(text))
        read_frame(reader, text, position);
    else
        note_head(notes, text, position);
}

static void read_line(Reader *reader, guint position)
{
    SpoorLogLine line = line_at(reader, position);
    const char *text = line.message + strspn(line.message, " \t");
    if (reader->thread != NULL && continue_thread(reader, text))
        return;
    SpoorLogReport *report = spoor_log_scanner_feed(reader->scanner, &line);
    if (report == NULL) {
        if (*line.tag == '\0')
            read_plain_line(reader, text, position);
        return;
    }
    g_clear_pointer(&reader->notes.head, g_free);
    if (report->kind == SPOOR_FAILURE_ANR)
        reader->hang = report;
    else if (*line.tag == '\0' && position < reader->notes.declared_until)
        name_process(report, reader->notes.process);
    if (report->kind != SPOOR_FAILURE_ANR && spoor_is_frame_line(text))
        reader->notes.declared_until = 0;
}

static void read_lines(Reader *reader, const char *package, GPtrArray *failures)
{
    g_autoptr(SpoorLogScanner) scanner = reader->scanner = spoor_log_scanner_new();
    for (guint i = 0; i < reader->lines->len; i++)
        read_line(reader, i);
    clear_notes(&reader->notes);
    g_autoptr(GList) pending = spoor_log_scanner_pending(scanner);
    for (GList *link = pending; link != NULL; link = link->next) {
        const SpoorLogReport *report = link->data;
        bool is_named = report->process != NULL && *report->process != '\0';
        g_autofree char *process = g_strdup(is_named ? report->process : package);
        if (process == NULL && !has_form(report->text->str, HINTS_AT_APP, &process))
            process = g_strdup("");
        g_ptr_array_add(failures,
                        spoor_failure_new(report->kind, process, report->activity, report->text->str));
    }
}

/* The tag whose stacks are crashes though their heading is cut off: Android's or Unity's own, or the only one
 * that the reporter kept. Under any other, an app logs exceptions that it has caught. Caller frees. */
static char *tag_of_excerpt(const GPtrArray *lines)
{
    static const char *const fatal[] = {"AndroidRuntime", "DEBUG", "CRASH", NULL};
    g_autofree char *only = NULL;
    bool is_mixed = false;
    for (guint i = 0; i < lines->len; i++) {
        SpoorLogLine line = spoor_log_line_parse(lines->pdata[i]);
        if (g_strv_contains(fatal, line.tag) && spoor_is_frame_line(line.message))
            return g_strdup(line.tag);
        if (only == NULL && *line.tag != '\0')
            only = g_strdup(line.tag);
        is_mixed |= *line.tag != '\0' && strcmp(line.tag, only) != 0;
    }
    bool is_caught = g_strcmp0(only, "System.err") == 0 || g_strcmp0(only, "StrictMode") == 0;
    return is_mixed || is_caught ? NULL : g_steal_pointer(&only);
}

/* Android Studio's export becomes logcat's own lines. Of other JSON, each string becomes "KEY: TEXT". */
static void flatten_json(GString *out, const char *key, json_t *value)
{
    const char *tag = NULL, *message = NULL, *name = NULL;
    int pid = 0;
    json_t *member = NULL;
    if (json_unpack(value, "{s:{s:s, s?i}, s:s}", "header", "tag", &tag, "pid", &pid, "message", &message) ==
        0) {
        g_auto(GStrv) lines = g_strsplit(message, "\n", -1);
        for (char **line = lines; *line != NULL; line++)
            g_string_append_printf(out, "E/%.60s(%d): %s\n", tag, pid, *line);
        return;
    }
    if (json_is_string(value) && strchr(json_string_value(value), '\n') == NULL)
        g_string_append_printf(out, "%.60s: ", key);
    if (json_is_string(value))
        g_string_append_printf(out, "%s\n", json_string_value(value));
    for (size_t i = 0; i < json_array_size(value); i++)
        flatten_json(out, key, json_array_get(value, i));
    json_object_foreach(value, name, member) flatten_json(out, name, member);
}

static GPtrArray *plain_lines(const char *text)
{
    json_auto_t *json = json_loads(text, JSON_ALLOW_NUL, NULL);
    g_autoptr(GString) flat = g_string_new(NULL);
    flatten_json(flat, "", json);
    g_autoptr(GPtrArray) lines =
        spoor_lines_without_prefix(json != NULL ? flat->str : text, regex_of(ANCHOR), true);
    GPtrArray *kept = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < lines->len; i++) {
        const char *line = lines->pdata[i];
        if (has_form(line, NUMBERED_FRAME, NULL))
            g_ptr_array_add(kept, g_regex_replace(regex_of(NUMBERED_FRAME), line, -1, 0,
                                                  "#\\1 pc \\3 \\2 (\\4)", 0, NULL));
        else if (!has_form(line, LONG_HEADER, NULL))
            g_ptr_array_add(kept, g_steal_pointer(&lines->pdata[i]));
    }
    return kept;
}

GPtrArray *spoor_find_failures(const char *text, const char *package)
{
    g_autoptr(GPtrArray) lines = plain_lines(text);
    GPtrArray *failures = g_ptr_array_new_with_free_func((GDestroyNotify)spoor_finding_free);
    read_lines(&(Reader){.lines = lines}, package, failures);
    if (failures->len > 0)
        return failures;
    g_autofree char *tag = tag_of_excerpt(lines);
    read_lines(&(Reader){.lines = lines, .plain_tag = tag, .takes_bare_stacks = true}, package, failures);
    return failures;
}
