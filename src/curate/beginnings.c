#include "curate/beginnings.h"

#include <string.h>

#include "base/hash.h"
#include "base/limits.h"
#include "library/paths.h"
#include "library/target.h"
#include "path/event_text.h"

struct SpoorBeginnings {
    SpoorLibrary *library;
    GHashTable *names; /* of stored paths, by the hash of their steps */
    GPtrArray *logins; /* of SpoorPath, without includes */
};

SpoorBeginnings *spoor_beginnings_new(SpoorLibrary *library, const char *extracted_tag, GError **error)
{
    g_autoptr(GPtrArray) infos = spoor_library_paths(library, &(SpoorPathFilter){0}, error);
    if (infos == NULL)
        return NULL;
    SpoorBeginnings *beginnings = g_new(SpoorBeginnings, 1);
    *beginnings = (SpoorBeginnings){
        .library = library,
        .names = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, g_free),
        .logins = g_ptr_array_new_with_free_func((GDestroyNotify)spoor_path_free),
    };
    for (guint i = 0; i < infos->len; i++) {
        const SpoorPathInfo *info = infos->pdata[i];
        if (g_strv_contains((const char *const *)info->tags, extracted_tag))
            continue;
        g_autoptr(SpoorPath) path = spoor_library_path(library, info->target, NULL);
        bool includes = false;
        for (guint j = 0; path != NULL && j < path->events->len; j++)
            includes |= ((const SpoorEvent *)path->events->pdata[j])->verb == SPOOR_VERB_INCLUDE;
        if (path != NULL && !includes && path->expected == NULL && spoor_path_uses_secret(path))
            g_ptr_array_add(beginnings->logins, g_steal_pointer(&path));
    }
    return beginnings;
}

void spoor_beginnings_free(SpoorBeginnings *beginnings)
{
    g_hash_table_unref(beginnings->names);
    g_ptr_array_unref(beginnings->logins);
    g_free(beginnings);
}

/* For each count of its first events, a hash of what they do. Caller frees. */
static guint64 *hash_beginnings(const SpoorPath *path)
{
    guint64 *hashes = g_new(guint64, path->events->len + 1);
    hashes[0] = spoor_hash_number(spoor_hash_text(SPOOR_HASH_SEED, path->package), path->reset);
    for (guint i = 0; i < path->events->len; i++) {
        g_autofree char *line = spoor_event_format(path->events->pdata[i]);
        hashes[i + 1] =
            spoor_event_only_looks(path->events->pdata[i]) ? hashes[i] : spoor_hash_text(hashes[i], line);
    }
    return hashes;
}

void spoor_beginnings_add(SpoorBeginnings *beginnings, const SpoorPath *whole)
{
    g_autofree guint64 *hashes = hash_beginnings(whole);
    if (spoor_path_length(whole) > 0)
        g_hash_table_replace(beginnings->names, g_memdup2(&hashes[whole->events->len], sizeof *hashes),
                             g_strdup(whole->name));
}

/* Each path of a chain ends in an expectation, so these count its depth. */
static bool may_include(const SpoorBeginnings *beginnings, const SpoorPath *way, const SpoorEvent *include)
{
    g_autoptr(SpoorPath) whole = spoor_path_copy_header(way);
    if (!spoor_expand_event(beginnings->library, way->package, include, whole->events, &whole->foreign, NULL))
        return false;
    for (guint i = 0; i < whole->events->len; i++)
        if (strcmp(((const SpoorEvent *)whole->events->pdata[i])->source, way->name) == 0)
            return false;
    return spoor_path_expectations(whole) < SPOOR_MAX_INCLUDE_DEPTH / 2;
}

/* Takes `include`. */
static void replace_steps(SpoorPath *way, guint first, guint count, SpoorEvent *include)
{
    g_ptr_array_remove_range(way->events, first, count);
    g_ptr_array_insert(way->events, (int)first, include);
}

static bool does_the_same(const SpoorEvent *a, const SpoorEvent *b)
{
    SpoorEvent first = *a, second = *b;
    first.once = first.optional = second.once = second.optional = false;
    g_autofree char *first_line = spoor_event_format(&first);
    g_autofree char *second_line = spoor_event_format(&second);
    return strcmp(first_line, second_line) == 0;
}

/* How many events of `way` from `first` on do just what the login does; 0 if they do not. */
static guint match_login(const SpoorPath *way, guint first, const SpoorPath *login)
{
    guint end = first;
    for (guint i = 0; i < login->events->len; i++) {
        if (spoor_event_only_looks(login->events->pdata[i]))
            continue;
        if (end == way->events->len || !does_the_same(way->events->pdata[end++], login->events->pdata[i]))
            return 0;
    }
    return strcmp(way->package, login->package) == 0 ? end - first : 0;
}

/* A login that was written by hand has no hints, so a new build could not repair it as it could the steps
 * that it stands for. A failure to store them shows when the transaction ends. */
static void lend_hints(SpoorLibrary *library, const SpoorPath *way, guint first, SpoorPath *login)
{
    bool gains = false;
    for (guint i = 0; i < login->events->len; i++) {
        SpoorEvent *event = login->events->pdata[i];
        if (spoor_event_only_looks(event))
            continue;
        const SpoorFingerprint *seen = &((const SpoorEvent *)way->events->pdata[first++])->hints.widget;
        if (event->hints.widget.class_name == NULL && seen->class_name != NULL) {
            spoor_fingerprint_clear(&event->hints.widget);
            event->hints.widget = spoor_fingerprint_copy(seen);
            gains = true;
        }
    }
    if (gains)
        spoor_library_save_path(library, login, true, NULL);
}

static void share_login(const SpoorBeginnings *beginnings, SpoorPath *way)
{
    for (guint first = 0; first < way->events->len; first++) {
        /* A longer path that starts with the login is one of the tester's tests. */
        SpoorPath *shortest = NULL;
        guint count = G_MAXUINT;
        for (guint i = 0; i < beginnings->logins->len; i++) {
            guint matched = match_login(way, first, beginnings->logins->pdata[i]);
            shortest = matched > 0 && matched < count ? beginnings->logins->pdata[i] : shortest;
            count = matched > 0 ? MIN(count, matched) : count;
        }
        if (shortest == NULL)
            continue;
        lend_hints(beginnings->library, way, first, shortest);
        SpoorEvent *include = spoor_event_new(SPOOR_VERB_INCLUDE, shortest->name, NULL);
        include->optional = ((const SpoorEvent *)way->events->pdata[first + count - 1])->optional;
        replace_steps(way, first, count, include);
    }
}

void spoor_beginnings_share(const SpoorBeginnings *beginnings, SpoorPath *way)
{
    g_autofree guint64 *hashes = hash_beginnings(way);
    for (guint count = way->events->len - 1; count > 1; count--) {
        const char *name = g_hash_table_lookup(beginnings->names, &hashes[count]);
        g_autoptr(SpoorEvent) include = name != NULL ? spoor_event_new(SPOOR_VERB_INCLUDE, name, NULL) : NULL;
        if (include != NULL && may_include(beginnings, way, include)) {
            replace_steps(way, 0, count, g_steal_pointer(&include));
            break;
        }
    }
    share_login(beginnings, way);
}
