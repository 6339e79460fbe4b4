/* A session without a UI: what explore, run, replay, shrink and monkey share. Main thread only; the calls
 * block. */
#pragma once

#include "cli/cli.h"
#include "command/interpreter.h"

typedef struct {
    const SpoorCli *cli;
    SpoorInterpreter *interpreter;
    SpoorSession *session; /* the interpreter's */
    bool lists_steps;      /* on standard error, a line each */
} SpoorHeadless;

/* Opens an interpreter for `package`, with a progress line and the terminal's questions. `kind` is as for
 * spoor_setup_interpreter(). */
bool spoor_headless_open(SpoorHeadless *headless, const char *package, const char *kind, GError **error);
void spoor_headless_clear(SpoorHeadless *headless);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SpoorHeadless, spoor_headless_clear)

bool spoor_headless_app_failed(const SpoorHeadless *headless);

/* A divergence that follows a crash is told and dropped, since the crash decides the exit code. */
SpoorExit spoor_headless_exit_code(const SpoorHeadless *headless, GError **error);

/* An array that owns the run's SpoorFindingRecord items. */
GPtrArray *spoor_summary_findings(const SpoorSession *session, GError **error);

/* How long the run has taken, on the device's clock. */
gint64 spoor_summary_duration_ms(const SpoorSession *session);

/* Prints what the run came to, as text or as JSON. */
void spoor_summary_print(const SpoorCli *cli, const SpoorSession *session, const char *ending);
