/* The pages and widgets that one build has and the other lacks. No run sees all of an app, so a thing counts
 * as missing from a build only where that build's runs looked for it. Both directions are judged alike. */
#include <string.h>

#include "base/hash.h"
#include "base/text.h"
#include "library/builds.h"
#include "library/pages.h"
#include "library/pictures.h"
#include "report/compare_parts.h"
#include "screen/identity.h"

/* A page as one build showed it. */
typedef struct {
    SpoorLibrary *library;
    int scrolls;
    GPtrArray *widgets; /* of SpoorPageWidget */
} Seen;

typedef struct {
    const char *build;
    GHashTable *pages;   /* from an id to its Seen */
    GHashTable *missing; /* the ids of the other build's pages that this one is known to lack */
} Side;

typedef struct {
    SpoorComparison *comparison;
    SpoorLibrary *library;
    GHashTable *ways_in; /* from a page's id to its SpoorPageLink items */
    Side old, new;
} Sides;

static void seen_free(void *data)
{
    Seen *seen = data;
    g_ptr_array_unref(seen->widgets);
    g_free(seen);
}

static const Seen *seen_on(const Side *side, gint64 page)
{
    return g_hash_table_lookup(side->pages, GSIZE_TO_POINTER(page));
}

static bool read_side(const Sides *sides, Side *side, GError **error)
{
    g_autoptr(GPtrArray) pages =
        spoor_library_build_pages(sides->library, sides->comparison->package, side->build, error);
    for (guint i = 0; pages != NULL && i < pages->len; i++) {
        const SpoorBuildPage *page = pages->pdata[i];
        Seen seen = {sides->library, page->scrolls,
                     spoor_library_page_widgets(sides->library, page->id, side->build, error)};
        if (seen.widgets == NULL)
            return false;
        g_hash_table_insert(side->pages, GSIZE_TO_POINTER(page->id), g_memdup2(&seen, sizeof seen));
    }
    return pages != NULL;
}

/* A widget with a new id keeps its label, and one with a new label its id. A count in a label is data. */
static const SpoorPageWidget *find_like(const Seen *seen, const SpoorPageWidget *wanted)
{
    guint64 wording = spoor_hash_wording(SPOOR_HASH_SEED, wanted->label);
    const SpoorPageWidget *like = NULL;
    for (guint i = 0; i < seen->widgets->len; i++) {
        const SpoorPageWidget *widget = seen->widgets->pdata[i];
        if (widget->key == wanted->key)
            return widget;
        if (like == NULL && spoor_hash_wording(SPOOR_HASH_SEED, widget->label) == wording)
            like = widget;
    }
    return like;
}

/* The rows of a long list are data, and so is what a run has typed. */
static bool is_data(const Seen *other, const SpoorPageWidget *widget)
{
    for (guint i = 0; i < other->widgets->len; i++) {
        const SpoorPageWidget *list = other->widgets->pdata[i];
        if (list->is_data && list->family == widget->family)
            return true;
    }
    return widget->is_data || spoor_library_has_typed(other->library, widget->label);
}

/* What showed only further down a page may just not have been scrolled to. */
static bool seems_missing(const Seen *has, const Seen *lacks, const SpoorPageWidget *widget)
{
    bool was_looked_for = widget->at_first || (has->scrolls > 0 && lacks->scrolls >= has->scrolls);
    return was_looked_for && !widget->is_fickle && find_like(lacks, widget) == NULL &&
           !is_data(lacks, widget);
}

static int count_missing(const Seen *has, const Seen *lacks, gint64 family)
{
    int count = 0;
    for (guint i = 0; i < has->widgets->len; i++) {
        const SpoorPageWidget *widget = has->widgets->pdata[i];
        count += widget->family == family && find_like(lacks, widget) == NULL;
    }
    return count;
}

/* Where each build has several rows that the other lacks, they are a feed. */
static bool is_missing(const Seen *has, const Seen *lacks, const SpoorPageWidget *widget)
{
    return seems_missing(has, lacks, widget) &&
           (count_missing(has, lacks, widget->family) < 2 || count_missing(lacks, has, widget->family) < 2);
}

static char **list_missing(const Seen *has, const Seen *lacks)
{
    g_autoptr(GHashTable) listed = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GStrvBuilder) labels = g_strv_builder_new();
    for (guint i = 0; i < has->widgets->len; i++) {
        const SpoorPageWidget *widget = has->widgets->pdata[i];
        g_autofree char *label = spoor_text_printable(widget->label);
        if (is_missing(has, lacks, widget) && g_hash_table_add(listed, widget->label))
            g_strv_builder_add(labels, label);
    }
    return g_strv_builder_end(labels);
}

/* Why a way that one build has is closed in the other; NULL if it may be open. Caller frees. */
static char *why_closed(const Side *has, const Side *lacks, const SpoorPageLink *link)
{
    if (g_hash_table_contains(lacks->missing, GSIZE_TO_POINTER(link->from)))
        return g_strdup_printf("it lies behind %s", link->from_name);
    const Seen *with = seen_on(has, link->from), *without = seen_on(lacks, link->from);
    const SpoorPageWidget *door =
        link->label != NULL ? find_like(with, &(SpoorPageWidget){.label = link->label}) : NULL;
    if (door == NULL || without == NULL)
        return NULL;
    if (is_missing(with, without, door))
        return g_strdup_printf("on %s, %s has no “%s”", lacks->build, link->from_name, door->label);
    const SpoorPageWidget *same = find_like(without, door);
    /* Where a form leads depends on what was filled in, and a row on the data. */
    if (same == NULL || !same->tried || same->submits || same->leads)
        return NULL;
    return g_strdup_printf("on %s, “%s” in %s leads nowhere", lacks->build, door->label, link->from_name);
}

/* NULL if the other build may well have the page. Caller frees. */
static char *why_missing(const Sides *sides, const Side *has, const Side *lacks, const SpoorPageRecord *page)
{
    if (spoor_library_build_lacks(sides->library, page->package, lacks->build, page->activity))
        return g_strdup_printf("%s does not declare its activity", lacks->build);
    const GPtrArray *ways = g_hash_table_lookup(sides->ways_in, GSIZE_TO_POINTER(page->id));
    g_autofree char *first = NULL;
    for (guint i = 0; ways != NULL && i < ways->len; i++) {
        const SpoorPageLink *link = ways->pdata[i];
        /* One from a page that was found later is mostly a way back. */
        if (link->from > page->id || seen_on(has, link->from) == NULL)
            continue;
        g_autofree char *why = why_closed(has, lacks, link);
        if (why == NULL)
            return NULL;
        if (first == NULL)
            first = g_steal_pointer(&why);
    }
    return g_steal_pointer(&first);
}

static void add_pictures(const Sides *sides, SpoorChange *change, const SpoorPageRecord *page)
{
    change->page = page->id;
    if (!spoor_change_spec(change->kind)->is_aside)
        spoor_change_set_pictures(change, sides->comparison, sides->library, spoor_subject_page(page->key));
}

static void compare_widgets(const Sides *sides, const SpoorPageRecord *page, const Seen *old, const Seen *new)
{
    g_auto(GStrv) came = list_missing(new, old);
    g_auto(GStrv) went = list_missing(old, new);
    if (came[0] == NULL && went[0] == NULL)
        return;
    g_autofree char *came_list = g_strjoinv("”, “", came);
    g_autofree char *went_list = g_strjoinv("”, “", went);
    g_autoptr(GString) detail = g_string_new(NULL);
    if (came[0] != NULL)
        g_string_append_printf(detail, "came: “%s”", came_list);
    if (went[0] != NULL)
        g_string_append_printf(detail, "%swent: “%s”", came[0] != NULL ? "; " : "", went_list);
    SpoorChange *change =
        spoor_change_add(sides->comparison, SPOOR_CHANGE_PAGE_CHANGED, page->name, "%s", detail->str);
    change->came = g_steal_pointer(&came);
    change->went = g_steal_pointer(&went);
    add_pictures(sides, change, page);
}

static void compare_page(const Sides *sides, const SpoorPageRecord *page)
{
    if (spoor_page_is_passing(page->key, page->activity))
        return;
    const Seen *old = seen_on(&sides->old, page->id), *new = seen_on(&sides->new, page->id);
    if (old != NULL && new != NULL)
        compare_widgets(sides, page, old, new);
    if ((old == NULL) == (new == NULL))
        return;
    const Side *has = old != NULL ? &sides->old : &sides->new,
               *lacks = old != NULL ? &sides->new : &sides->old;
    g_autofree char *why = why_missing(sides, has, lacks, page);
    SpoorChangeKind kind = old != NULL ? SPOOR_CHANGE_PAGE_UNREACHED : SPOOR_CHANGE_PAGE_FIRST_REACHED;
    if (why != NULL) {
        g_hash_table_add(lacks->missing, GSIZE_TO_POINTER(page->id));
        kind = old != NULL ? SPOOR_CHANGE_PAGE_LOST : SPOOR_CHANGE_PAGE_NEW;
    }
    add_pictures(sides, spoor_change_add(sides->comparison, kind, page->name, "%s", why != NULL ? why : ""),
                 page);
}

static GHashTable *ways_in(const GPtrArray *links)
{
    GHashTable *ways = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    for (guint i = 0; i < links->len; i++) {
        void *to = GSIZE_TO_POINTER(((const SpoorPageLink *)links->pdata[i])->to);
        if (!g_hash_table_contains(ways, to))
            g_hash_table_insert(ways, to, g_ptr_array_new());
        g_ptr_array_add(g_hash_table_lookup(ways, to), links->pdata[i]);
    }
    return ways;
}

static int by_id(const void *a, const void *b)
{
    gint64 first = (*(SpoorPageRecord *const *)a)->id, second = (*(SpoorPageRecord *const *)b)->id;
    return (first > second) - (first < second);
}

bool spoor_compare_pages(SpoorComparison *comparison, SpoorLibrary *library, GError **error)
{
    g_autoptr(GPtrArray) pages = spoor_library_pages(library, comparison->package, 0, error);
    g_autoptr(GPtrArray) links =
        pages != NULL ? spoor_library_page_graph(library, comparison->package, error) : NULL;
    if (links == NULL)
        return false;
    g_autoptr(GHashTable) ways = ways_in(links);
    g_autoptr(GHashTable) old_pages = g_hash_table_new_full(NULL, NULL, NULL, seen_free);
    g_autoptr(GHashTable) new_pages = g_hash_table_new_full(NULL, NULL, NULL, seen_free);
    g_autoptr(GHashTable) old_missing = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) new_missing = g_hash_table_new(NULL, NULL);
    Sides sides = {comparison, library, ways, .old = {comparison->old_build, old_pages, old_missing},
                   .new = {comparison->new_build, new_pages, new_missing}};
    if (!read_side(&sides, &sides.old, error) || !read_side(&sides, &sides.new, error))
        return false;
    /* A page comes after the one that first led to it. */
    g_ptr_array_sort(pages, by_id);
    for (guint i = 0; i < pages->len; i++)
        compare_page(&sides, pages->pdata[i]);
    return true;
}
