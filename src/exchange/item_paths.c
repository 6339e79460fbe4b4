/* Making one path of the library's side and the folder's. */
#include "base/text.h"
#include "exchange/items.h"
#include "path/event_text.h"

static bool alike(const char *a, const char *b)
{
    return g_strcmp0(a, b) == 0;
}

static char *steps_text(const SpoorPath *path)
{
    g_autoptr(GPtrArray) no_tags = g_ptr_array_new();
    SpoorPath bare = *path;
    bare.tags = no_tags;
    bare.note = NULL;
    return spoor_item_path_text(&bare);
}

bool spoor_item_merge_paths(SpoorItem *item)
{
    if (item->path == NULL || item->text[SPOOR_SIDE_LIBRARY] == NULL)
        return false;
    g_autoptr(SpoorPath) here = spoor_path_parse(item->text[SPOOR_SIDE_LIBRARY], "", NULL);
    g_autoptr(SpoorPath) agreed = item->text[SPOOR_SIDE_AGREED] != NULL
                                      ? spoor_path_parse(item->text[SPOOR_SIDE_AGREED], "", NULL)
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

void spoor_item_inherit(const SpoorItem *item, SpoorPath *old)
{
    g_autofree char *old_steps = steps_text(old), *steps = steps_text(item->path);
    item->path->foreign = old->foreign || !alike(old_steps, steps);
    item->path->import_key = g_steal_pointer(&old->import_key);
    keep_hints(item->path, old);
}
