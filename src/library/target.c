/* What a TARGET on the command line stands for. */
#include <string.h>

#include "base/error.h"
#include "base/limits.h"
#include "base/text.h"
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
    spoor_fail(error, SPOOR_ERROR_INPUT, "'%s' is no target; write run:ID, run:ID:FIRST-LAST or crash:ID",
               target);
    return NULL;
}

/* Step `last`, unless that caused no failure and one from `first` on did. */
static int failing_step(SpoorLibrary *library, gint64 run, int first, int last)
{
    gint64 number = spoor_db_int(library,
                                 "SELECT iif(max(number) = ?3, ?3, min(number)) FROM steps"
                                 " WHERE run = ?1 AND number BETWEEN ?2 AND ?3 AND crash != 0",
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

static SpoorPath *from_crash(SpoorLibrary *library, const char *target, GError **error)
{
    gint64 id = 0;
    return spoor_target_finding_id(target, &id) ? spoor_library_finding_path(library, id, error)
                                                : misspelt(target, error);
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
    if (spoor_library_has_path(library, target))
        return SPOOR_FROM_NAME;
    if (has_prefix(target, "run:"))
        return SPOOR_FROM_RUN;
    if (has_prefix(target, "finding:") || has_prefix(target, "crash:"))
        return SPOOR_FROM_FINDING;
    g_autofree char *lower = g_ascii_strdown(target, -1);
    bool is_file = g_str_has_suffix(lower, ".path") || g_file_test(target, G_FILE_TEST_IS_REGULAR);
    return is_file ? SPOOR_FROM_FILE : SPOOR_FROM_NAME;
}

static SpoorPath *resolve(SpoorLibrary *library, const char *target, bool to_failure, GError **error)
{
    SpoorTargetOrigin origin = spoor_target_origin(library, target);
    SpoorPath *path = origin == SPOOR_FROM_RUN       ? from_run(library, target, to_failure, error)
                      : origin == SPOOR_FROM_FINDING ? from_crash(library, target, error)
                      : origin == SPOOR_FROM_FILE    ? from_file(target, error)
                                                     : spoor_library_path(library, target, error);
    if (path != NULL && path->name == NULL)
        path->name = g_strdup(target);
    return path;
}

SpoorPath *spoor_library_target(SpoorLibrary *library, const char *target, GError **error)
{
    return resolve(library, target, false, error);
}

SpoorPath *spoor_library_target_to_failure(SpoorLibrary *library, const char *target, GError **error)
{
    return resolve(library, target, true, error);
}
