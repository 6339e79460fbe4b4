/* First the library takes what changed in the folder, and then the folder takes all that still differs. So
 * what follows from a change, such as the includes of a renamed path, is written in the same go. */
#include "exchange/sync.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/file.h"
#include "base/text.h"
#include "curate/curate.h"
#include "exchange/items.h"
#include "library/shared.h"

/* It keeps the folder in git when all else is deleted, and tells that from a folder that was lost. */
#define MARKER ".spoor-sync"
#define MARKER_TEXT "`spoor sync` keeps this folder and a library alike. Commit this file too.\n"

#define LIBRARY(item) ((item)->text[SPOOR_SIDE_LIBRARY])
#define FOLDER(item) ((item)->text[SPOOR_SIDE_FOLDER])
#define AGREED(item) ((item)->text[SPOOR_SIDE_AGREED])

typedef struct {
    SpoorItems items;
    const SpoorSyncOptions *options;
    char *place;           /* the folder's absolute name */
    GHashTable *held;      /* a set of SpoorItem: those that stay as they are */
    GHashTable *new_names; /* the SpoorItem that each renamed one has become */
    GHashTable *old_names; /* the other way round */
    GPtrArray *warnings;
    json_t *changes;
} Sync;

static void clear_sync(Sync *sync)
{
    spoor_items_clear(&sync->items);
    g_free(sync->place);
    g_hash_table_unref(sync->held);
    g_hash_table_unref(sync->new_names);
    g_hash_table_unref(sync->old_names);
    json_decref(sync->changes);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Sync, clear_sync)

static bool alike(const char *a, const char *b)
{
    return g_strcmp0(a, b) == 0;
}

static void tell(Sync *sync, const char *where, const char *change, const SpoorItem *item)
{
    const char *line = FOLDER(item) != NULL && (alike(where, "library") || LIBRARY(item) == NULL)
                           ? FOLDER(item)
                           : LIBRARY(item);
    g_autofree char *name =
        g_strjoin("  # ", item->kind == SPOOR_ITEM_PATH || line == NULL ? item->name : line,
                  item->kind == SPOOR_ITEM_MARK && !alike(item->title, "") ? item->title : NULL, NULL);
    json_array_append_new(sync->changes,
                          json_pack("{ss so ss so so}", "where", where, "change", spoor_json_text(change),
                                    "kind", spoor_item_kind_name(item->kind), "package",
                                    spoor_json_text(item->package), "name", spoor_json_text(name)));
}

static const char *change_between(const char *old, const char *text)
{
    if (text == NULL)
        return "deleted";
    return old == NULL ? "added" : "edited";
}

static void agree(Sync *sync, const SpoorItem *item, const char *text)
{
    SpoorSharedRow row = {.package = item->package,
                          .key = item->name,
                          .text = (char *)text,
                          .detail = (char *)spoor_item_kind_name(item->kind)};
    spoor_library_agree(sync->items.library, sync->place, &row);
}

static bool read_agreed(Sync *sync, GError **error)
{
    g_autofree char *marker = g_build_filename(sync->items.folder, MARKER, NULL);
    bool is_lost = sync->options->mode != SPOOR_SYNC_TAKE_NOTES && g_tree_nnodes(sync->items.all) == 0 &&
                   !g_file_test(marker, G_FILE_TEST_EXISTS);
    g_autoptr(GPtrArray) rows = spoor_library_agreed(sync->items.library, sync->place, error);
    for (guint i = 0; rows != NULL && i < rows->len; i++) {
        const SpoorSharedRow *row = rows->pdata[i];
        SpoorItemKind kind = 0;
        while (kind < SPOOR_ITEM_KINDS && !alike(spoor_item_kind_name(kind), row->detail))
            kind++;
        SpoorItem *item = spoor_items_get(&sync->items, kind, row->package, row->key);
        if (item != NULL && is_lost)
            agree(sync, item, NULL);
        else if (item != NULL)
            AGREED(item) = g_strdup(row->text);
    }
    return rows != NULL;
}

/* Renames */

/* A path was renamed on one side if it is gone there, and a new one has the text that it had. */
static void find_renames(Sync *sync, const GPtrArray *all, SpoorSide side)
{
    SpoorSide other = side == SPOOR_SIDE_LIBRARY ? SPOOR_SIDE_FOLDER : SPOOR_SIDE_LIBRARY;
    g_autoptr(GHashTable) gone = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < all->len; i++) {
        SpoorItem *item = all->pdata[i];
        if (item->kind == SPOOR_ITEM_PATH && AGREED(item) != NULL && item->text[side] == NULL &&
            item->text[other] != NULL)
            g_hash_table_insert(gone, AGREED(item), item);
    }
    for (guint i = 0; i < all->len; i++) {
        SpoorItem *item = all->pdata[i];
        bool is_new = item->text[side] != NULL && item->text[other] == NULL && AGREED(item) == NULL;
        SpoorItem *old = is_new ? g_hash_table_lookup(gone, item->text[side]) : NULL;
        if (old == NULL)
            continue;
        g_hash_table_remove(gone, item->text[side]);
        g_hash_table_insert(sync->new_names, old, item);
        g_hash_table_insert(sync->old_names, item, old);
    }
}

static bool rename_in_library(Sync *sync, SpoorItem *old, SpoorItem *item, GError **error)
{
    g_autofree char *target = g_strconcat(old->package, "/", old->name, NULL);
    g_autofree char *change = g_strconcat("renamed from ", old->name, NULL);
    LIBRARY(item) = g_steal_pointer(&LIBRARY(old));
    tell(sync, "library", change, item);
    return spoor_library_rename_path(sync->items.library, target, item->name, error);
}

/* The side that has not renamed it may have edited it, so it goes on as one item under its new name. */
static bool follow_rename(Sync *sync, SpoorItem *old, SpoorItem *item, GError **error)
{
    AGREED(item) = g_strdup(AGREED(old));
    if (LIBRARY(old) != NULL)
        return rename_in_library(sync, old, item, error);
    FOLDER(item) = g_strdup(FOLDER(old));
    item->former_file = old->file;
    item->path = g_steal_pointer(&old->path);
    spoor_text_set(&item->path->name, item->name);
    return true;
}

/* Paths */

static bool store_path(Sync *sync, const SpoorItem *item, GError **error)
{
    SpoorLibrary *library = sync->items.library;
    g_autofree char *target = g_strconcat(item->package, "/", item->name, NULL);
    g_autoptr(SpoorPath) old = LIBRARY(item) != NULL ? spoor_library_path(library, target, NULL) : NULL;
    item->path->foreign = true;
    if (old != NULL)
        spoor_item_inherit(item, old);
    return spoor_library_save_path(library, item->path, true, error);
}

/* One may include another, so it goes round until no more will go. What is still needed stays, as a conflict.
 */
static void delete_paths(Sync *sync, GPtrArray *doomed)
{
    for (bool is_last = false; doomed->len > 0;) {
        guint before = doomed->len;
        for (guint i = doomed->len; i-- > 0;) {
            SpoorItem *item = doomed->pdata[i];
            g_autofree char *target = g_strconcat(item->package, "/", item->name, NULL);
            g_autoptr(GError) refusal = NULL;
            if (spoor_library_remove_path(sync->items.library, target, &refusal)) {
                tell(sync, "library", "deleted", item);
            } else if (is_last) {
                g_hash_table_add(sync->held, item);
                tell(sync, "conflict", "deleted in the folder, needed in the library", item);
                g_ptr_array_add(sync->warnings, g_strdup(refusal->message));
            } else {
                continue;
            }
            g_ptr_array_remove_index_fast(doomed, i);
        }
        is_last = doomed->len == before;
    }
}

/* Deciding */

static SpoorKeep keep_for(const Sync *sync, const SpoorItem *item)
{
    char **names = sync->options->names;
    bool is_named = names == NULL || *names == NULL;
    for (; !is_named && *names != NULL; names++)
        is_named = spoor_path_name_fits(*names, item->package, item->name);
    return is_named ? sync->options->keep : SPOOR_KEEP_BOTH;
}

static bool takes_deletion(Sync *sync, const SpoorItem *item)
{
    if (sync->options->mode != SPOOR_SYNC_DELETIONS || FOLDER(item) != NULL || AGREED(item) == NULL)
        return false;
    if (!alike(LIBRARY(item), AGREED(item)))
        spoor_texts_add(sync->warnings,
                        "'%s' was deleted from the folder, but stays, as it was edited in the library",
                        item->name);
    return alike(LIBRARY(item), AGREED(item));
}

/* Whether the library's side is nobody's work, and the folder's does the same job: a name that spoor gave, or
 * a way that `extract` found to the same page. Two libraries seldom agree on those. */
static bool is_spoors_own(const Sync *sync, const SpoorItem *item)
{
    if (LIBRARY(item) == NULL || FOLDER(item) == NULL)
        return false;
    if (item->kind == SPOOR_ITEM_PAGE)
        return g_str_has_prefix(item->name, "page ") &&
               !spoor_library_page_was_renamed(sync->items.library, item->package,
                                               item->name + strlen("page "));
    g_autofree char *target = g_strconcat(item->package, "/", item->name, NULL);
    g_autoptr(SpoorPath) own =
        item->kind == SPOOR_ITEM_PATH ? spoor_library_path(sync->items.library, target, NULL) : NULL;
    return own != NULL && spoor_extracted_may_yield(own, item->path);
}

/* Whether the library is to take the folder's side. */
static bool decide(Sync *sync, SpoorItem *item)
{
    if (alike(LIBRARY(item), FOLDER(item)) || alike(FOLDER(item), AGREED(item)) ||
        g_hash_table_contains(sync->new_names, item))
        return false;
    if (sync->options->mode == SPOOR_SYNC_TAKE_NOTES &&
        (alike(LIBRARY(item), AGREED(item)) || is_spoors_own(sync, item)))
        return true;
    if (sync->options->mode != SPOOR_SYNC_BOTH_WAYS)
        return takes_deletion(sync, item);
    SpoorKeep keep = keep_for(sync, item);
    bool may_be_needed = FOLDER(item) == NULL && item->kind == SPOOR_ITEM_PATH && keep == SPOOR_KEEP_LIBRARY;
    if (may_be_needed && spoor_library_needs_path(sync->items.library, item->package, item->name))
        return false;
    if (alike(LIBRARY(item), AGREED(item)) || spoor_item_merge_paths(item) || keep == SPOOR_KEEP_FOLDER)
        return true;
    if (keep == SPOOR_KEEP_BOTH && is_spoors_own(sync, item))
        return true;
    if (keep == SPOOR_KEEP_BOTH) {
        g_autofree char *change = g_strdup_printf("%s in the library, %s in the folder",
                                                  change_between(AGREED(item), LIBRARY(item)),
                                                  change_between(AGREED(item), FOLDER(item)));
        g_hash_table_add(sync->held, item);
        tell(sync, "conflict", change, item);
    }
    return false;
}

/* Those that are no paths: either the ones that the folder has, or the ones that it lacks. */
static bool update_lines(Sync *sync, const GPtrArray *all, bool in_folder, GError **error)
{
    for (guint i = 0; i < all->len; i++) {
        SpoorItem *item = all->pdata[i];
        if (item->kind == SPOOR_ITEM_PATH || (FOLDER(item) != NULL) != in_folder || !decide(sync, item))
            continue;
        tell(sync, "library", change_between(LIBRARY(item), FOLDER(item)), item);
        if (!spoor_item_store_line(&sync->items, item, error))
            return false;
    }
    return true;
}

static bool update_library(Sync *sync, GError **error)
{
    g_autoptr(GPtrArray) all = spoor_items_list(&sync->items), doomed = g_ptr_array_new();
    if (sync->options->mode == SPOOR_SYNC_BOTH_WAYS) {
        find_renames(sync, all, SPOOR_SIDE_LIBRARY);
        find_renames(sync, all, SPOOR_SIDE_FOLDER);
    }
    /* A rule that was deleted must go before a rename rewrites it, and a page's name before another page
     * takes it. */
    if (!update_lines(sync, all, false, error) || !update_lines(sync, all, true, error))
        return false;
    for (guint i = 0; i < all->len; i++) {
        SpoorItem *renamed = g_hash_table_lookup(sync->new_names, all->pdata[i]);
        if (renamed != NULL && !follow_rename(sync, all->pdata[i], renamed, error))
            return false;
    }
    for (guint i = 0; i < all->len; i++) {
        SpoorItem *item = all->pdata[i];
        if (item->kind != SPOOR_ITEM_PATH || !decide(sync, item))
            continue;
        if (FOLDER(item) == NULL) {
            g_ptr_array_add(doomed, item);
            continue;
        }
        tell(sync, "library", change_between(LIBRARY(item), FOLDER(item)), item);
        if (!store_path(sync, item, error))
            return false;
    }
    delete_paths(sync, doomed);
    return true;
}

static bool update_folder(Sync *sync, GError **error)
{
    g_autoptr(GPtrArray) all = spoor_items_list(&sync->items), changed = g_ptr_array_new();
    for (guint i = 0; i < all->len; i++) {
        SpoorItem *item = all->pdata[i];
        const SpoorItem *old = g_hash_table_lookup(sync->old_names, item);
        bool moves = item->former_file != NULL;
        if (g_hash_table_contains(sync->held, item) || (!moves && alike(LIBRARY(item), FOLDER(item))))
            continue;
        g_ptr_array_add(changed, item);
        g_autofree char *renamed = moves ? g_strconcat("renamed from ", old->name, NULL) : NULL;
        if (!g_hash_table_contains(sync->new_names, item))
            tell(sync, "folder", moves ? renamed : change_between(FOLDER(item), LIBRARY(item)), item);
    }
    g_autofree char *marker = g_build_filename(sync->items.folder, MARKER, NULL);
    return sync->options->is_trial || (spoor_items_write(&sync->items, changed, error) &&
                                       (changed->len == 0 || g_file_test(marker, G_FILE_TEST_EXISTS) ||
                                        spoor_replace_file(marker, MARKER_TEXT, -1, error)));
}

static void remember(Sync *sync)
{
    g_autoptr(GPtrArray) all = spoor_items_list(&sync->items);
    for (guint i = 0; i < all->len; i++) {
        const SpoorItem *item = all->pdata[i];
        bool is_written =
            sync->options->mode == SPOOR_SYNC_BOTH_WAYS && !g_hash_table_contains(sync->held, item);
        bool was_renamed = g_hash_table_contains(sync->old_names, item);
        if (!is_written && !alike(LIBRARY(item), FOLDER(item))) {
            if (was_renamed)
                agree(sync, item, AGREED(item));
        } else if (was_renamed || !alike(LIBRARY(item), AGREED(item))) {
            agree(sync, item, LIBRARY(item));
        }
    }
}

/* They may be the tester's own, or have left the folder before the library began to remember it. */
static void warn_of_strays(Sync *sync)
{
    enum {
        NAMES_SHOWN = 10
    };
    g_autoptr(GPtrArray) all = spoor_items_list(&sync->items);
    g_autoptr(GHashTable) apps = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < all->len; i++)
        if (((SpoorItem *)all->pdata[i])->file != NULL)
            g_hash_table_add(apps, ((SpoorItem *)all->pdata[i])->package);
    g_autoptr(GString) names = g_string_new(NULL);
    int count = 0;
    for (guint i = 0; i < all->len; i++) {
        const SpoorItem *item = all->pdata[i];
        if (FOLDER(item) == NULL && LIBRARY(item) != NULL && g_hash_table_contains(apps, item->package) &&
            count++ < NAMES_SHOWN)
            g_string_append_printf(names, "%s`%s`", count > 1 ? ", " : "", item->name);
    }
    if (count > 0)
        spoor_texts_add(sync->warnings, "the library has %d more than %s does: %s%s", count,
                        sync->items.folder, names->str, count > NAMES_SHOWN ? ", ..." : "");
}

static bool run(Sync *sync, GError **error)
{
    SpoorSyncMode mode = sync->options->mode;
    if (!spoor_items_read_folder(&sync->items, error) || !read_agreed(sync, error) ||
        !spoor_items_read_library(&sync->items, error) || !update_library(sync, error))
        return false;
    if (json_array_size(sync->changes) > 0 && !spoor_items_read_library(&sync->items, error))
        return false;
    remember(sync);
    if (mode == SPOOR_SYNC_DELETIONS)
        warn_of_strays(sync);
    if (mode == SPOOR_SYNC_BOTH_WAYS || mode == SPOOR_SYNC_DELETIONS)
        spoor_library_list_loose_ends(sync->items.library, sync->warnings);
    spoor_library_title_change(sync->items.library, "sync");
    /* The library has taken every change by now, so a file is touched only if that went well. */
    return mode != SPOOR_SYNC_BOTH_WAYS ||
           (spoor_library_is_well(sync->items.library, error) && update_folder(sync, error));
}

/* Past links, also where the folder is yet to be made. */
static char *locate(const char *folder)
{
    char *real = realpath(folder, NULL);
    g_autofree char *absolute = g_canonicalize_filename(folder, NULL);
    if (real != NULL || strcmp(absolute, "/") == 0)
        return real != NULL ? real : g_strdup("/");
    g_autofree char *parent = g_path_get_dirname(absolute), *name = g_path_get_basename(absolute);
    g_autofree char *above = locate(parent);
    return g_build_filename(above, name, NULL);
}

static unsigned kinds_of(SpoorSyncMode mode)
{
    const unsigned all = (1U << SPOOR_ITEM_KINDS) - 1, notes = 1U << SPOOR_ITEM_MARK | 1U << SPOOR_ITEM_PAGE;
    if (mode == SPOOR_SYNC_TAKE_NOTES)
        return notes;
    return mode == SPOOR_SYNC_BOTH_WAYS ? all : all & ~notes;
}

json_t *spoor_sync(SpoorLibrary *library, const char *folder, const SpoorSyncOptions *options,
                   GPtrArray *warnings, GError **error)
{
    g_auto(Sync) sync = {
        .items = {.library = library,
                  .folder = folder,
                  .package = options->package,
                  .kinds = kinds_of(options->mode),
                  .secrets = options->secrets},
        .options = options,
        .place = locate(folder),
        .held = g_hash_table_new(NULL, NULL),
        .new_names = g_hash_table_new(NULL, NULL),
        .old_names = g_hash_table_new(NULL, NULL),
        .warnings = warnings,
        .changes = json_array(),
    };
    spoor_library_begin(library);
    bool done = run(&sync, error);
    bool kept = spoor_library_finish(library, done && !options->is_trial, error);
    return kept || (done && options->is_trial) ? json_incref(sync.changes) : NULL;
}

bool spoor_sync_take_notes(SpoorLibrary *library, const char *folder, GError **error)
{
    g_autoptr(SpoorSecrets) secrets = spoor_secrets_new();
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    json_auto_t *changes =
        spoor_sync(library, folder, &(SpoorSyncOptions){.mode = SPOOR_SYNC_TAKE_NOTES, .secrets = secrets},
                   warnings, error);
    return changes != NULL;
}
