/* A session on the built-in phone, running a small app model that the test writes. Whatever goes wrong fails
 * the test. */
#pragma once

#include "command/interpreter.h"
#include "replay/verdict.h"
#include "tests/support/check.h"

#define TEST_APP "com.example.small"

typedef struct {
    char *folder;
    SpoorInterpreter *interpreter;
    SpoorSession *session;
    const SpoorCheck *checks; /* for the next install; NULL for spoor's own */
    GString *sent;            /* the events since the last install or replay began, each followed by "; " */
    GString *said;            /* what spoor has said or warned of since then, and then the replay's verdict */
} TestApp;

/* A fixture whose state is a TestApp with an empty library and no app yet. */
int test_app_setup(void **state);
int test_app_teardown(void **state);
#define app_test(function) cmocka_unit_test_setup_teardown(function, test_app_setup, test_app_teardown)

/* Ends the session, and opens a new one on the same library. `model` is what stands inside <app>. */
void test_app_install(TestApp *app, const char *model);

/* Runs lines of the command language, each to its end. */
void test_app_run(TestApp *app, const char *lines);

/* Runs the lines, and gives the whole run as a path. It expects the crash that it ends in. Caller frees. */
SpoorPath *test_app_record(TestApp *app, const char *lines);

/* A path that a person wrote, with no hints. Caller frees. */
SpoorPath *test_app_path(const char *lines);

/* Stores such a path in the library. */
void test_app_save(TestApp *app, const char *name, const char *lines);

/* Makes the path's steps look like the explorer's. */
void test_path_credit_explorer(SpoorPath *path);

/* Replays the path to its end, under the target "it". */
SpoorVerdict test_app_replay(TestApp *app, const SpoorPath *path, SpoorReplaySettings settings);

/* How often `part` stands in `text`. */
int test_count(const GString *text, const char *part);

#define assert_sent(app, events) assert_string_equal((app)->sent->str, events)
#define assert_said(app, part) assert_contains((app)->said->str, part)
