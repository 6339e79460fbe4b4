/* What choosing and learning a step costs, early and late in a run on a generated app of WeChat's size. */
#include <stdio.h>

#include "tests/support/tour.h"

enum {
    ACTIVITIES = 607,
    TABS = 3,
    CHILDREN = 4,
    ROWS = 6,
    SEEDS = 5,
    WINDOW = 2000,
    EARLY_STEP = 1000,
    LATE_STEP = 100000,
};

/* The activities form a tree with cross links. Each has tabs, which share out its children, and a list. */
static char *generated_app(G_GNUC_UNUSED const TestTour *tour, int page)
{
    int activity = page / TABS, tab = page % TABS;
    GString *text = g_string_new(NULL);
    g_string_printf(text, "Activity%d\nLinearLayout\n  TextView #title%d \"Page %d\"", activity, tab, page);
    for (int i = 0; i < TABS; i++)
        g_string_append_printf(text, "\n  TextView #tab \"Tab %c\" clickable go=%d", 'a' + i,
                               activity * TABS + i);
    for (int i = tab; i < CHILDREN; i += TABS)
        if (CHILDREN * activity + i + 1 < ACTIVITIES)
            g_string_append_printf(text, "\n  Button #child%d clickable go=%d", i,
                                   (CHILDREN * activity + i + 1) * TABS);
    g_string_append_printf(text, "\n  Button #link%d clickable go=%d", tab,
                           page * 7919 % (activity + 1) * TABS);
    g_string_append(text, "\n  Button #like \"Like\" clickable long-clickable\n  ListView #list scrollable");
    for (int i = 0; i < ROWS; i++)
        g_string_append_printf(text, "\n    TextView #row \"Row %c%c\"", 'a' + tab, 'a' + i);
    return g_string_free(text, FALSE);
}

/* The mean over the steps around `step`, in microseconds of processor time. */
static double cost_around(TestTour *tour, int step)
{
    test_tour_explore(tour, step - WINDOW / 2 - tour->steps);
    gint64 before = tour->thinking_ns;
    test_tour_explore(tour, WINDOW);
    return (double)(tour->thinking_ns - before) / 1000 / WINDOW;
}

int main(void)
{
    printf("seed  at step %d  at step %d  ratio  activities of %d\n", EARLY_STEP, LATE_STEP, ACTIVITIES);
    for (guint32 seed = 1; seed <= SEEDS; seed++) {
        g_autoptr(TestTour) tour = test_tour_new(generated_app, "guided", seed);
        double early = cost_around(tour, EARLY_STEP);
        double late = cost_around(tour, LATE_STEP);
        printf("%4u  %9.1f us  %11.1f us  %5.2f  %u\n", seed, early, late, late / early,
               g_hash_table_size(tour->activities));
        fflush(stdout);
    }
    return 0;
}
