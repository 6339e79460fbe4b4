/* The path file. spoor-path(5) describes it. */
#include <string.h>

#include "base/error.h"
#include "base/limits.h"
#include "base/text.h"
#include "path/event_text.h"
#include "path/path.h"
#include "path/words.h"

#define MAGIC "spoor-path"

typedef struct {
    SpoorPath *path;
    bool versioned;
    bool hints_allowed; /* the last event has none yet */
    GString *comments;  /* whole lines that await the event below them */
    GString *header_comments;
} Reader;

/* NULL if there are none. */
static char *take_comments(GString *lines)
{
    char *comments = lines->len > 0 ? g_strndup(lines->str, lines->len - 1) : NULL;
    g_string_truncate(lines, 0);
    return comments;
}

static void add_comment(Reader *reader, const char *comment)
{
    g_autofree char *printable = spoor_text_printable(comment);
    g_string_append_c(g_string_append(reader->comments, g_strchomp(printable)), '\n');
}

static bool read_version(Reader *reader, const GPtrArray *words, GError **error)
{
    int version = 0;
    if (words->len != 2 || !spoor_word_is(words->pdata[0], MAGIC) ||
        !spoor_word_number(words->pdata[1], "", &version, NULL) || version < 1)
        return spoor_fail(error, SPOOR_ERROR_INPUT,
                          "a path file starts with the lines '" MAGIC " %d' and 'app PACKAGE'",
                          SPOOR_PATH_FORMAT);
    if (version > SPOOR_PATH_FORMAT)
        return spoor_fail(error, SPOOR_ERROR_INPUT,
                          "this is format %d, and this spoor reads up to %d; upgrade spoor", version,
                          SPOOR_PATH_FORMAT);
    reader->versioned = true;
    return true;
}

static bool read_finding(SpoorFinding **finding, const SpoorWord *key, const char *const *values, guint count,
                         GError **error)
{
    bool crash = spoor_word_is(key, "crash");
    SpoorFailureKind crash_kind = SPOOR_FAILURE_JAVA;
    if (count < 2 || count > 3 || (crash && !spoor_failure_kind_parse(values[0], &crash_kind)))
        return spoor_fail(error, SPOOR_ERROR_INPUT, "write '%s %s SIGNATURE [\"TITLE\"]'", key->text,
                          crash ? "java|native|anr|died" : "KIND");
    g_autofree char *kind = g_ascii_strdown(values[0], -1);
    g_autofree char *signature = g_ascii_strdown(values[1], -1);
    spoor_finding_free(*finding);
    *finding = spoor_finding_new(kind, values[2], signature);
    return true;
}

static bool is_header(const SpoorWord *word)
{
    return word->key == NULL &&
           spoor_choice_index("app|reset|crash|finding|fails-on|before|after|name|tags|note", word->text) >=
               0;
}

static bool read_header(SpoorPath *path, const GPtrArray *words, GError **error)
{
    const SpoorWord *key = words->pdata[0];
    guint count = words->len - 1;
    g_auto(GStrv) values = g_new0(char *, words->len + 2);
    for (guint i = 0; i < count; i++)
        values[i] = spoor_word_literal(words->pdata[i + 1]);
    if (path->events->len > 0)
        return spoor_fail(error, SPOOR_ERROR_INPUT, "move '%s' above the first step", key->text);
    if (spoor_word_is(key, "tags")) {
        for (guint i = 0; i < count; i++)
            spoor_path_add_tag(path, values[i]);
        return true;
    }
    if (spoor_word_is(key, "note") && !spoor_word_check_whole(words->pdata[count], error))
        return false;
    if (count > 0 && spoor_choice_index("crash|finding|fails-on", key->text) >= 0)
        return read_finding(spoor_word_is(key, "fails-on") ? &path->known : &path->expected, key,
                            (const char *const *)values, count, error);
    if (count > 0 && spoor_choice_index("before|after", key->text) >= 0) {
        for (guint i = 0; i < count; i++)
            g_ptr_array_add(spoor_word_is(key, "before") ? path->before : path->after, g_strdup(values[i]));
        return true;
    }
    if (count != 1)
        return spoor_fail(error, SPOOR_ERROR_INPUT, "'%s' takes one value; put spaces in double quotes",
                          key->text);
    if (spoor_word_is(key, "reset"))
        return spoor_reset_parse(values[0], &path->reset) ||
               spoor_fail(error, SPOOR_ERROR_INPUT, "reset is restart, clear or none, not '%s'", values[0]);
    if (spoor_word_is(key, "app")) {
        spoor_text_set(&path->package, values[0]);
        return spoor_package_check_name(values[0], error);
    }
    spoor_text_set(spoor_word_is(key, "name") ? &path->name : &path->note, values[0]);
    return true;
}

static bool read_event(Reader *reader, const char *line, GError **error)
{
    GPtrArray *events = reader->path->events;
    if (events->len >= SPOOR_MAX_PATH_STEPS)
        return spoor_fail(error, SPOOR_ERROR_INPUT, "a path is limited to %d steps; split it",
                          SPOOR_MAX_PATH_STEPS);
    SpoorEvent *event = spoor_event_parse(line, error);
    if (event == NULL)
        return false;
    event->comment_above = take_comments(reader->comments);
    g_ptr_array_add(events, event);
    reader->hints_allowed = true;
    return true;
}

static void expand_activity(char **activity, const char *package)
{
    g_autofree char *given = *activity;
    *activity = given != NULL && *given == '.' && package != NULL ? g_strconcat(package, given, NULL)
                                                                  : g_strdup(given);
}

static bool read_hints(Reader *reader, const char *line, GError **error)
{
    GPtrArray *events = reader->path->events;
    if (!reader->hints_allowed)
        return spoor_fail(error, SPOOR_ERROR_INPUT, "this line of hints follows no step; delete it");
    reader->hints_allowed = false;
    SpoorHints *hints = &((SpoorEvent *)events->pdata[events->len - 1])->hints;
    if (!spoor_hints_parse(hints, line, error))
        return false;
    expand_activity(&hints->before.activity, reader->path->package);
    expand_activity(&hints->after.activity, reader->path->package);
    return true;
}

/* Comments among the header's lines are gathered above it. */
static void keep_header_comments(Reader *reader, const char *comment)
{
    if (comment != NULL)
        add_comment(reader, comment);
    g_string_append(reader->header_comments, reader->comments->str);
    g_string_truncate(reader->comments, 0);
}

static bool read_line(Reader *reader, const char *line, GError **error)
{
    if (*line == '@')
        return read_hints(reader, line, error);
    g_autofree char *comment = NULL;
    g_autoptr(GPtrArray) words = spoor_words_split(line, &comment, error);
    if (words == NULL)
        return false;
    if (words->len == 0) {
        if (comment != NULL)
            add_comment(reader, comment);
        return true;
    }
    if (reader->versioned && !is_header(words->pdata[0]))
        return read_event(reader, line, error);
    keep_header_comments(reader, comment);
    return reader->versioned ? read_header(reader->path, words, error) : read_version(reader, words, error);
}

SpoorPath *spoor_path_parse(const char *text, const char *source, GError **error)
{
    g_autoptr(SpoorPath) path = spoor_path_new(NULL, SPOOR_RESET_RESTART);
    g_autoptr(GString) comments = g_string_new(NULL);
    g_autoptr(GString) header_comments = g_string_new(NULL);
    Reader reader = {.path = path, .comments = comments, .header_comments = header_comments};
    g_autofree char *copy = g_strdup(text);
    char *cursor = copy;
    int number = 1;
    for (char *line = NULL; (line = spoor_text_next_line(&cursor)) != NULL; number++) {
        if (!read_line(&reader, g_strchug(line), error)) {
            g_prefix_error(error, "%s:%d: ", source, number);
            return NULL;
        }
    }
    if (path->package == NULL)
        return spoor_fail_null(error, SPOOR_ERROR_INPUT,
                               "%s:1: a path file starts with the lines '" MAGIC " %d' and 'app PACKAGE'",
                               source, SPOOR_PATH_FORMAT);
    path->comment_above = take_comments(header_comments);
    path->comment_below = take_comments(comments);
    return g_steal_pointer(&path);
}

static void write_comments(GString *out, const char *comments)
{
    g_autofree char *copy = g_strdup(comments);
    for (char *cursor = copy; cursor != NULL;) {
        g_autofree char *line = spoor_text_printable(strsep(&cursor, "\n"));
        g_string_append_printf(out, "#%s\n", g_strchomp(line));
    }
}

static void write_value(GString *out, const char *prefix, const char *value, bool quote)
{
    if (value != NULL)
        spoor_word_append(g_string_append(out, prefix), value, quote);
}

static void write_list(GString *out, const char *prefix, const GPtrArray *values)
{
    for (guint i = 0; i < values->len; i++)
        write_value(out, i == 0 ? prefix : " ", values->pdata[i], false);
}

static void write_finding(GString *out, const char *key, const SpoorFinding *finding)
{
    write_value(out, "\n", key, false);
    write_value(out, " ", finding->kind, false);
    write_value(out, " ", finding->signature, false);
    if (*finding->title != '\0')
        write_value(out, " ", finding->title, true);
}

static void write_header(GString *out, const SpoorPath *path)
{
    write_comments(out, path->comment_above);
    g_string_append_printf(out, MAGIC " %d", SPOOR_PATH_FORMAT);
    write_value(out, "\napp ", path->package, false);
    write_value(out, "\nreset ", spoor_reset_name(path->reset), false);
    if (path->expected != NULL)
        write_finding(out, spoor_finding_noun(path->expected), path->expected);
    if (path->known != NULL)
        write_finding(out, "fails-on", path->known);
    write_list(out, "\nbefore ", path->before);
    write_list(out, "\nafter ", path->after);
    write_value(out, "\nname ", path->name, false);
    write_list(out, "\ntags ", path->tags);
    write_value(out, "\nnote ", path->note, true);
    g_string_append(out, "\n\n");
}

static char *format(const SpoorPath *path, bool with_hints, bool briefly)
{
    GString *out = g_string_new(NULL);
    write_header(out, path);
    for (guint i = 0; i < path->events->len; i++) {
        const SpoorEvent *event = path->events->pdata[i];
        g_autofree char *line = spoor_event_format(event);
        g_autofree char *hints = NULL;
        if (with_hints)
            hints = briefly ? spoor_hints_format_briefly(event, path->package, path->expected != NULL)
                            : spoor_hints_format(&event->hints);
        write_comments(out, event->comment_above);
        g_string_append(out, line);
        g_string_append(out, event->comment_after != NULL ? "  " : "\n");
        write_comments(out, event->comment_after);
        if (hints != NULL)
            g_string_append_printf(out, "    %s\n", hints);
    }
    write_comments(out, path->comment_below);
    return g_string_free(out, FALSE);
}

char *spoor_path_format(const SpoorPath *path, bool with_hints)
{
    return format(path, with_hints, false);
}

char *spoor_path_format_for_review(const SpoorPath *path)
{
    return format(path, true, true);
}
