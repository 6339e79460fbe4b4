#include "library/target.h"

#include <string.h>

#include "base/error.h"
#include "base/file.h"
#include "base/limits.h"
#include "library/findings.h"
#include "library/paths.h"
#include "library/stored.h"

static bool has_prefix(const char *target, const char *prefix)
{
    return g_ascii_strncasecmp(target, prefix, strlen(prefix)) == 0;
}

bool spoor_prefixed_number(const char *text, const char *prefix, gint64 *number)
{
    return has_prefix(text, prefix) &&
           g_ascii_string_to_signed(text + strlen(prefix), 10, 0, G_MAXINT, number, NULL);
}

bool spoor_target_finding_id(const char *text, gint64 *id)
{
    return spoor_prefixed_number(text, "finding:", id) || spoor_prefixed_number(text, "crash:", id);
}

bool spoor_range_parse(const char *text, int count, int *first, int *last)
{
    g_auto(GStrv) ends = g_strsplit(text, "-", 2);
    gint64 from = 1, to = count;
    if (ends[0] == NULL || strcmp(text, "-") == 0)
        return false;
    const char *end = ends[1] != NULL ? ends[1] : ends[0];
    if ((*ends[0] != '\0' && !g_ascii_string_to_signed(ends[0], 10, 0, G_MAXINT, &from, NULL)) ||
        (*end != '\0' && !g_ascii_string_to_signed(end, 10, 0, G_MAXINT, &to, NULL)))
        return false;
    *first = (int)from;
    *last = (int)to;
    return true;
}

static SpoorPath *misspelt(const char *target, GError **error)
{
    return spoor_fail_null(error, SPOOR_ERROR_INPUT,
                           "'%s' is no target; write run:ID, run:ID:FIRST-LAST or crash:ID", target);
}

/* Step `last`, unless that caused no failure and one from `first` on did. */
static int failing_step(SpoorLibrary *library, gint64 run, int first, int last)
{
    gint64 number = spoor_db_int(library,
                                 "SELECT iif(max(number) = ?3, ?3, min(number)) FROM steps"
                                 " WHERE run = ?1 AND number BETWEEN ?2 AND ?3 AND crash IS NOT NULL",
                                 WITH(INT(run), INT(first), INT(last)));
    return number != 0 ? (int)number : last;
}

static SpoorPath *from_run(SpoorLibrary *library, const char *target, bool to_failure, GError **error)
{
    g_auto(GStrv) parts = g_strsplit(target, ":", 3);
    gint64 id = 0;
    if (!spoor_prefixed_number(parts[1], "", &id))
        return misspelt(target, error);
    g_autoptr(SpoorRun) run = spoor_library_run(library, id, error);
    if (run == NULL)
        return NULL;
    int first = 1, last = run->last_number;
    if (parts[2] != NULL && !spoor_range_parse(parts[2], run->last_number, &first, &last))
        return misspelt(target, error);
    if (to_failure && parts[2] == NULL)
        last = failing_step(library, id, first, last);
    return spoor_library_cut(library, id, first, last, error);
}

/* Where that is longer than a path may be, it starts at the earliest launch that fits. */
static SpoorPath *recorded_path(SpoorLibrary *library, gint64 run, int last, GError **error)
{
    gint64 first = spoor_db_origin(library, run, last);
    if (last - first >= SPOOR_MAX_PATH_STEPS)
        first = spoor_db_int(library,
                             "SELECT coalesce(min(number), ?2) FROM steps"
                             " WHERE run = ?1 AND number BETWEEN ?2 AND ?3 AND restarts",
                             WITH(INT(run), INT(last - SPOOR_MAX_PATH_STEPS + 1), INT(last)));
    return spoor_library_cut(library, run, (int)first, last, error);
}

SpoorPath *spoor_library_finding_path(SpoorLibrary *library, gint64 id, GError **error)
{
    g_autoptr(SpoorFindingRecord) record = spoor_library_finding(library, id, error);
    if (record == NULL)
        return NULL;
    if (record->steps < 0)
        return spoor_fail_null(error, SPOOR_ERROR_INPUT,
                               "%s %" G_GINT64_FORMAT
                               " has no steps: it is known from a log alone. It gets them once a "
                               "run meets it",
                               spoor_finding_noun(record->finding), id);
    g_autoptr(SpoorPath) path = NULL;
    if (!record->verified && record->run != 0)
        path = recorded_path(library, record->run, record->number, error);
    else if ((path = spoor_db_finding_path(library, id)) == NULL)
        spoor_db_damaged(library, "a finding's path is missing");
    if (!spoor_db_check(library, error) || path == NULL)
        return NULL;
    /* A bug's path ends in a look at its page. Earlier looks were for something else. */
    for (guint i = MAX(path->events->len, 1) - 1; i-- > 0 && spoor_finding_is_bug(record->finding);)
        if (((const SpoorEvent *)path->events->pdata[i])->verb == SPOOR_VERB_EXPECT)
            g_ptr_array_remove_index(path->events, i);
    spoor_path_expect(path, record->finding);
    return g_steal_pointer(&path);
}

SpoorFindingRecord *spoor_library_named_finding(SpoorLibrary *library, const char *word, GError **error)
{
    gint64 id = 0;
    if (!spoor_target_finding_id(word, &id) && !spoor_prefixed_number(word, "", &id))
        return spoor_fail_null(error, SPOOR_ERROR_INPUT,
                               "'%s' is no finding's id; `spoor findings` lists them", word);
    g_autoptr(SpoorFindingRecord) record = spoor_library_finding(library, id, error);
    if (record == NULL || !has_prefix(word, "crash:") || spoor_finding_is_crash(record->finding))
        return g_steal_pointer(&record);
    g_autofree char *crashes =
        spoor_db_text(library,
                      "SELECT group_concat('crash:' || id, ', ') FROM (SELECT id FROM findings"
                      " WHERE package = ? AND exception != '' ORDER BY id LIMIT 10)",
                      WITH(TEXT(record->package)));
    return spoor_fail_null(error, SPOOR_ERROR_INPUT,
                           "%s is no crash, but a finding of the kind '%s'; write finding:%" G_GINT64_FORMAT
                           " for it. `spoor crashes` lists %s",
                           word, record->finding->kind, id,
                           crashes != NULL && *crashes != '\0' ? crashes : "none for this app");
}

static SpoorPath *from_finding(SpoorLibrary *library, const char *target, GError **error)
{
    gint64 id = 0;
    if (!spoor_target_finding_id(target, &id))
        return misspelt(target, error);
    g_autoptr(SpoorFindingRecord) record = spoor_library_named_finding(library, target, error);
    return record != NULL ? spoor_library_finding_path(library, id, error) : NULL;
}

static SpoorPath *from_file(const char *filename, GError **error)
{
    g_autofree char *text = spoor_read_text(filename, SPOOR_MAX_SCRIPT_BYTES, error);
    SpoorPath *path = text != NULL ? spoor_path_parse(text, filename, error) : NULL;
    if (path != NULL)
        path->foreign = true;
    return path;
}

SpoorTargetOrigin spoor_target_origin(SpoorLibrary *library, const char *target)
{
    if (spoor_library_knows_name(library, target))
        return SPOOR_FROM_NAME;
    if (has_prefix(target, "run:"))
        return SPOOR_FROM_RUN;
    if (has_prefix(target, "finding:") || has_prefix(target, "crash:"))
        return SPOOR_FROM_FINDING;
    g_autofree char *lower = g_ascii_strdown(target, -1);
    bool is_file = g_str_has_suffix(lower, ".path") || g_file_test(target, G_FILE_TEST_IS_REGULAR);
    return is_file ? SPOOR_FROM_FILE : SPOOR_FROM_NAME;
}

static SpoorPath *resolve(SpoorLibrary *library, const char *package, const char *target, bool to_failure,
                          GError **error)
{
    SpoorPath *path = NULL;
    switch (spoor_target_origin(library, target)) {
    case SPOOR_FROM_NAME:
        path = spoor_db_named_path(library, package, target, error);
        break;
    case SPOOR_FROM_FILE:
        if (library->gate.check_file == NULL || library->gate.check_file(target, library->gate.data, error))
            path = from_file(target, error);
        break;
    case SPOOR_FROM_RUN:
        path = from_run(library, target, to_failure, error);
        break;
    case SPOOR_FROM_FINDING:
        path = from_finding(library, target, error);
        break;
    }
    if (path != NULL && !spoor_library_check_app(library, path->package, error))
        g_clear_pointer(&path, spoor_path_free);
    if (path != NULL && path->name == NULL)
        path->name = g_strdup(target);
    return path;
}

SpoorPath *spoor_library_target(SpoorLibrary *library, const char *target, GError **error)
{
    return resolve(library, library->app, target, false, error);
}

SpoorPath *spoor_library_target_to_failure(SpoorLibrary *library, const char *target, GError **error)
{
    return resolve(library, library->app, target, true, error);
}

/* `visited` counts includes too, so that paths which hold nothing else cannot multiply without bound. */
typedef struct {
    SpoorLibrary *library;
    GPtrArray *events;
    int visited;
    bool *foreign;
    SpoorPath *whole; /* gets the hooks; nullable */
} Expansion;

static bool expand(Expansion *expansion, const char *package, const SpoorEvent *event, int depth,
                   bool optional, GError **error)
{
    if (++expansion->visited > SPOOR_MAX_PATH_STEPS)
        return spoor_fail(error, SPOOR_ERROR_INPUT, "with what it includes, the path has more than %d steps",
                          SPOOR_MAX_PATH_STEPS);
    optional = optional || event->optional;
    if (event->verb != SPOOR_VERB_INCLUDE) {
        SpoorEvent *copy = spoor_event_copy(event);
        copy->optional = optional;
        g_ptr_array_add(expansion->events, copy);
        return true;
    }

    const char *name = spoor_event_argument(event, 0);
    if (depth == SPOOR_MAX_INCLUDE_DEPTH)
        return spoor_fail(error, SPOOR_ERROR_INPUT,
                          "paths include each other more than %d deep at '%s'; does it include itself?",
                          SPOOR_MAX_INCLUDE_DEPTH, name);
    g_autoptr(SpoorPath) included = resolve(expansion->library, package, name, false, error);
    if (included == NULL)
        return false;
    *expansion->foreign |= included->foreign;
    if (expansion->whole != NULL)
        spoor_path_add_hooks(expansion->whole, included);
    for (guint i = 0; i < included->events->len; i++) {
        SpoorEvent *inner = included->events->pdata[i];
        inner->source = g_intern_string(name);
        inner->source_position = i;
        if (!expand(expansion, included->package, inner, depth + 1, optional, error))
            return false;
    }
    return true;
}

bool spoor_expand_event(SpoorLibrary *library, const char *package, const SpoorEvent *event,
                        GPtrArray *events, bool *foreign, GError **error)
{
    Expansion expansion = {
        .library = library, .events = events, .visited = (int)events->len, .foreign = foreign};
    return expand(&expansion, package, event, 0, false, error);
}

SpoorPath *spoor_expand_path(SpoorLibrary *library, const SpoorPath *path, GError **error)
{
    g_autoptr(SpoorPath) whole = spoor_path_copy_header(path);
    Expansion expansion = {
        .library = library, .events = whole->events, .foreign = &whole->foreign, .whole = whole};
    for (guint i = 0; i < path->events->len; i++)
        if (!expand(&expansion, path->package, path->events->pdata[i], 0, false, error))
            return NULL;
    return g_steal_pointer(&whole);
}
