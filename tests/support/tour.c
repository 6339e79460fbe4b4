#include "tests/support/tour.h"

#include <time.h>

#include "path/event_text.h"
#include "screen/widget.h"
#include "tests/support/check.h"
#include "tests/support/screens.h"

#define APP "com.example.app"

static gint64 processor_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return now.tv_sec * G_GINT64_CONSTANT(1000000000) + now.tv_nsec;
}

static SpoorScreen *show(const TestTour *tour)
{
    if (tour->page < 0)
        return spoor_screen_new_empty(
            &(SpoorScreenContext){"org.launcher", "org.launcher.Launcher", 1080, 1920});
    g_autofree char *page = tour->pages(tour, tour->page);
    g_auto(GStrv) parts = g_strsplit(page, "\n", 2);
    g_autofree char *activity = g_strconcat(APP ".", parts[0], NULL);
    g_hash_table_add(tour->activities, g_strdup(activity));
    g_hash_table_add(tour->reached, GINT_TO_POINTER(tour->page));
    return test_screen(activity, parts[1]);
}

TestTour *test_tour_new(TestPageFunc pages, const char *strategy, guint32 seed)
{
    TestTour *tour = g_new0(TestTour, 1);
    tour->pages = pages;
    tour->page = -1;
    tour->stack = g_array_new(FALSE, FALSE, sizeof(int));
    tour->activities = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    tour->reached = g_hash_table_new(NULL, NULL);
    tour->app = (SpoorApp){.package = g_strdup(APP), .links = g_new0(char *, 1)};
    tour->guard = spoor_guard_new(APP, SPOOR_GUARD_OFF);
    tour->explorer = spoor_explorer_new(&tour->app, tour->guard, spoor_strategy_find(strategy), seed);
    tour->screen = show(tour);
    return tour;
}

void test_tour_free(TestTour *tour)
{
    spoor_explorer_free(tour->explorer);
    spoor_guard_free(tour->guard);
    spoor_screen_unref(tour->screen);
    spoor_app_clear(&tour->app);
    g_array_unref(tour->stack);
    g_hash_table_unref(tour->activities);
    g_hash_table_unref(tour->reached);
    g_clear_pointer(&tour->edges, g_ptr_array_unref);
    g_clear_pointer(&tour->examples, g_ptr_array_unref);
    g_clear_pointer(&tour->example_pages, g_ptr_array_unref);
    if (tour->log != NULL)
        g_string_free(tour->log, TRUE);
    g_free(tour);
}

/* An edge with the step that it borrows from. */
typedef struct {
    SpoorEdge edge;
    SpoorStep *step;
    char *from, *to;
} KeptEdge;

static void kept_edge_free(void *data)
{
    KeptEdge *kept = data;
    spoor_step_unref(kept->step);
    g_free(kept->from);
    g_free(kept->to);
    g_free(kept);
}

static void keep_edge(TestTour *tour, SpoorEdge edge, SpoorStep *step)
{
    KeptEdge *kept = g_new(KeptEdge, 1);
    *kept = (KeptEdge){edge, spoor_step_ref(step), g_strdup(edge.from_activity), g_strdup(edge.to_activity)};
    kept->edge.from_activity = kept->from;
    kept->edge.to_activity = kept->to;
    g_ptr_array_add(tour->edges, kept);
}

void test_tour_record(TestTour *tour)
{
    tour->log = g_string_new(NULL);
    tour->examples = g_ptr_array_new_with_free_func((GDestroyNotify)spoor_screen_unref);
    tour->example_pages = g_ptr_array_new();
    tour->edges = g_ptr_array_new_with_free_func(kept_edge_free);
}

void test_tour_remember(TestTour *tour, const TestTour *earlier)
{
    const SpoorPage *page = NULL;
    for (SpoorScreen *example;
         (example = spoor_pages_take_example(spoor_explorer_pages(earlier->explorer), &page));) {
        g_ptr_array_add(earlier->examples, example);
        g_ptr_array_add(earlier->example_pages, (void *)page);
    }
    for (guint i = 0; i < earlier->examples->len; i++) {
        page = earlier->example_pages->pdata[i];
        spoor_pages_restore(spoor_explorer_pages(tour->explorer), page->key, page->name,
                            earlier->examples->pdata[i]);
    }
    for (guint i = 0; i < earlier->edges->len; i++)
        spoor_explorer_remember(tour->explorer, &((KeptEdge *)earlier->edges->pdata[i])->edge);
}

void test_tour_scramble_and_rekey(TestTour *tour)
{
    for (guint i = 0; i < tour->edges->len; i++) {
        KeptEdge *kept = tour->edges->pdata[i];
        SpoorEdge *edge = &kept->edge, taught = *edge;
        edge->action++;
        edge->from_state += edge->from_state > 1;
        edge->to_state += edge->to_state > 1;
        assert_true(spoor_edge_rekey(edge, kept->step->before, kept->step->after,
                                     spoor_explorer_pages(tour->explorer)));
        assert_int_equal(edge->from_state, taught.from_state);
        assert_int_equal(edge->action, taught.action);
        assert_int_equal(edge->to_state, taught.to_state);
    }
}

static void open_page(TestTour *tour, int page)
{
    for (guint i = 0; i < tour->stack->len; i++)
        if (g_array_index(tour->stack, int, i) == tour->page)
            g_array_set_size(tour->stack, i);
    g_array_append_val(tour->stack, tour->page);
    tour->page = page;
}

static void react(TestTour *tour, const SpoorEvent *event, const SpoorWidget *widget)
{
    const char *argument = spoor_event_argument(event, 0);
    const char *go = widget != NULL ? spoor_widget_extra(widget, "go") : NULL;
    const char *down = widget != NULL ? spoor_widget_extra(widget, "down") : NULL;
    if (event->verb == SPOOR_VERB_LAUNCH && (argument == NULL || tour->page < 0)) {
        g_array_set_size(tour->stack, 0);
        tour->page = 0;
    } else if (event->verb == SPOOR_VERB_BACK) {
        guint depth = tour->stack->len;
        tour->page = depth > 0 ? g_array_index(tour->stack, int, depth - 1) : -1;
        g_array_set_size(tour->stack, depth > 0 ? depth - 1 : 0);
    } else if (event->verb == SPOOR_VERB_TAP && go != NULL) {
        open_page(tour, (int)g_ascii_strtoll(go, NULL, 10));
    } else if (event->verb == SPOOR_VERB_SCROLL && down != NULL && strcmp(argument, "down") == 0) {
        tour->page = (int)g_ascii_strtoll(down, NULL, 10);
    }
}

static SpoorEffect effect_of(const TestTour *tour, const SpoorStep *step)
{
    if (step->before->digest == step->after->digest)
        return SPOOR_EFFECT_NONE;
    if (tour->page < 0)
        return SPOOR_EFFECT_LEFT;
    return strcmp(step->before->activity, step->after->activity) == 0 ? SPOOR_EFFECT_REFRESH
                                                                      : SPOOR_EFFECT_ACTIVITY;
}

void test_tour_take(TestTour *tour, SpoorChoice *choice, SpoorChooser chooser)
{
    g_autoptr(SpoorStep) step = spoor_step_new(g_steal_pointer(&choice->event));
    SpoorEvent *event = step->event;
    const SpoorWidget *widget = choice->widget;
    spoor_choice_free(choice);
    if (widget != NULL && g_strcmp0(spoor_widget_short_id(widget), tour->new_code_at) == 0)
        step->new_code = 20;
    if (widget == NULL && event->verb == SPOOR_VERB_TAP)
        widget = spoor_screen_receiver_at(
            tour->screen, (SpoorPoint){spoor_event_number(event, 0, 0), spoor_event_number(event, 1, 0)});
    if (widget != NULL)
        assert_null(spoor_guard_forbids_widget(tour->guard, tour->screen, widget));
    int page_before = tour->page;
    react(tour, event, widget);
    tour->steps += spoor_event_counts(event);
    if (event->verb == SPOOR_VERB_TYPE || tour->page != page_before)
        tour->typed_at = event->verb == SPOOR_VERB_TYPE ? tour->steps : 0;
    tour->launches += event->verb == SPOOR_VERB_LAUNCH;

    step->before = tour->screen;
    tour->screen = show(tour);
    step->after = spoor_screen_ref(tour->screen);
    step->duration_ms = 500;
    event->hints.chooser = chooser;
    event->hints.effect = effect_of(tour, step);
    SpoorEdge edge;
    gint64 start = processor_ns();
    bool learned = spoor_explorer_learn(tour->explorer, step, widget, &edge);
    tour->thinking_ns += processor_ns() - start;
    if (tour->log == NULL)
        return;
    g_autofree char *line = spoor_event_format(event);
    g_string_append_printf(tour->log, "%s\n", line);
    if (learned)
        keep_edge(tour, edge, step);
}

void test_tour_explore(TestTour *tour, int steps)
{
    for (int end = tour->steps + steps; tour->steps < end;) {
        gint64 start = processor_ns();
        SpoorChoice *choice = spoor_explorer_choose(tour->explorer, tour->screen);
        tour->thinking_ns += processor_ns() - start;
        assert_true(*choice->reason != '\0');
        test_tour_take(tour, choice, SPOOR_BY_EXPLORER);
        assert_true(tour->launches <= 2 * tour->steps + 2);
    }
}

int test_tour_count(const TestTour *tour, const char *text)
{
    g_auto(GStrv) lines = g_strsplit(tour->log->str, "\n", -1);
    int count = 0;
    for (char **line = lines; *line != NULL; line++)
        count += strstr(*line, text) != NULL;
    return count;
}
