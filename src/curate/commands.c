#include "curate/commands.h"

#include <string.h>

#include "base/text.h"
#include "library/target.h"

bool spoor_curate_range(const SpoorPath *path, const char *text, int *first, int *last, GError **error)
{
    int count = (int)path->events->len;
    if (!spoor_range_parse(text, count, first, last))
        return spoor_fail(error, SPOOR_ERROR_INPUT, "'%s' names no steps; write them like 4, 2-5 or 7-",
                          text);
    if (*first < 1 || *first > *last || *last > count)
        return spoor_fail(error, SPOOR_ERROR_INPUT, "'%s' has steps %d-%d, not %s", path->name, MIN(count, 1),
                          count, text);
    return true;
}

void spoor_curate_report(SpoorCuration *curation, const char *verb, const SpoorPath *path)
{
    int length = spoor_path_length(path);
    g_string_append_printf(curation->out, "%s '%s': %d step%s\n", verb, path->name, length,
                           spoor_plural(length));
}

bool spoor_curate_place(const SpoorPath *path, const char *text, int *after, GError **error)
{
    gint64 number = path->events->len;
    if (g_ascii_strcasecmp(text, "end") != 0 && !g_ascii_string_to_signed(text, 10, 0, number, &number, NULL))
        return spoor_fail(error, SPOOR_ERROR_INPUT,
                          "'%s' is no place in '%s'; write a step from 0 to %u, or end", text, path->name,
                          path->events->len);
    *after = (int)number;
    return true;
}

bool spoor_curate_same_app(const SpoorPath *path, const SpoorPath *other, GError **error)
{
    return strcmp(path->package, other->package) == 0 ||
           spoor_fail(error, SPOOR_ERROR_INPUT, "'%s' is a path of %s, not of %s", other->name,
                      other->package, path->package);
}

SpoorPath *spoor_curate_included(SpoorLibrary *library, const SpoorPath *path, const SpoorEvent *include,
                                 GError **error)
{
    const char *name = spoor_event_argument(include, 0);
    g_autofree char *own = g_strconcat(path->package, "/", name, NULL);
    bool is_own = spoor_library_has_path(library, path->package, name);
    g_autoptr(SpoorPath) other = spoor_library_path(library, is_own ? own : name, error);
    return other != NULL && spoor_curate_same_app(path, other, error) ? g_steal_pointer(&other) : NULL;
}
