#include "graph/page.h"

#include <string.h>

#include "base/hash.h"
#include "base/text.h"
#include "graph/look.h"
#include "screen/activity.h"
#include "screen/identity.h"
#include "screen/title.h"
#include "screen/widget.h"

enum {
    MAX_EXAMPLES = 12,
    MAX_PAGES_IN_ACTIVITY = 400,
    MAX_TWINS = 6, /* pages that the rows of a list open, and that differ in nothing but their text */
    MAX_PLACED = 20000,
    MAX_NAME_CHARS = 32,
};

/* A screen that is less like every example of its page becomes one. */
static const double NEAR = 0.8;
static const double FAR = 0.2; /* one that is less like its page has left it, even by a scroll or by typing */

typedef struct {
    SpoorPage page;
    GPtrArray *looks; /* of its examples */
} Entry;

struct SpoorPages {
    GPtrArray *entries;
    GHashTable *by_key;
    GHashTable *placed; /* a screen's digest to its Entry */
    GHashTable *owners; /* a mark to the first Entry that had it */
    GHashTable *common; /* the marks that a second Entry has too */
    GQueue untaken;     /* each example, and then its Entry */
};

static void entry_free(void *data)
{
    Entry *entry = data;
    g_free(entry->page.name);
    g_free(entry->page.activity);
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
    SpoorPage *page = g_hash_table_lookup(pages->by_key, &key);
    if (page != NULL) {
        g_free(page->name);
        page->name = g_strdup(name);
    }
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

/* How a screen was come to. */
typedef struct {
    Entry *from;               /* nullable */
    const SpoorWidget *tapped; /* on the screen before; nullable */
    bool stays;                /* by an event that does not leave a page */
    bool held;                 /* by a long press */
    bool hands_title;          /* the widget that was tapped holds the new screen's title */
} Arrival;

static Arrival arrival_of(SpoorPages *pages, const SpoorScreen *screen, SpoorScreen *before,
                          const SpoorEvent *event)
{
    if (before == NULL || event == NULL || event->verb == SPOOR_VERB_LAUNCH)
        return (Arrival){0};
    Arrival arrival = {.from = g_hash_table_lookup(pages->placed, &before->digest)};
    SpoorGesture gesture = spoor_event_gesture(event);
    arrival.held = gesture == SPOOR_GESTURE_LONG_TAP;
    if (spoor_event_is_tap(event) && !spoor_selector_is_empty(&event->selector))
        arrival.tapped = spoor_locate(before, &event->selector, &event->hints.widget).widget;
    const SpoorWidget *title = spoor_screen_title(screen);
    arrival.hands_title = title != NULL && arrival.tapped != NULL &&
                          strstr(spoor_widget_label(arrival.tapped), title->text) != NULL;
    bool edits = arrival.tapped != NULL && (arrival.tapped->flags & SPOOR_WIDGET_CHECKABLE) &&
                 before->count > 0 && screen->count > 0 &&
                 spoor_rect_equal(before->widgets->bounds, screen->widgets->bounds) &&
                 strstr(arrival.tapped->class_name, "Radio") == NULL;
    bool focuses = arrival.tapped != NULL && spoor_widget_is_editable(arrival.tapped) &&
                   spoor_screen_is_popup(before) == spoor_screen_is_popup(screen) && screen->count > 0 &&
                   screen->widgets->bounds.bottom < before->widgets->bounds.bottom;
    arrival.stays =
        arrival.from != NULL && strcmp(before->activity, screen->activity) == 0 &&
        (edits || focuses || gesture == SPOOR_GESTURE_TYPE || gesture == SPOOR_GESTURE_SCROLL_DOWN ||
         gesture == SPOOR_GESTURE_SCROLL_UP || event->verb == SPOOR_VERB_ROTATE);
    return arrival;
}

typedef struct {
    Entry *entry; /* nullable */
    double similarity;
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

static Match find_match(const SpoorPages *pages, const char *activity, const SpoorLook *look,
                        const Arrival *arrival)
{
    Match same = {0}, nearest = {0}, origin = {0}, twin = {0};
    int count = 0, twins = 0;
    /* Each row's dialog has the same buttons, so those are no sign of a bar that all pages have. */
    GHashTable *common = look->popup && arrival->hands_title ? NULL : pages->common;
    bool by_row = arrival->tapped != NULL && spoor_widget_is_in_list(arrival->tapped);
    for (guint i = 0; i < pages->entries->len; i++) {
        Entry *entry = pages->entries->pdata[i];
        if (strcmp(entry->page.activity, activity) != 0)
            continue;
        count++;
        for (guint j = 0; j < entry->looks->len; j++) {
            const SpoorLook *example = entry->looks->pdata[j];
            double similarity = spoor_look_similarity(look, example);
            improve(&nearest, entry, similarity);
            if (entry == arrival->from)
                improve(&origin, entry, similarity);
            if (spoor_look_is_same_page(look, example, common, entry == arrival->from))
                improve(&same, entry, similarity);
        }
        if (by_row && entry != arrival->from && is_twin(look, entry->looks->pdata[0]) && ++twins >= MAX_TWINS)
            improve(&twin, entry, 1);
    }
    if (arrival->stays && same.similarity < NEAR && origin.entry != NULL &&
        (origin.similarity > FAR || look->title == 0))
        return origin;
    if (same.entry != NULL)
        return same;
    return count >= MAX_PAGES_IN_ACTIVITY ? nearest : twin;
}

/* "ChatInfo" for com.example.ChatInfoActivity. Caller frees. */
static char *name_of_activity(const char *activity)
{
    char *name = g_strdup(*activity != '\0' ? spoor_activity_short(activity) : "Unknown");
    if (g_str_has_suffix(name, "Activity") && strcmp(name, "Activity") != 0)
        name[strlen(name) - strlen("Activity")] = '\0';
    return name;
}

static bool is_name(const char *label)
{
    return *label != '\0' && g_utf8_strlen(label, -1) <= MAX_NAME_CHARS && strpbrk(label, "\n") == NULL;
}

static bool names_activity(const char *heading, const char *activity)
{
    g_autofree char *word = g_ascii_strdown(heading, (gssize)strcspn(heading, " "));
    g_autofree char *name = g_ascii_strdown(spoor_activity_short(activity), -1);
    return strlen(word) > 3 && strstr(name, word) != NULL;
}

/* The title that a row hands to a page with controls of its own is data, such as a contact's name. */
static char *own_name(const SpoorScreen *screen, const SpoorLook *look, const Arrival *arrival)
{
    const SpoorWidget *title = spoor_screen_title(screen), *tab = spoor_screen_tab(screen);
    const char *heading = title != NULL ? title->text : "";
    const char *tapped = arrival->tapped != NULL ? spoor_widget_label(arrival->tapped) : "";
    bool in_new_activity =
        arrival->from == NULL || strcmp(arrival->from->page.activity, screen->activity) != 0;
    bool is_data = arrival->tapped != NULL && spoor_widget_is_in_list(arrival->tapped) &&
                   look->frame->len > 1 && strcmp(heading, tapped) == 0 && in_new_activity &&
                   !names_activity(heading, screen->activity);
    if (tab != NULL && is_name(spoor_widget_label(tab)))
        return g_strdup(spoor_widget_label(tab));
    if (is_name(heading) && !is_data)
        return g_strdup(heading);
    /* Every row opens this menu, so the one that did first must not name it. */
    if (arrival->held && look->popup && !in_new_activity)
        return g_strdup_printf("%s › Menu", arrival->from->page.name);
    if (is_name(tapped) && !is_data)
        return g_strdup(tapped);
    return name_of_activity(screen->activity);
}

/* A name that is taken gets the widget that led there, or else the page before, and at last a number. */
static char *free_name(const SpoorPages *pages, const char *own, const Arrival *arrival)
{
    const char *tapped = arrival->tapped != NULL ? spoor_widget_label(arrival->tapped) : "";
    g_autofree char *longer = NULL;
    if (spoor_pages_find(pages, own) == NULL)
        longer = g_strdup(own);
    else if (is_name(tapped) && strcmp(tapped, own) != 0)
        longer = g_strdup_printf("%s › %s", own, tapped);
    else if (arrival->from != NULL && strstr(arrival->from->page.name, own) == NULL &&
             is_name(arrival->from->page.name))
        longer = g_strdup_printf("%s › %s", arrival->from->page.name, own);
    g_autofree char *stem = spoor_text_printable(longer != NULL ? longer : own);
    char *name = g_strdup(stem);
    for (int number = 2; spoor_pages_find(pages, name) != NULL; number++) {
        g_free(name);
        name = g_strdup_printf("%s %d", stem, number);
    }
    return name;
}

/* The key comes from the page's first look, so that two libraries mostly agree on it. */
static Entry *add_page(SpoorPages *pages, const SpoorScreen *screen, const SpoorLook *look,
                       const Arrival *arrival)
{
    guint64 key = spoor_hash_text(SPOOR_HASH_SEED, screen->activity);
    key = spoor_hash_set(spoor_hash_number(spoor_hash_number(key, look->title), look->tab), look->frame);
    if (look->title == 0 || spoor_pages_get(pages, key) != NULL)
        key = spoor_hash_set(key, look->body);
    while (key <= 1 || spoor_pages_get(pages, key) != NULL)
        key = spoor_hash_number(key, 1);
    g_autofree char *own = own_name(screen, look, arrival);
    g_autofree char *name = free_name(pages, g_strstrip(own), arrival);
    return add_entry(pages, key, name, screen->activity);
}

const SpoorPage *spoor_pages_place(SpoorPages *pages, SpoorScreen *screen, SpoorScreen *before,
                                   const SpoorEvent *event)
{
    Entry *entry = g_hash_table_lookup(pages->placed, &screen->digest);
    if (entry != NULL)
        return &entry->page;
    Arrival arrival = arrival_of(pages, screen, before, event);
    SpoorLook *look = spoor_look_new(screen);
    Match match = find_match(pages, screen->activity, look, &arrival);
    entry = match.entry != NULL ? match.entry : add_page(pages, screen, look, &arrival);
    note_placed(pages, screen, entry);
    if (match.similarity < NEAR && entry->looks->len < MAX_EXAMPLES) {
        add_look(pages, entry, look);
        g_queue_push_tail(&pages->untaken, spoor_screen_ref(screen));
        g_queue_push_tail(&pages->untaken, entry);
    } else {
        spoor_look_free(look);
    }
    return &entry->page;
}
