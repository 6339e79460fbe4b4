/* First the library takes what changed in the folder, and then the folder takes all that still differs. So
 * what follows from a change, such as the includes of a renamed path, is written in the same go. */
#include "exchange/sync.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/file.h"
#include "base/text.h"
#include "exchange/items.h"
#include "library/shared.h"
#include "path/event_text.h"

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
    bool is_lost = g_tree_nnodes(sync->items.all) == 0 && !g_file_test(marker, G_FILE_TEST_EXISTS);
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

static char *steps_text(const SpoorPath *path)
{
    g_autoptr(GPtrArray) no_tags = g_ptr_array_new();
    SpoorPath bare = *path;
    bare.tags = no_tags;
    bare.note = NULL;
    return spoor_item_path_text(&bare);
}

/* Puts the library's changes into `item->path`, if steps, note and tags can each be taken from one side. */
static bool merge_paths(SpoorItem *item)
{
    if (item->path == NULL || LIBRARY(item) == NULL)
        return false;
    g_autoptr(SpoorPath) here = spoor_path_parse(LIBRARY(item), "", NULL);
    g_autoptr(SpoorPath) agreed = AGREED(item) != NULL ? spoor_path_parse(AGREED(item), "", NULL)
                                                       : spoor_path_new(item->package, SPOOR_RESET_NONE);
    SpoorPath *there = item->path;
    if (here == NULL || agreed == NULL)
        return false;
    g_autofree char *ours = steps_text(here), *theirs = steps_text(there), *old = steps_text(agreed);
    bool keeps_our_note = alike(there->note, agreed->note);
    if (!(alike(ours, theirs) || alike(ours, old) || alike(theirs, old)) ||
        !(keeps_our_note || alike(here->note, there->note) || alike(here->note, agreed->note)))
        return false;
    SpoorPath *merged = spoor_path_copy(alike(theirs, old) ? here : there);
    spoor_text_set(&merged->name, item->name);
    spoor_text_set(&merged->note, keeps_our_note ? here->note : there->note);
    g_ptr_array_set_size(merged->tags, 0);
    const SpoorPath *sides[] = {there, here};
    for (int side = 0; side < 2; side++) {
        for (guint i = 0; i < sides[side]->tags->len; i++) {
            const char *tag = sides[side]->tags->pdata[i];
            if (spoor_path_find_tag(agreed, tag) < 0 || spoor_path_find_tag(sides[!side], tag) >= 0)
                spoor_path_add_tag(merged, tag);
        }
    }
    spoor_path_free(item->path);
    item->path = merged;
    return true;
}

static char *step_text(const SpoorPath *path, guint position)
{
    const SpoorEvent *event = path->events->pdata[position];
    g_autofree char *line = spoor_event_format(event),
                    *hints = spoor_hints_format_briefly(event, path->package, false);
    return g_strjoin("\n", line, hints, NULL);
}

/* Of the steps that read as they did, the library keeps all that it knew, such as their screens. */
static void keep_hints(SpoorPath *path, SpoorPath *old)
{
    g_autoptr(GHashTable) by_text =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_queue_free);
    for (guint i = 0; i < old->events->len; i++) {
        g_autofree char *text = step_text(old, i);
        if (!g_hash_table_contains(by_text, text))
            g_hash_table_insert(by_text, g_strdup(text), g_queue_new());
        g_queue_push_tail(g_hash_table_lookup(by_text, text), old->events->pdata[i]);
    }
    for (guint i = 0; i < path->events->len; i++) {
        g_autofree char *text = step_text(path, i);
        GQueue *twins = g_hash_table_lookup(by_text, text);
        SpoorEvent *event = path->events->pdata[i], *twin = twins != NULL ? g_queue_pop_head(twins) : NULL;
        if (twin == NULL || event->hints.after.digest != 0)
            continue;
        SpoorHints brief = event->hints;
        event->hints = twin->hints;
        twin->hints = brief;
        event->hints.delay_ms = brief.delay_ms != 0 ? brief.delay_ms : event->hints.delay_ms;
    }
}

static bool store_path(Sync *sync, const SpoorItem *item, GError **error)
{
    SpoorLibrary *library = sync->items.library;
    g_autofree char *target = g_strconcat(item->package, "/", item->name, NULL);
    g_autoptr(SpoorPath) old = LIBRARY(item) != NULL ? spoor_library_path(library, target, NULL) : NULL;
    item->path->foreign = true;
    if (old != NULL) {
        g_autofree char *old_steps = steps_text(old), *steps = steps_text(item->path);
        item->path->foreign = old->foreign || !alike(old_steps, steps);
        item->path->import_key = g_steal_pointer(&old->import_key);
        keep_hints(item->path, old);
    }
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

/* Whether the library is to take the folder's side. */
static bool decide(Sync *sync, SpoorItem *item)
{
    if (alike(LIBRARY(item), FOLDER(item)) || alike(FOLDER(item), AGREED(item)) ||
        g_hash_table_contains(sync->new_names, item))
        return false;
    if (sync->options->mode != SPOOR_SYNC_BOTH_WAYS)
        return takes_deletion(sync, item);
    SpoorKeep keep = keep_for(sync, item);
    bool may_be_needed = FOLDER(item) == NULL && item->kind == SPOOR_ITEM_PATH && keep == SPOOR_KEEP_LIBRARY;
    if (may_be_needed && spoor_library_needs_path(sync->items.library, item->package, item->name))
        return false;
    if (alike(LIBRARY(item), AGREED(item)) || merge_paths(item) || keep == SPOOR_KEEP_FOLDER)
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
    if (mode != SPOOR_SYNC_REMEMBER)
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

json_t *spoor_sync(SpoorLibrary *library, const char *folder, const SpoorSyncOptions *options,
                   GPtrArray *warnings, GError **error)
{
    unsigned kinds = 1U << SPOOR_ITEM_PATH | 1U << SPOOR_ITEM_ORDER;
    if (options->mode == SPOOR_SYNC_BOTH_WAYS)
        kinds |= 1U << SPOOR_ITEM_MARK | 1U << SPOOR_ITEM_PAGE;
    g_auto(Sync) sync = {
        .items = {.library = library,
                  .folder = folder,
                  .package = options->package,
                  .kinds = kinds,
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

bool spoor_sync_page_names(SpoorLibrary *library, const char *folder, GError **error)
{
    g_autoptr(SpoorSecrets) secrets = spoor_secrets_new();
    g_auto(SpoorItems) items = {
        .library = library, .folder = folder, .kinds = 1U << SPOOR_ITEM_PAGE, .secrets = secrets};
    if (!spoor_items_read_folder(&items, error))
        return false;
    spoor_library_begin(library);
    bool done = spoor_items_read_pages(&items, error);
    g_autoptr(GPtrArray) all = spoor_items_list(&items);
    for (guint i = 0; i < all->len && done; i++)
        if (LIBRARY((SpoorItem *)all->pdata[i]) == NULL)
            done = spoor_item_store_line(&items, all->pdata[i], error);
    return spoor_library_finish(library, done, error);
}
