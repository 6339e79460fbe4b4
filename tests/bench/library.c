/* What a library of a million steps costs beside one of 10,000, in CPU time.
 *
 *     make tests/bench/library && tests/bench/library [FOLDER]
 *
 * Both hold random walks, in runs of up to 100,000 steps, over one made-up app: 607 activities, each with 8
 * buttons among 42 widgets. One step in 20 ends on a screen that was never seen, and one in 2,000 crashes.
 * Both hold 200 paths. With FOLDER, they are left there as small.db and large.db. */
#include <glib/gstdio.h>
#include <stdio.h>
#include <time.h>

#include "library/coverage.h"
#include "library/edges.h"
#include "library/findings.h"
#include "library/orders.h"
#include "library/paths.h"
#include "tests/support/check.h"
#include "tests/support/recorder.h"
#include "tests/support/screens.h"

enum {
    ACTIVITIES = 607,
    BUTTONS = 8,
    LABELS = 32,
    RUN_LENGTH = 100000,
    PATHS = 200,
    ROUNDS = 15,
    STEPS_A_ROUND = 300,
};

typedef struct {
    char *filename;
    SpoorLibrary *library;
    GRand *random;
    gint64 run;
    int number, activity;
    SpoorScreen *screen;
    bool seen[ACTIVITIES];
} Walk;

static SpoorScreen *usual_screens[ACTIVITIES];

static double cpu_us(void)
{
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

static SpoorScreen *make_screen(int activity, guint32 news)
{
    g_autoptr(GString) notation = g_string_new(NULL);
    g_string_printf(notation, "LinearLayout\n  TextView #news \"%u\"\n", news);
    for (int i = 0; i < BUTTONS; i++)
        g_string_append_printf(notation, "  Button #b%d_%d \"Button %d\" clickable\n", activity, i, i);
    for (int i = 0; i < LABELS; i++)
        g_string_append_printf(notation, "  TextView #label \"Line %d of page %d\"\n", i, activity);
    g_autofree char *name = g_strdup_printf(TEST_PACKAGE ".Page%d", activity);
    return test_screen(name, notation->str);
}

static SpoorStep *next_step(Walk *walk, int button, bool unseen)
{
    if (walk->run == 0 || walk->number == RUN_LENGTH) {
        walk->run = test_begin_run(walk->library, "guided", "1.0");
        walk->number = 0;
        memset(walk->seen, 0, sizeof walk->seen);
    }
    SpoorStep *step = spoor_step_new(spoor_event_new(SPOOR_VERB_TAP, NULL));
    SpoorHints *hints = &step->event->hints;
    walk->activity = (walk->activity * BUTTONS + button + 1) % ACTIVITIES;
    step->before = walk->screen;
    step->after = unseen ? make_screen(walk->activity, g_rand_int(walk->random))
                         : spoor_screen_ref(usual_screens[walk->activity]);
    walk->screen = spoor_screen_ref(step->after);
    spoor_event_aim(step->event, step->before, &step->before->widgets[2 + button]);
    spoor_sighting_set(&hints->before, step->before);
    spoor_sighting_set(&hints->after, step->after);
    hints->chooser = SPOOR_BY_EXPLORER;
    hints->effect = SPOOR_EFFECT_ACTIVITY;
    hints->reaction_ms = g_rand_int_range(walk->random, 50, 400);
    hints->delay_ms = step->duration_ms = g_rand_int_range(walk->random, 400, 500);
    step->run = walk->run;
    step->number = ++walk->number;
    step->started_ms = 500 * (gint64)step->number;
    step->reason = g_strdup("untried");
    step->ends_in_app = true;
    step->new_activity = step->new_screen = !walk->seen[walk->activity];
    walk->seen[walk->activity] = true;
    return step;
}

/* The time that the library took. */
static double take_step(Walk *walk, bool unseen)
{
    int button = g_rand_int_range(walk->random, 0, BUTTONS);
    g_autoptr(SpoorStep) step = next_step(walk, button, unseen);
    const SpoorHints *hints = &step->event->hints;
    SpoorEdge edge = {.from_state = hints->before.shape,
                      .action = button,
                      .to_state = hints->after.shape,
                      .from_activity = hints->before.activity,
                      .to_activity = hints->after.activity,
                      .event = step->event};
    g_autoptr(GPtrArray) failures = g_ptr_array_new_with_free_func((GDestroyNotify)spoor_finding_free);
    if (step->number % 2000 == 0) {
        g_autofree char *exception = g_strdup_printf("Kind%dError", g_rand_int_range(walk->random, 0, 20));
        g_ptr_array_add(failures, test_failure(exception));
    }
    double start = cpu_us();
    assert_true(spoor_library_record_step(walk->library, step, &edge, failures, NULL));
    return cpu_us() - start;
}

static void fill(Walk *walk, int steps)
{
    walk->library = spoor_library_open(walk->filename, NULL);
    assert_non_null(walk->library);
    walk->random = g_rand_new_with_seed(1);
    walk->screen = spoor_screen_ref(usual_screens[0]);
    for (int done = 0; done < steps;) {
        spoor_library_begin(walk->library);
        for (int i = 0; i < 1000; i++)
            take_step(walk, ++done % 20 == 0);
        assert_true(spoor_library_finish(walk->library, true, NULL));
    }
    spoor_library_close(walk->library);
    GStatBuf status;
    assert_int_equal(g_stat(walk->filename, &status), 0);
    printf("%7d steps: %.1f MB, %.0f bytes a step\n", steps, (double)status.st_size / 1e6,
           (double)status.st_size / steps);

    walk->library = spoor_library_open(walk->filename, NULL);
    for (int i = 0; i < PATHS; i++) {
        g_autoptr(SpoorPath) path = spoor_library_cut(walk->library, 1, i * 20 + 1, i * 20 + 20, NULL);
        path->name = g_strdup_printf("path-%d", i);
        assert_true(spoor_library_save_path(walk->library, path, false, NULL));
    }
}

static double take_steps(Walk *walk, bool unseen)
{
    double total = 0;
    for (int i = 0; i < STEPS_A_ROUND; i++)
        total += take_step(walk, unseen);
    return total / STEPS_A_ROUND;
}

static double record_known(Walk *walk)
{
    return take_steps(walk, false);
}

static double record_unseen(Walk *walk)
{
    return take_steps(walk, true);
}

static void count_edge(G_GNUC_UNUSED const SpoorEdge *edge, void *data)
{
    ++*(int *)data;
}

static void read_for_session(SpoorLibrary *library)
{
    int edges = 0;
    assert_true(spoor_library_each_edge(library, TEST_PACKAGE, count_edge, &edges, NULL));
    g_ptr_array_unref(spoor_library_orders(library, TEST_PACKAGE, NULL));
    g_ptr_array_unref(spoor_library_paths(library, NULL, NULL));
}

static void read_paths(SpoorLibrary *library)
{
    g_ptr_array_unref(spoor_library_paths(library, NULL, NULL));
}

static void read_runs(SpoorLibrary *library)
{
    g_ptr_array_unref(spoor_library_runs(library, NULL, 0, NULL));
}

static void read_crashes(SpoorLibrary *library)
{
    g_ptr_array_unref(spoor_library_findings(library, NULL, 0, NULL));
}

static void read_coverage(SpoorLibrary *library)
{
    g_ptr_array_unref(spoor_library_activities(library, TEST_PACKAGE, 0, NULL, NULL));
}

typedef struct {
    const char *name;
    void (*read)(SpoorLibrary *library); /* timed with opening and closing */
    double (*write)(Walk *walk);
} Task;

static double time_task(const Task *task, Walk *walk)
{
    if (task->write != NULL)
        return task->write(walk);
    double start = cpu_us();
    SpoorLibrary *library = spoor_library_open(walk->filename, NULL);
    task->read(library);
    spoor_library_close(library);
    return cpu_us() - start;
}

static int compare_times(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* The two take turns, so that both meet the same load. */
static void compare(const Task *task, Walk *walks)
{
    double times[2][ROUNDS];
    for (int i = 0; i < 2 * ROUNDS; i++)
        times[i % 2][i / 2] = time_task(task, &walks[i % 2]);
    for (int i = 0; i < 2; i++)
        qsort(times[i], ROUNDS, sizeof(double), compare_times);
    double small = times[0][ROUNDS / 2], large = times[1][ROUNDS / 2];
    printf("%-42s %8.3f ms %8.3f ms %6.2f\n", task->name, small / 1000, large / 1000, large / small);
}

int main(int argc, char **argv)
{
    static const Task tasks[] = {
        {"open, and read a session's graph and paths", read_for_session},
        {"open, and list paths", read_paths},
        {"open, and list runs", read_runs},
        {"open, and list crashes", read_crashes},
        {"open, and sum coverage over all runs", read_coverage},
        {"record a step whose screens are known", NULL, record_known},
        {"record a step with a new screen", NULL, record_unseen},
    };
    g_autofree char *folder = argc > 1 ? g_strdup(argv[1]) : g_dir_make_tmp("spoor-bench-XXXXXX", NULL);
    for (int i = 0; i < ACTIVITIES; i++)
        usual_screens[i] = make_screen(i, 0);
    static Walk walks[2];
    for (int i = 0; i < 2; i++) {
        walks[i].filename = g_build_filename(folder, i == 0 ? "small.db" : "large.db", NULL);
        fill(&walks[i], i == 0 ? 10000 : 1000000);
    }
    printf("%-42s %11s %11s %6s\n", "", "10,000", "1,000,000", "ratio");
    for (gsize i = 0; i < G_N_ELEMENTS(tasks); i++)
        compare(&tasks[i], walks);
    for (int i = 0; i < 2; i++) {
        spoor_library_close(walks[i].library);
        if (argc == 1)
            g_unlink(walks[i].filename);
    }
    return argc == 1 ? g_rmdir(folder) : 0;
}
