/* What a TARGET on the command line stands for. */
#include <string.h>

#include "base/error.h"
#include "base/limits.h"
#include "base/text.h"
#include "library/crashes.h"
#include "library/paths.h"
#include "library/runs.h"

static bool has_prefix(const char *target, const char *prefix)
{
    return g_ascii_strncasecmp(target, prefix, strlen(prefix)) == 0;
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

static SpoorPath *from_id(SpoorLibrary *library, const char *target, GError **error)
{
    g_auto(GStrv) parts = g_strsplit(target, ":", 3);
    gint64 id = 0;
    if (!g_ascii_string_to_signed(parts[1], 10, 0, G_MAXINT64, &id, NULL))
        return misspelt(target, error);
    if (has_prefix(target, "crash:"))
        return parts[2] == NULL ? spoor_library_crash_path(library, id, error) : misspelt(target, error);
    g_autoptr(SpoorRun) run = spoor_library_run(library, id, error);
    if (run == NULL)
        return NULL;
    int first = 1, last = run->last_number;
    if (parts[2] != NULL && !spoor_range_parse(parts[2], run->last_number, &first, &last))
        return misspelt(target, error);
    return spoor_library_cut(library, id, first, last, error);
}

static SpoorPath *from_file(const char *filename, GError **error)
{
    g_autofree char *text = spoor_read_text(filename, SPOOR_MAX_SCRIPT_BYTES, error);
    SpoorPath *path = text != NULL ? spoor_path_parse(text, filename, error) : NULL;
    if (path != NULL)
        path->foreign = true;
    return path;
}

static bool names_file(const char *target)
{
    g_autofree char *lower = g_ascii_strdown(target, -1);
    return g_str_has_suffix(lower, ".path") || g_file_test(target, G_FILE_TEST_IS_REGULAR);
}

SpoorPath *spoor_library_target(SpoorLibrary *library, const char *target, GError **error)
{
    SpoorPath *path = NULL;
    bool stored = spoor_library_has_path(library, target);
    if (!stored && (has_prefix(target, "run:") || has_prefix(target, "crash:")))
        path = from_id(library, target, error);
    else if (!stored && names_file(target))
        path = from_file(target, error);
    else
        path = spoor_library_path(library, target, error);
    if (path != NULL && path->name == NULL)
        path->name = g_strdup(target);
    return path;
}
