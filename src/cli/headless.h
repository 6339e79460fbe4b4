/* A session without a UI: what explore, run, replay, shrink and monkey share. Main thread only; the calls
 * block. */
#pragma once

#include "cli/cli.h"
#include "command/interpreter.h"

typedef struct {
    const SpoorCli *cli;
    GCancellable *cancel;    /* for an agent's session, which asks nobody; NULL is that of the signals */
    const SpoorSuite *suite; /* nullable */
    SpoorInterpreter *interpreter;
    SpoorSession *session; /* the interpreter's */
    bool lists_steps;      /* on standard error, a line each */
} SpoorHeadless;

/* Opens an interpreter for `package`, with a progress line and the terminal's questions. `kind` is as for
 * spoor_setup_interpreter(). */
bool spoor_headless_open(SpoorHeadless *headless, const char *package, const char *kind, GError **error);
void spoor_headless_clear(SpoorHeadless *headless);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SpoorHeadless, spoor_headless_clear)

/* Ends the run. An app that was not tested as asked is an error. */
void spoor_headless_end(const SpoorHeadless *headless, const char *ending, GError **error);

/* Sets the exit code for an app that `failed` or not. A failure outweighs an error that says that the app was
 * not tested as asked, which is then only shown. Returns whether no error is left. */
bool spoor_headless_judge(SpoorCli *cli, bool failed, GError **error);

/* Writes a JUnit report (unless `filename` is NULL) whose one case is an error. It stands until the command
 * has ended, so that CI never reads an earlier report as this one's, and a file that cannot be written is
 * found before the night. */
bool spoor_headless_begin_junit(const char *filename, const char *suite, const char *name, const char *why,
                                GError **error);

/* An array that owns the run's SpoorFindingRecord items. */
GPtrArray *spoor_summary_findings(const SpoorSession *session, GError **error);

/* How long the run has taken, on the device's clock. */
gint64 spoor_summary_duration_ms(const SpoorSession *session);

/* Prints what the run came to, as text or as JSON. */
void spoor_summary_print(const SpoorCli *cli, const SpoorSession *session, const char *ending);

enum {
    SPOOR_FAIL_ON_ANY,
    SPOOR_FAIL_ON_NEW,
};

#define SPOOR_FAIL_ON_OPTION(choice) \
    { \
        "fail-on", "any|new", "Exit with 1 for any crash, or only for a new one: one not marked as known", \
            spoor_option_choice, &(choice) \
    }
