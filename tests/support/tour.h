/* An explorer on a toy app, with no device and no pipeline. */
#pragma once

#include "explore/explorer.h"

typedef struct TestTour TestTour;

/* A page of the app: its activity's short name, a line end, and a screen as test_screen() reads it. A widget
 * with go=N opens page N when tapped, and one with down=N shows page N when scrolled down. BACK returns to
 * the page before. A launch opens page 0. The tour frees the result. */
typedef char *(*TestPageFunc)(const TestTour *tour, int page);

struct TestTour {
    SpoorExplorer *explorer;
    SpoorGuard *guard;
    SpoorScreen *screen;
    int page; /* -1 outside the app */
    int steps, launches;
    int typed_at;           /* the latest step that typed since the page opened, or 0 */
    gint64 thinking_ns;     /* processor time spent choosing and learning */
    GHashTable *activities; /* those that were reached */
    GHashTable *reached;    /* the same of page numbers */

    /* These are NULL unless test_tour_record() was called. */
    GString *log;                                /* each event's line */
    GPtrArray *edges, *examples, *example_pages; /* for test_tour_remember() */

    const char *new_code_at; /* the id of a widget whose every tap runs new code; nullable */

    TestPageFunc pages;
    GArray *stack;
    SpoorApp app;
};

TestTour *test_tour_new(TestPageFunc pages, const char *strategy, guint32 seed);
void test_tour_free(TestTour *tour);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TestTour, test_tour_free)

void test_tour_record(TestTour *tour);

/* Gives `tour` the pages and edges that `earlier` recorded. */
void test_tour_remember(TestTour *tour, const TestTour *earlier);

/* Spoils the keys of the recorded edges. Fails the test unless spoor_edge_rekey() finds them again. */
void test_tour_scramble_and_rekey(TestTour *tour);

/* Carries out a choice, and frees it. Fails the test if the guard forbids it. */
void test_tour_take(TestTour *tour, SpoorChoice *choice, SpoorChooser chooser);

/* Lets the explorer take `steps` more steps, not counting launches. */
void test_tour_explore(TestTour *tour, int steps);

/* How many lines of the log hold `text`. */
int test_tour_count(const TestTour *tour, const char *text);
