/* What the latest steps say about the state of the run. Only recent.c changes it. */
#pragma once

#include "explore/reading.h"

/* A finished step in the explorer's terms. It borrows all. */
typedef struct {
    const SpoorStep *step;
    SpoorReading *before, *after; /* NULL where spoor may not act, and after a crash */
    int offer;                    /* the position in `before` of the offer that it took up, or -1 */
    SpoorAction *action;          /* nullable */
    bool blocked;                 /* it ended outside the app, or in a blocked activity */
    bool as_chosen;               /* it was the strategy's last choice */
} SpoorResult;

typedef struct {
    int steps, refusals;
    SpoorVerb last_verb;
    bool stopped;       /* the app has ended, and has not been launched since */
    double launch_cost; /* in taps */

    /* How many of the latest steps in a row. */
    int launches, steps_outside, steps_without_change;

    int form_generation; /* changes when forms have to be filled again */
    bool rotated;        /* by the explorer, which has to turn it back */
    bool cannot_rotate, ascii_only;
} SpoorRecent;

void spoor_recent_init(SpoorRecent *recent);
void spoor_recent_add(SpoorRecent *recent, const SpoorResult *result);

/* The app has shown itself without a step. */
void spoor_recent_see_app(SpoorRecent *recent);

/* Counts an event that could not be sent. Returns whether the device is to blame, and not its action. */
bool spoor_recent_refuse(SpoorRecent *recent, const SpoorEvent *event);
