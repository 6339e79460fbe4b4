#include "graph/page.h"

#include <string.h>

#include "base/hash.h"
#include "graph/naming.h"
#include "screen/identity.h"
#include "screen/title.h"
#include "screen/widget.h"

enum {
    MAX_EXAMPLES = 12,
    MAX_PAGES_IN_ACTIVITY = 400,
    MAX_TWINS = 5, /* pages that the rows of a list open, and that differ in nothing but their text */
    MAX_PLACED = 20000,
};

/* A screen that is less like every example of its page becomes one. */
static const double NEAR = 0.8;
static const double FAR = 0.2; /* one that is less like its page has left it, even by a scroll or by typing */

typedef struct {
    SpoorPage page;
    GPtrArray *looks; /* of its examples */
    bool bears_title; /* it was named after its title in this run, and that may yet prove to be data */
} Entry;

struct SpoorPages {
    GPtrArray *entries;
    GHashTable *by_key;
    GHashTable *placed;   /* a screen's digest to its Entry */
    GHashTable *owners;   /* a mark to the first Entry that had it */
    GHashTable *common;   /* the marks that a second Entry has too */
    GHashTable *doors;    /* a set of door_key() */
    GHashTable *reserved; /* a folded name to its activity */
    GQueue untaken;       /* each example, and then its Entry */
};

static void entry_free(void *data)
{
    Entry *entry = data;
    g_free(entry->page.name);
    g_free(entry->page.activity);
    g_free(entry->page.hasty_name);
    g_ptr_array_unref(entry->looks);
    g_free(entry);
}

SpoorPages *spoor_pages_new(void)
{
    SpoorPages *pages = g_new(SpoorPages, 1);
    *pages = (SpoorPages){
        .entries = g_ptr_array_new_with_free_func(entry_free),
        .by_key = g_hash_table_new(g_int64_hash, g_int64_equal),
        .placed = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL),
        .owners = g_hash_table_new(g_int64_hash, g_int64_equal),
        .common = g_hash_table_new(g_int64_hash, g_int64_equal),
        .reserved = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
        .doors = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL),
    };
    return pages;
}

void spoor_pages_free(SpoorPages *pages)
{
    const SpoorPage *page = NULL;
    while (!g_queue_is_empty(&pages->untaken))
        spoor_screen_unref(spoor_pages_take_example(pages, &page));
    g_hash_table_unref(pages->by_key);
    g_hash_table_unref(pages->placed);
    g_hash_table_unref(pages->owners);
    g_hash_table_unref(pages->common);
    g_hash_table_unref(pages->doors);
    g_hash_table_unref(pages->reserved);
    g_ptr_array_unref(pages->entries);
    g_free(pages);
}

SpoorScreen *spoor_pages_take_example(SpoorPages *pages, const SpoorPage **page)
{
    SpoorScreen *example = g_queue_pop_head(&pages->untaken);
    *page = g_queue_pop_head(&pages->untaken);
    return example;
}

const SpoorPage *spoor_pages_get(const SpoorPages *pages, guint64 key)
{
    return g_hash_table_lookup(pages->by_key, &key);
}

char *spoor_page_fold_name(const char *name)
{
    g_autoptr(GString) plain = g_string_new(name);
    g_string_replace(plain, "›", ">", 0);
    return g_utf8_casefold(plain->str, -1);
}

const SpoorPage *spoor_pages_find(const SpoorPages *pages, const char *name)
{
    g_autofree char *wanted = spoor_page_fold_name(name);
    for (guint i = 0; i < pages->entries->len; i++) {
        const SpoorPage *page = pages->entries->pdata[i];
        g_autofree char *plain = spoor_page_fold_name(page->name);
        if (strcmp(plain, wanted) == 0)
            return page;
    }
    return NULL;
}

void spoor_pages_rename(SpoorPages *pages, guint64 key, const char *name)
{
    Entry *entry = g_hash_table_lookup(pages->by_key, &key);
    if (entry == NULL)
        return;
    g_free(entry->page.name);
    entry->page.name = g_strdup(name);
    g_clear_pointer(&entry->page.hasty_name, g_free);
    entry->bears_title = false;
}

void spoor_pages_reserve_name(SpoorPages *pages, const char *name, const char *activity)
{
    g_hash_table_insert(pages->reserved, spoor_page_fold_name(name), g_strdup(activity));
}

static guint64 passing_key(const char *activity)
{
    return spoor_hash_text(spoor_hash_text(SPOOR_HASH_SEED, activity), "passing");
}

bool spoor_page_is_passing(guint64 key, const char *activity)
{
    return key == passing_key(activity);
}

static guint64 door_key(guint64 from, const char *label, guint64 to)
{
    return spoor_hash_number(spoor_hash_wording(spoor_hash_number(SPOOR_HASH_SEED, from), label), to);
}

void spoor_pages_add_door(SpoorPages *pages, guint64 from, const char *label, guint64 to)
{
    if (*label != '\0' && from != to && g_hash_table_size(pages->doors) < MAX_PLACED)
        g_hash_table_add(pages->doors, g_memdup2(&(guint64){door_key(from, label, to)}, sizeof(guint64)));
}

static Entry *add_entry(SpoorPages *pages, guint64 key, const char *name, const char *activity)
{
    Entry *entry = g_new(Entry, 1);
    *entry = (Entry){.page = {.key = key, .name = g_strdup(name), .activity = g_strdup(activity)},
                     .looks = g_ptr_array_new_with_free_func((GDestroyNotify)spoor_look_free)};
    g_ptr_array_add(pages->entries, entry);
    g_hash_table_insert(pages->by_key, &entry->page.key, entry);
    return entry;
}

static void note_marks(SpoorPages *pages, Entry *entry, const GArray *marks)
{
    for (guint i = 0; i < marks->len; i++) {
        guint64 *mark = &g_array_index(marks, guint64, i);
        const Entry *owner = g_hash_table_lookup(pages->owners, mark);
        if (owner == NULL)
            g_hash_table_insert(pages->owners, mark, entry);
        else if (owner != entry && strcmp(owner->page.activity, entry->page.activity) == 0)
            g_hash_table_add(pages->common, mark);
    }
}

/* Takes `look`. */
static void add_look(SpoorPages *pages, Entry *entry, SpoorLook *look)
{
    g_ptr_array_add(entry->looks, look);
    note_marks(pages, entry, look->frame);
    note_marks(pages, entry, look->body);
}

static void note_placed(SpoorPages *pages, const SpoorScreen *screen, Entry *entry)
{
    if (g_hash_table_size(pages->placed) == MAX_PLACED)
        g_hash_table_remove_all(pages->placed);
    g_hash_table_insert(pages->placed, g_memdup2(&screen->digest, sizeof screen->digest), entry);
}

void spoor_pages_restore(SpoorPages *pages, guint64 key, const char *name, const SpoorScreen *example)
{
    Entry *entry = g_hash_table_lookup(pages->by_key, &key);
    if (entry == NULL)
        entry = add_entry(pages, key, name, example->activity);
    add_look(pages, entry, spoor_look_new(example));
    note_placed(pages, example, entry);
}

/* A box that was ticked is still there, unlike a drawer's row. A label may turn into a field. */
static bool edits_in_place(const SpoorScreen *screen, const SpoorScreen *before, const SpoorWidget *tapped)
{
    if (tapped == NULL || before->count == 0 || screen->count == 0 ||
        spoor_screen_is_popup(before) != spoor_screen_is_popup(screen))
        return false;
    if (spoor_widget_is_editable(tapped))
        return screen->widgets->bounds.bottom < before->widgets->bounds.bottom;
    const SpoorWidget *there = spoor_screen_receiver_at(screen, spoor_rect_centre(tapped->bounds));
    if (tapped->flags & SPOOR_WIDGET_CHECKABLE)
        return spoor_rect_equal(before->widgets->bounds, screen->widgets->bounds) &&
               strstr(tapped->class_name, "Radio") == NULL && there != NULL &&
               strcmp(there->class_name, tapped->class_name) == 0;
    return tapped == spoor_screen_title(before) && there != NULL && spoor_widget_is_editable(there) &&
           strcmp(there->text, tapped->text) == 0;
}

static SpoorArrival arrival_of(SpoorPages *pages, const SpoorScreen *screen, SpoorScreen *before,
                               const SpoorEvent *event)
{
    if (before == NULL || event == NULL || event->verb == SPOOR_VERB_LAUNCH)
        return (SpoorArrival){.starts = true};
    SpoorArrival arrival = {.from = g_hash_table_lookup(pages->placed, &before->digest),
                            .leaves_popup = spoor_screen_is_popup(before)};
    arrival.starts = arrival.from != NULL && spoor_page_is_passing(arrival.from->key, arrival.from->activity);
    SpoorGesture gesture = spoor_event_gesture(event);
    arrival.held = gesture == SPOOR_GESTURE_LONG_TAP;
    if (spoor_event_is_tap(event) && !spoor_selector_is_empty(&event->selector) &&
        strcmp(before->package, screen->package) == 0)
        arrival.tapped = spoor_locate(before, &event->selector, &event->hints.widget).widget;
    const SpoorWidget *title = spoor_screen_title(screen), *old_title = spoor_screen_title(before);
    arrival.hands_title = title != NULL && arrival.tapped != NULL &&
                          strstr(spoor_widget_label(arrival.tapped), title->text) != NULL;
    arrival.keeps_title = title != NULL && old_title != NULL && strcmp(title->text, old_title->text) == 0;
    arrival.stays = arrival.from != NULL && strcmp(before->activity, screen->activity) == 0 &&
                    !arrival.starts &&
                    (gesture == SPOOR_GESTURE_TYPE || gesture == SPOOR_GESTURE_SCROLL_DOWN ||
                     gesture == SPOOR_GESTURE_SCROLL_UP || event->verb == SPOOR_VERB_ROTATE ||
                     edits_in_place(screen, before, arrival.tapped));
    return arrival;
}

/* What the library calls the widget of a link. */
static const char *door_label(const SpoorEvent *event)
{
    const SpoorFingerprint *widget = &event->hints.widget;
    if (widget->label != NULL && *widget->label != '\0')
        return widget->label;
    return widget->id != NULL ? widget->id : "";
}

typedef struct {
    Entry *entry; /* nullable */
    double similarity;
    bool is_one_of_many; /* there is no entry, and the next page is to stand for all further twins */
} Match;

static void improve(Match *match, Entry *entry, double similarity)
{
    if (match->entry == NULL || similarity > match->similarity)
        *match = (Match){.entry = entry, .similarity = similarity};
}

static bool is_twin(const SpoorLook *a, const SpoorLook *b)
{
    return a->ids->len == b->ids->len && a->frame->len == b->frame->len && a->body->len == b->body->len &&
           spoor_hash_set(0, a->ids) == spoor_hash_set(0, b->ids) &&
           spoor_hash_set(0, a->frame) == spoor_hash_set(0, b->frame);
}

/* Whether all that `look` shows is on a page other than `entry` too, as a bar is. */
static bool shows_only_bars(const SpoorPages *pages, const SpoorLook *look, const Entry *entry)
{
    for (guint i = 0; i < pages->entries->len; i++) {
        const Entry *other = pages->entries->pdata[i];
        const SpoorLook *example = other->looks->pdata[0];
        if (other != entry && spoor_look_lies_within(look, example) && !spoor_look_lies_within(example, look))
            return true;
    }
    return false;
}

/* The same widget leads to the same page, and a title that only has another name in it is the same title. */
static bool differs_by_data(const SpoorPages *pages, const Entry *entry, const SpoorLook *look,
                            const SpoorArrival *arrival, const char *door)
{
    const SpoorLook *first = entry->looks->pdata[0];
    SpoorLikeness likeness = spoor_look_likeness(look, first);
    if (likeness == SPOOR_LIKENESS_NONE || &entry->page == arrival->from)
        return false;
    if (arrival->from != NULL &&
        g_hash_table_contains(pages->doors, &(guint64){door_key(arrival->from->key, door, entry->page.key)}))
        return true;
    if (likeness != SPOOR_LIKENESS_LABELS || look->title == 0 || first->title == 0)
        return false;
    g_autofree char *words = spoor_titles_common_words(look->heading, first->heading);
    /* A menu's rows hand on titles such as "Edit name" and "Edit address". */
    bool is_template = words != NULL && !arrival->hands_title;
    return (is_template && !spoor_look_is_bare(look)) ||
           (look->frame->len + look->body->len > 1 && !shows_only_bars(pages, look, entry));
}

static Match find_match(const SpoorPages *pages, const char *activity, const SpoorLook *look,
                        const SpoorArrival *arrival, const char *door)
{
    Match same = {0}, nearest = {0}, origin = {0}, twin = {0};
    int count = 0, twins = 0;
    /* Each row's dialog has the same buttons, so those are no sign of a bar that all pages have. */
    GHashTable *common = look->popup && arrival->hands_title ? NULL : pages->common;
    bool by_row = arrival->tapped != NULL && spoor_widget_is_in_list(arrival->tapped);
    for (guint i = 0; i < pages->entries->len; i++) {
        Entry *entry = pages->entries->pdata[i];
        if (strcmp(entry->page.activity, activity) != 0 || spoor_page_is_passing(entry->page.key, activity))
            continue;
        bool is_origin = &entry->page == arrival->from;
        count++;
        for (guint j = 0; j < entry->looks->len; j++) {
            const SpoorLook *example = entry->looks->pdata[j];
            double similarity = spoor_look_similarity(look, example);
            /* It would fit every page of an app that has one title over all. */
            if (j == 0 && entry->looks->len > 1 && example->title != 0 && spoor_look_is_bare(example) &&
                !spoor_look_is_bare(look))
                continue;
            improve(&nearest, entry, similarity);
            if (is_origin)
                improve(&origin, entry, similarity);
            if (spoor_look_is_same_page(look, example, common, is_origin) ||
                (j == 0 && differs_by_data(pages, entry, look, arrival, door)))
                improve(&same, entry, similarity);
        }
        if (by_row && !is_origin && is_twin(look, entry->looks->pdata[0]) && ++twins > MAX_TWINS)
            improve(&twin, entry, 1);
    }
    if (arrival->stays && same.similarity < NEAR && origin.entry != NULL &&
        (origin.similarity > FAR || look->title == 0))
        return origin;
    if (same.entry != NULL)
        return same;
    twin.is_one_of_many = twins == MAX_TWINS;
    return count >= MAX_PAGES_IN_ACTIVITY ? nearest : twin;
}

/* The first of `names` that no page has, or else the first with a number. Caller frees. */
static char *free_name(const SpoorPages *pages, char *const *names, const char *activity)
{
    for (char *const *name = names; *name != NULL; name++) {
        g_autofree char *folded = spoor_page_fold_name(*name);
        const char *holder = g_hash_table_lookup(pages->reserved, folded);
        if (spoor_pages_find(pages, *name) == NULL && (holder == NULL || strcmp(holder, activity) == 0))
            return g_strdup(*name);
    }
    for (int number = 2;; number++) {
        g_autofree char *name = g_strdup_printf("%s %d", names[0], number);
        if (spoor_pages_find(pages, name) == NULL)
            return g_steal_pointer(&name);
    }
}

/* The key comes from the page's first look, so that two libraries mostly agree on it. */
static guint64 free_key(const SpoorPages *pages, const char *activity, const SpoorLook *look)
{
    guint64 key = spoor_hash_text(SPOOR_HASH_SEED, activity);
    key = spoor_hash_set(spoor_hash_number(spoor_hash_number(key, look->title), look->tab), look->frame);
    if (look->title == 0 || spoor_pages_get(pages, key) != NULL)
        key = spoor_hash_set(key, look->body);
    while (key <= 1 || spoor_pages_get(pages, key) != NULL)
        key = spoor_hash_number(key, 1);
    return key;
}

static Entry *add_page(SpoorPages *pages, const SpoorScreen *screen, const SpoorLook *look,
                       const SpoorArrival *arrival, bool is_one_of_many)
{
    g_auto(GStrv) names = spoor_page_names(screen, look, arrival, is_one_of_many ? "" : NULL);
    g_autofree char *name = free_name(pages, names, screen->activity);
    guint64 key = look->is_passing ? passing_key(screen->activity) : free_key(pages, screen->activity, look);
    Entry *entry = add_entry(pages, key, name, screen->activity);
    entry->bears_title = look->title != 0 && look->tab == 0 && g_str_has_suffix(name, look->heading);
    return entry;
}

/* A page that was named after its title has turned up under another. */
static void rename_if_data(SpoorPages *pages, Entry *entry, const SpoorScreen *screen, const SpoorLook *look,
                           const SpoorArrival *arrival)
{
    const SpoorLook *first = entry->looks->pdata[0];
    if (!entry->bears_title || look->title == 0 || look->title == first->title || arrival->tapped == NULL ||
        arrival->from == &entry->page || look->heading_top != first->heading_top)
        return;
    /* A choice in a dialog may retitle the page below it. */
    g_autofree char *words = spoor_titles_common_words(first->heading, look->heading);
    if (arrival->leaves_popup || (words == NULL && !arrival->hands_title))
        return;
    g_auto(GStrv) names = spoor_page_names(screen, look, arrival, first->heading);
    char *name = free_name(pages, names, screen->activity);
    entry->page.hasty_name = entry->page.name;
    entry->page.name = name;
    entry->bears_title = false;
}

static Entry *place(SpoorPages *pages, SpoorScreen *screen, SpoorScreen *before, const SpoorEvent *event)
{
    SpoorArrival arrival = arrival_of(pages, screen, before, event);
    SpoorLook *look = spoor_look_new(screen);
    Match match = {0};
    /* A notice may cover the title, or a list of choices unfold. A widget that names the title leads
     * elsewhere. */
    if (arrival.from != NULL && !arrival.starts && !arrival.stays && !arrival.hands_title &&
        strcmp(before->activity, screen->activity) == 0) {
        SpoorLook *old = spoor_look_new(before);
        arrival.stays = spoor_look_is_nearly(look, old);
        spoor_look_free(old);
    }
    if (!look->is_passing || arrival.stays)
        match = find_match(pages, screen->activity, look, &arrival,
                           arrival.tapped != NULL ? door_label(event) : "");
    /* A web page shows its bars before all else. */
    look->is_passing |= match.entry == NULL && look->title == 0 && look->tab == 0 && !look->popup &&
                        look->ids->len + look->body->len == 0 && look->frame->len > 1 &&
                        shows_only_bars(pages, look, NULL);
    if (look->is_passing && match.entry == NULL)
        match = (Match){g_hash_table_lookup(pages->by_key, &(guint64){passing_key(screen->activity)}), 0};
    Entry *entry =
        match.entry != NULL ? match.entry : add_page(pages, screen, look, &arrival, match.is_one_of_many);
    if (match.entry != NULL)
        rename_if_data(pages, entry, screen, look, &arrival);
    note_placed(pages, screen, entry);
    if (entry->looks->len == 0 || (match.similarity < NEAR && entry->looks->len < MAX_EXAMPLES &&
                                   !look->is_passing && (look->title == 0 || !spoor_look_is_bare(look)))) {
        add_look(pages, entry, look);
        g_queue_push_tail(&pages->untaken, spoor_screen_ref(screen));
        g_queue_push_tail(&pages->untaken, entry);
    } else {
        spoor_look_free(look);
    }
    return entry;
}

const SpoorPage *spoor_pages_place(SpoorPages *pages, SpoorScreen *screen, SpoorScreen *before,
                                   const SpoorEvent *event)
{
    Entry *entry = g_hash_table_lookup(pages->placed, &screen->digest);
    if (entry == NULL)
        entry = place(pages, screen, before, event);
    const SpoorPage *from = before != NULL ? g_hash_table_lookup(pages->placed, &before->digest) : NULL;
    if (from != NULL && event != NULL && event->verb == SPOOR_VERB_TAP)
        spoor_pages_add_door(pages, from->key, door_label(event), entry->page.key);
    return &entry->page;
}
