/* Keeps the record of a run: each step and finding is counted, stored and shown, and the explorer learns from
 * it. Private to this folder. Only recorder.c writes the struct, and tally.c its tally. */
#pragma once

#include "library/pages.h"
#include "run/session.h"

typedef struct {
    SpoorSession *session;
    const SpoorFrontEnd *front_end;
    gint64 run;
    gint64 began_ms, sent_ms, step_ended_ms; /* as in SpoorTimes */
    gint64 acted_ms;                         /* when the last step that sent something ended */
    SpoorPageBook pages;
    bool in_trials; /* the run has ended, and steps are no longer stored */
    SpoorTally tally;
    SpoorStep *last_step; /* nullable */
    GQueue log;           /* the app's latest lines */
    GPtrArray *findings;  /* of SpoorFinding; it only grows */
} SpoorRecorder;

void spoor_recorder_init(SpoorRecorder *recorder, SpoorSession *session, const SpoorFrontEnd *front_end);
void spoor_recorder_clear(SpoorRecorder *recorder);

bool spoor_recorder_begin_run(SpoorRecorder *recorder, const char *kind, GError **error);

/* The step is about to be sent: sets its start, and its delay after the one before. */
void spoor_recorder_start_step(SpoorRecorder *recorder, SpoorStep *step);

/* Numbers and stores a finished step. `widget` (nullable) is its target on `step->before`. It empties
 * `findings` (nullable) into its own list. */
bool spoor_recorder_add_step(SpoorRecorder *recorder, SpoorStep *step, const SpoorWidget *widget,
                             GPtrArray *findings, GError **error);

/* Ties `findings` to the last step, which is stored already, and empties them into its own list. What was
 * found before the first step is not the run's, and is left where it is. */
bool spoor_recorder_add_late_findings(SpoorRecorder *recorder, GPtrArray *findings, GError **error);

/* Hands the app's new log lines to the front end. */
void spoor_recorder_show_log(SpoorRecorder *recorder);
