/* Fills a library with runs, with no device. Whatever goes wrong fails the test. */
#pragma once

#include "library/runs.h"

#define TEST_PACKAGE "com.example.app"

/* A fixture whose state is a TestShelf: an empty library in a scratch folder. */
typedef struct {
    char *folder, *filename;
    SpoorLibrary *library;
} TestShelf;

int test_shelf_setup(void **state);
int test_shelf_teardown(void **state);
#define shelf_test(function) cmocka_unit_test_setup_teardown(function, test_shelf_setup, test_shelf_teardown)

/* Another library in that folder. */
SpoorLibrary *test_shelf_open(const TestShelf *shelf, const char *name);

/* The run's id. Its reset is `clear`. */
gint64 test_begin_run(SpoorLibrary *library, const char *kind, const char *build);

/* The same, with a reset of `restart`. */
gint64 test_begin_run_on_old_data(SpoorLibrary *library);

/* Appends steps to a run, one a line, each taking a second:
 *
 *     tester: tap id=go -> Chat/empty ! NullPointerException
 *
 * The chooser is the explorer unless named. The step ends on a screen of the activity .Chat, in a layout
 * called "empty", and causes that crash. Only the event and the activity are needed. */
void test_record(SpoorLibrary *library, gint64 run, const char *steps);

/* A Java crash of the test app. */
SpoorFinding *test_failure(const char *exception);

/* Saves a path of the test app with these lines. */
void test_save_path(SpoorLibrary *library, const char *name, const char *lines);

/* A target's events, joined by "; ". Caller frees. */
char *test_target_lines(SpoorLibrary *library, const char *target);

#define assert_target(library, target, expected) \
    do { \
        g_autofree char *lines_ = test_target_lines(library, target); \
        assert_string_equal(lines_, expected); \
    } while (0)
