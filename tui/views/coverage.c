/* The Coverage view: pages with their time and untried widgets, activities not reached, growth, the graph,
 * the places that need a person, and what interventions gained. */
#include <string.h>

#include "base/duration.h"
#include "base/text.h"
#include "library/coverage.h"
#include "library/pages.h"
#include "library/runs.h"
#include "report/gains.h"
#include "report/prose.h"
#include "screen/activity.h"
#include "tui/dialogs/comparison.h"
#include "tui/dialogs/menu.h"
#include "tui/dialogs/page_edits.h"
#include "tui/shell/live.h"
#include "tui/shell/notices.h"
#include "tui/shell/run.h"
#include "tui/shell/view.h"
#include "tui/term/chart.h"

typedef enum {
    ORDER_DISCOVERY,
    ORDER_TIME,
    ORDER_NAME,
    ORDER_UNTRIED,
    ORDER_COUNT,
} Order;

enum {
    TIME_WIDTH = 11,
    UNTRIED_WIDTH = 5,
};

typedef struct {
    char *package; /* NULL until there is an app to show */
    gint64 run;    /* 0 for all */
    bool chosen;   /* by the tester, so it no longer follows the app under test */
    Order order;
    GPtrArray *graph;      /* of SpoorPageLink; nullable */
    GPtrArray *activities; /* of SpoorActivityCoverage; nullable */
    GArray *discoveries;   /* of gint64: when each page was first reached */
    SpoorActivityCounts counts;
    gint64 total_ms, longest_ms;
} Coverage;

static const SpoorPaneOps pages_pane, links_pane, untried_pane;

static void init(Coverage *coverage)
{
    coverage->discoveries = g_array_new(FALSE, FALSE, sizeof(gint64));
}

static void clear(Coverage *view)
{
    g_clear_pointer(&view->graph, g_ptr_array_unref);
    g_clear_pointer(&view->activities, g_ptr_array_unref);
    g_array_unref(view->discoveries);
    g_free(view->package);
}

SPOOR_UI_STATE(Coverage, coverage_of, init, clear)

/* An activity that was not reached stands in the list as a page with the id 0. */
static const SpoorPageRecord *selected(SpoorUi *ui)
{
    return spoor_pane_item(spoor_pane_of(ui, &pages_pane));
}

static void list_links(SpoorUi *ui, gint64 page, bool outward, SpoorPane *pane)
{
    Coverage *view = coverage_of(ui);
    g_autoptr(GString) line = g_string_new(NULL);
    for (guint i = 0; view->graph != NULL && i < view->graph->len; i++) {
        SpoorPageLink *link = view->graph->pdata[i];
        char *other = outward ? link->to_name : link->from_name;
        if ((outward ? link->from : link->to) != page)
            continue;
        spoor_line_add(line, SPOOR_STYLE_PLAIN, "%s %s  ", outward ? "→" : "←", other);
        spoor_line_add(line, SPOOR_STYLE_FAINT, "%s ×%d", link->event, link->count);
        spoor_lines_take(pane->lines, line);
        g_ptr_array_add(pane->items, other);
    }
}

/* An activity that was never reached has no links, but the APK may tell where it opens from. */
static void list_origin(SpoorUi *ui, const char *name, SpoorPane *pane)
{
    const GPtrArray *activities = coverage_of(ui)->activities;
    g_autoptr(GString) line = g_string_new(NULL);
    for (guint i = 0; i < activities->len; i++) {
        const SpoorActivityCoverage *activity = activities->pdata[i];
        if (activity->name != name || activity->opens_from == NULL)
            continue;
        spoor_line_add(line, SPOOR_STYLE_PLAIN, "opens from %s", activity->opens_from);
        spoor_lines_take(pane->lines, line);
        g_ptr_array_add(pane->items, NULL);
    }
}

/* In the graph, each row's item is the name of the page at the link's other end. */
static void show_page(SpoorUi *ui)
{
    SpoorPane *pane = spoor_pane_of(ui, &links_pane);
    spoor_pane_rewrite(pane);
    spoor_pane_set_items(ui, &links_pane, NULL);
    GPtrArray *widgets = NULL;
    if (selected(ui) != NULL) {
        if (selected(ui)->id == 0)
            list_origin(ui, selected(ui)->name, pane);
        list_links(ui, selected(ui)->id, false, pane);
        list_links(ui, selected(ui)->id, true, pane);
        widgets = spoor_library_page_widgets(spoor_ui_library(ui), selected(ui)->id, NULL, NULL);
    }
    for (guint i = widgets != NULL ? widgets->len : 0; i-- > 0;)
        if (((const SpoorPageWidget *)widgets->pdata[i])->tried)
            g_ptr_array_remove_index(widgets, i);
    spoor_pane_set_items(ui, &untried_pane, widgets);
}

static int count_pages(SpoorUi *ui)
{
    return (int)spoor_pane_of(ui, &pages_pane)->items->len;
}

static void write_page(SpoorUi *ui, int index, GString *line)
{
    const Coverage *view = coverage_of(ui);
    const SpoorPane *pane = spoor_pane_of(ui, &pages_pane);
    const SpoorPageRecord *page = pane->items->pdata[index];
    int room = pane->area.width - TIME_WIDTH - UNTRIED_WIDTH - 10;
    int name_width = CLAMP(room - 2, 12, MAX(room * 3 / 4, 20));
    spoor_line_add_cell(line, page->visits > 0 ? SPOOR_STYLE_PLAIN : SPOOR_STYLE_FAINT,
                        spoor_pane_cell(pane, name_width),
                        page->id != 0 ? page->name : spoor_activity_short(page->name));
    if (page->untried > 0)
        spoor_line_add(line, SPOOR_STYLE_UNVISITED, "%*dU", UNTRIED_WIDTH - 2, page->untried);
    else
        spoor_line_add(line, SPOOR_STYLE_PLAIN, "%*s", UNTRIED_WIDTH - 1, "");
    if (page->visits == 0) {
        spoor_line_add(line, SPOOR_STYLE_FAINT, " not reached");
        return;
    }
    g_autofree char *time = spoor_duration_format(page->time_ms);
    spoor_line_add(line, SPOOR_STYLE_PLAIN, "%*s %3.0f%% ", TIME_WIDTH, time,
                   100.0 * (double)page->time_ms / (double)MAX(view->total_ms, 1));
    spoor_chart_add_bar(line, (double)page->time_ms / (double)MAX(view->longest_ms, 1), room - name_width);
}

static void write_pages_caption(SpoorUi *ui, GString *line)
{
    const Coverage *view = coverage_of(ui);
    g_autofree char *counts = spoor_prose_activity_counts(view->counts);
    spoor_line_add(line, SPOOR_STYLE_PLAIN, "%u", view->discoveries->len);
    if (view->counts.declared > 1 || view->counts.reached > 1)
        spoor_line_add(line, SPOOR_STYLE_PLAIN, "; activities: %s", counts);
}

static void write_page_caption(SpoorUi *ui, GString *line)
{
    const SpoorPageRecord *page = selected(ui);
    if (page != NULL && page->id != 0)
        spoor_line_add(line, SPOOR_STYLE_PLAIN, "%s (%s)", page->name, spoor_activity_short(page->activity));
}

static void write_widget(G_GNUC_UNUSED const SpoorPane *pane, const void *item, GString *line)
{
    spoor_line_add(line, SPOOR_STYLE_PLAIN, "%s", ((const SpoorPageWidget *)item)->label);
}

static void write_place(G_GNUC_UNUSED const SpoorPane *pane, const void *item, GString *line)
{
    const SpoorPlace *place = item;
    spoor_line_add_cell(line, SPOOR_STYLE_WARNING, 7, place->need);
    spoor_line_add(line, SPOOR_STYLE_PLAIN, "%s", place->page_name);
}

static void write_gain(G_GNUC_UNUSED const SpoorPane *pane, const void *item, GString *line)
{
    const SpoorGain *gain = item;
    spoor_line_add(line, gain->pages + gain->screens > 0 ? SPOOR_STYLE_GOOD : SPOOR_STYLE_FAINT,
                   "+%-2d +%-3d ", gain->pages, gain->screens);
    if (gain->code > 0)
        spoor_line_add(line, SPOOR_STYLE_GOOD, "code +%d  ", gain->code);
    spoor_line_add(line, SPOOR_STYLE_PLAIN, "%s", gain->event);
}

static void write_gains_caption(G_GNUC_UNUSED SpoorUi *ui, GString *line)
{
    spoor_line_add(line, SPOOR_STYLE_FAINT, "pages, screens");
}

static void write_growth_caption(SpoorUi *ui, GString *line)
{
    const SpoorSnapshot *snapshot = spoor_live_snapshot(ui);
    if (snapshot != NULL && snapshot->code_coverage != NULL)
        spoor_line_add(line, SPOOR_STYLE_PLAIN, "now %s", snapshot->code_coverage);
}

static void draw_growth(SpoorUi *ui, SpoorArea inside)
{
    const Coverage *view = coverage_of(ui);
    const GArray *moments = view->discoveries;
    if (moments->len == 0)
        return;
    gint64 end = MAX(view->total_ms, g_array_index(moments, gint64, moments->len - 1));
    int height = inside.height - 1, width = inside.width - 6;
    g_autoptr(GString) line = g_string_new(NULL);
    g_autoptr(GPtrArray) lines = spoor_lines_new();
    for (int row = height - 1; row >= 0; row--) {
        if (row == height - 1)
            spoor_line_add(line, SPOOR_STYLE_FAINT, "%4u ", moments->len);
        else
            g_string_append(line, "     ");
        spoor_chart_add_row(line, moments, end, width, row, height);
        spoor_lines_take(lines, line);
    }
    g_autofree char *duration = spoor_duration_format(end);
    spoor_line_add(line, SPOOR_STYLE_FAINT, "     0%*s", width - 1, duration);
    spoor_lines_take(lines, line);
    spoor_area_draw_lines(inside, lines);
}

static const SpoorPaneOps pages_pane = {
    .title = "Pages",
    .empty = "Nothing has been explored yet.",
    .count = count_pages,
    .row = write_page,
    .caption = write_pages_caption,
    .moved = show_page,
};
static const SpoorPaneOps untried_pane = {
    .title = "Untried",
    .empty = "No widget is known that has not been tried.",
    .is_aside = true,
    .item = write_widget,
    .caption = write_page_caption,
};
static const SpoorPaneOps growth_pane = {
    .title = "Growth", .is_picture = true, .draw = draw_growth, .caption = write_growth_caption};
static const SpoorPaneOps links_pane = {
    .title = "Graph", .empty = "No known way leads in or out.", .is_aside = true};
static const SpoorPaneOps places_pane = {.title = "Needs a person",
                                         .empty = "The explorer has not asked for help.",
                                         .is_aside = true,
                                         .item = write_place};
static const SpoorPaneOps gains_pane = {
    .title = "Gains",
    .empty = "What each intervention opened up is listed here.",
    .is_aside = true,
    .item = write_gain,
    .caption = write_gains_caption,
};

static int compare_pages(const void *a, const void *b, void *order)
{
    const SpoorPageRecord *first = *(SpoorPageRecord *const *)a, *second = *(SpoorPageRecord *const *)b;
    int by_activity = strcmp(spoor_activity_short(first->activity), spoor_activity_short(second->activity));
    if (GPOINTER_TO_INT(order) == ORDER_NAME)
        return by_activity != 0 ? by_activity : g_utf8_collate(first->name, second->name);
    if (GPOINTER_TO_INT(order) == ORDER_UNTRIED)
        return second->untried - first->untried;
    return (first->time_ms < second->time_ms) - (first->time_ms > second->time_ms);
}

static void sum_up(Coverage *view, GPtrArray *pages)
{
    g_array_set_size(view->discoveries, 0);
    view->total_ms = view->longest_ms = 0;
    for (guint i = 0; i < pages->len; i++) {
        const SpoorPageRecord *page = pages->pdata[i];
        if (page->visits > 0)
            g_array_append_vals(view->discoveries, &page->first_ms, 1);
        view->total_ms += page->time_ms;
        view->longest_ms = MAX(view->longest_ms, page->time_ms);
    }
    if (view->order != ORDER_DISCOVERY)
        g_ptr_array_sort_with_data(pages, compare_pages, GINT_TO_POINTER(view->order));
}

static gboolean has_activity(const void *page, const void *activity)
{
    return strcmp(((const SpoorPageRecord *)page)->activity, activity) == 0;
}

/* With the activities in which no page is known. They borrow their names from the view. */
static GPtrArray *read_pages(Coverage *view, SpoorLibrary *library, GError **error)
{
    g_clear_pointer(&view->activities, g_ptr_array_unref);
    view->activities = spoor_library_activities(library, view->package, view->run, &view->counts, error);
    GPtrArray *pages =
        view->activities != NULL ? spoor_library_pages(library, view->package, view->run, error) : NULL;
    for (guint i = view->counts.reached; pages != NULL && i < view->activities->len; i++) {
        char *name = ((SpoorActivityCoverage *)view->activities->pdata[i])->name;
        if (!g_ptr_array_find_with_equal_func(pages, name, has_activity, NULL))
            g_ptr_array_add(pages, g_memdup2(&(SpoorPageRecord){.name = name, .activity = name},
                                             sizeof(SpoorPageRecord)));
    }
    return pages;
}

/* With no device, the app is the one that was run last. */
static void settle_package(SpoorUi *ui)
{
    Coverage *view = coverage_of(ui);
    if (view->chosen)
        return;
    g_autoptr(GPtrArray) runs = spoor_library_runs(spoor_ui_library(ui), spoor_live_package(ui), 1, NULL);
    spoor_text_take(&view->package,
                    runs != NULL && runs->len > 0 ? g_strdup(((SpoorRun *)runs->pdata[0])->package) : NULL);
}

static void load(SpoorUi *ui)
{
    Coverage *view = coverage_of(ui);
    SpoorLibrary *library = spoor_ui_library(ui);
    g_autoptr(GError) error = NULL;
    GPtrArray *pages = NULL, *places = NULL, *gains = NULL;
    g_clear_pointer(&view->graph, g_ptr_array_unref);
    settle_package(ui);
    if (view->package != NULL)
        pages = read_pages(view, library, &error);
    if (pages != NULL)
        view->graph = spoor_library_page_graph(library, view->package, &error);
    if (view->graph != NULL)
        places = spoor_library_places(library, view->package, &error);
    if (places != NULL)
        gains = spoor_gains_read(library, view->package, view->run, &error);
    spoor_notify_error(ui, error);
    sum_up(view, spoor_pane_set_items(ui, &pages_pane, pages));
    spoor_pane_set_items(ui, &places_pane, places);
    spoor_pane_set_items(ui, &gains_pane, gains);
    show_page(ui);
}

/* The choice is a run's id, or 0, then a space and the package. */
static void use_scope(SpoorUi *ui, const char *choice, G_GNUC_UNUSED const char *context)
{
    Coverage *view = coverage_of(ui);
    char *rest = NULL;
    view->run = g_ascii_strtoll(choice, &rest, 10);
    spoor_text_set(&view->package, rest + 1);
    view->chosen = true;
    spoor_ui_mark_stale(ui);
}

static void choose_scope(SpoorUi *ui)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) runs = spoor_library_runs(spoor_ui_library(ui), NULL, 0, &error);
    spoor_notify_error(ui, error);
    if (runs == NULL)
        return;
    SpoorMenu *menu = spoor_menu_open(ui, &(SpoorUiRequest){.title = "Coverage of", .reply = use_scope});
    g_autoptr(GHashTable) packages = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GString) line = g_string_new(NULL);
    for (guint i = 0; i < runs->len; i++) {
        const SpoorRun *run = runs->pdata[i];
        g_autofree char *all = g_strdup_printf("0 %s", run->package);
        g_autofree char *one = g_strdup_printf("%" G_GINT64_FORMAT " %s", run->id, run->package);
        if (g_hash_table_add(packages, run->package)) {
            spoor_line_add(line, SPOOR_STYLE_STRONG, "all runs of %s", run->package);
            spoor_menu_add(menu, all, line, NULL);
        }
        spoor_line_add(line, SPOOR_STYLE_PLAIN, "run %-4" G_GINT64_FORMAT " ", run->id);
        spoor_line_add_date(line, SPOOR_STYLE_PLAIN, run->started);
        spoor_line_add(line, SPOOR_STYLE_FAINT, "%-11s  %s", run->kind, run->package);
        spoor_menu_add(menu, one, line, NULL);
    }
}

static void cycle_order(SpoorUi *ui)
{
    coverage_of(ui)->order = (coverage_of(ui)->order + 1) % ORDER_COUNT;
    spoor_pane_rewind(spoor_pane_of(ui, &pages_pane));
    spoor_ui_mark_stale(ui);
}

static const char *destination(SpoorUi *ui)
{
    const SpoorPane *pane = spoor_view_focus(ui);
    const void *item = spoor_pane_item(pane);
    if (item == NULL || pane->ops == &links_pane)
        return item;
    return pane->ops == &places_pane ? ((const SpoorPlace *)item)->page_name : selected(ui)->name;
}

static const char *needs_way(SpoorUi *ui)
{
    if (spoor_needs_device(ui) != NULL)
        return spoor_needs_device(ui);
    if (g_strcmp0(coverage_of(ui)->package, spoor_live_package(ui)) != 0)
        return "this is not the app under test";
    return destination(ui) == NULL ? "no page is selected" : NULL;
}

static void go(SpoorUi *ui)
{
    spoor_ui_runf(ui, "goto %s", destination(ui));
    spoor_view_open(ui, "Explore");
}

static const char *needs_page(SpoorUi *ui)
{
    return selected(ui) == NULL || selected(ui)->id == 0 ? "no page is selected" : NULL;
}

static void ask_to_rename(SpoorUi *ui)
{
    spoor_page_edit_rename(ui, selected(ui));
}

static void ask_to_join(SpoorUi *ui)
{
    spoor_page_edit_join(ui, selected(ui), spoor_pane_of(ui, &pages_pane)->items);
}

static void split(SpoorUi *ui)
{
    spoor_page_edit_split(ui, selected(ui));
}

static void compare(SpoorUi *ui)
{
    spoor_comparison_open(ui, coverage_of(ui)->package);
}

static void arrange(SpoorUi *ui, SpoorArea area)
{
    SpoorArea right = spoor_area_cut_right(&area, area.width * 9 / 20);
    int quarter = (right.height + 3) / 4;
    spoor_pane_place(ui, &gains_pane, spoor_area_cut_bottom(&right, quarter));
    spoor_pane_place(ui, &places_pane, spoor_area_cut_bottom(&right, quarter));
    spoor_pane_place(ui, &links_pane, spoor_area_cut_bottom(&right, (right.height + 1) / 2));
    spoor_pane_place(ui, &growth_pane, right);
    spoor_pane_place(ui, &untried_pane, spoor_area_cut_bottom(&area, quarter));
    spoor_pane_place(ui, &pages_pane, area);
}

static void guide(SpoorUi *ui, GString *line)
{
    static const char *const orders[ORDER_COUNT] = {"in the order they were reached", "by time spent",
                                                    "by activity and name", "by untried widgets"};
    const Coverage *view = coverage_of(ui);
    const SpoorPlace *place = spoor_pane_item(spoor_pane_of(ui, &places_pane));
    if (spoor_view_has_focus(ui, &places_pane) && place != NULL)
        spoor_line_add(line, SPOOR_STYLE_PLAIN, "%s", place->suggestion);
    else if (spoor_view_has_focus(ui, &gains_pane))
        spoor_line_add(line, SPOOR_STYLE_FAINT,
                       "The pages, then the screens, that were first reached through it.");
    else if (view->run != 0)
        spoor_line_add(line, SPOOR_STYLE_FAINT, "Run %" G_GINT64_FORMAT " of %s, %s.", view->run,
                       view->package, orders[view->order]);
    else if (view->package != NULL)
        spoor_line_add(line, SPOOR_STYLE_FAINT, "All runs of %s, %s.", view->package, orders[view->order]);
}

/* clang-format off */
static const SpoorKeyRow keys[] = {
    {IN(&pages_pane, &untried_pane, &links_pane, &places_pane), ACTION("go", "Enter", "go there",
     "Take the app there by the shortest recorded way",
     needs_way, DO(go))},
    {IN(&pages_pane), ACTION("rename-page", "r", "rename", "Rename the page",
     needs_page, DO(ask_to_rename))},
    {IN(&pages_pane), ACTION("join-pages", "&", "join", "Make it a part of another page",
     needs_page, DO(ask_to_join))},
    {IN(&pages_pane), ACTION("split-page", "S", NULL, "Take back the joins to this page",
     needs_page, DO(split))},
    {NULL, ACTION("compare", "c", "compare", "Say what changed in the latest build",
     NULL, DO(compare))},
    {NULL, ACTION("scope", "f", "runs", "Choose the app, and one run or all",
     NULL, DO(choose_scope))},
    {NULL, ACTION("sort", "s", "sort", "Sort by discovery, time spent, activity or untried widgets",
     NULL, DO(cycle_order))},
    {0},
};
/* clang-format on */

const SpoorView spoor_coverage_view = {
    .name = "Coverage",
    .opener = {.name = "view-coverage",
               .keys = "4",
               .summary = "Open the Coverage view",
               .obstacle = spoor_needs_library,
               ON(spoor_view_open, "Coverage")},
    .panes = IN(&pages_pane, &untried_pane, &growth_pane, &links_pane, &places_pane, &gains_pane),
    .keys = {{.heading = "Coverage", .rows = keys}},
    .arrange = arrange,
    .guide = guide,
    .load = load,
};
