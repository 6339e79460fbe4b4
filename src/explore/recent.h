/* What the latest steps say about the state of the run. Only recent.c changes it. */
#pragma once

#include "explore/reading.h"

/* A finished step in the explorer's terms. It borrows all. */
typedef struct {
    const SpoorStep *step;
    SpoorReading *before, *after; /* NULL where spoor may not act, and after a crash */
    int offer;                    /* the position in `before` of the offer that it took up, or -1 */
    SpoorAction *action;          /* nullable */
    double gain;                  /* what it found */
    bool blocked;                 /* it ended outside the app, or in a blocked activity */
    bool as_chosen;               /* it was the strategy's last choice */
    int watched_ms;               /* the patience that it was given */
} SpoorResult;

typedef struct {
    int steps, refusals;
    SpoorVerb last_verb;
    bool stopped;       /* the app has ended, and has not been launched since */
    bool starting;      /* nothing but waiting has followed its launch */
    double launch_cost; /* in taps */
    int watch_credit_ms;
    bool saw_slow_reaction;

    /* How many of the latest steps in a row. */
    int launches, waits, steps_outside, steps_on_page, steps_without_change;

    bool ticked;           /* the last step changed a check box or a radio button */
    bool rotated;          /* by the explorer, which has to turn it back */
    bool ignores_rotation; /* the app did not turn with the screen */
    bool cannot_rotate, ascii_only;
} SpoorRecent;

void spoor_recent_init(SpoorRecent *recent);
void spoor_recent_add(SpoorRecent *recent, const SpoorResult *result);

/* The app has shown itself without a step. `slow` (nullable) is an action that had been taken for dead. */
void spoor_recent_see_app(SpoorRecent *recent, SpoorAction *slow, int delay_ms);

/* Counts an event that could not be sent. Returns whether the device is to blame, and not its action. */
bool spoor_recent_refuse(SpoorRecent *recent, const SpoorEvent *event);

/* How long to watch the action if it seems to do nothing. Most such taps really do nothing, so waiting out
 * each would slow a run several times over. Every step earns a little waiting time, which goes to the
 * likeliest slow buttons first. `widget` is nullable. */
int spoor_recent_patience(const SpoorRecent *recent, const SpoorAction *action, const SpoorWidget *widget);
