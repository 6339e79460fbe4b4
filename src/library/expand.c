#include "library/expand.h"

#include "base/error.h"
#include "base/limits.h"
#include "library/target.h"

/* `visited` counts includes too, so that paths which hold nothing else cannot multiply without bound. */
typedef struct {
    SpoorLibrary *library;
    GPtrArray *events;
    int visited;
    bool *foreign;
} Expansion;

static bool expand(Expansion *expansion, const SpoorEvent *event, int depth, bool optional, GError **error)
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
    g_autoptr(SpoorPath) included = spoor_library_target(expansion->library, name, error);
    if (included == NULL)
        return false;
    *expansion->foreign |= included->foreign;
    for (guint i = 0; i < included->events->len; i++)
        if (!expand(expansion, included->events->pdata[i], depth + 1, optional, error))
            return false;
    return true;
}

bool spoor_expand_event(SpoorLibrary *library, const SpoorEvent *event, GPtrArray *events, bool *foreign,
                        GError **error)
{
    Expansion expansion = {
        .library = library, .events = events, .visited = (int)events->len, .foreign = foreign};
    return expand(&expansion, event, 0, false, error);
}

SpoorPath *spoor_expand_path(SpoorLibrary *library, const SpoorPath *path, GError **error)
{
    g_autoptr(SpoorPath) whole = spoor_path_copy_header(path);
    for (guint i = 0; i < path->events->len; i++)
        if (!spoor_expand_event(library, path->events->pdata[i], whole->events, &whole->foreign, error))
            return NULL;
    return g_steal_pointer(&whole);
}
