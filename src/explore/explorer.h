/* The explorer learns from every step, whoever chose it, and proposes the next. It only chooses: it does no
 * I/O and never waits. One thread. The same seed and the same steps give the same choices. */
#pragma once

#include "device/device.h"
#include "explore/strategies.h"
#include "graph/page.h"
#include "path/step.h"
#include "policy/guard.h"

/* The four category sets of the WeChat paper. */
typedef enum {
    SPOOR_SET_NONE, /* nothing can be done with the widget */
    SPOOR_SET_UNVISITED,
    SPOOR_SET_NEW_ACTIVITY, /* it led to another page; under `sets`, to another activity */
    SPOOR_SET_REFRESH,
    SPOOR_SET_DEAD,
    SPOOR_SET_BLOCKED,
} SpoorSet;

typedef struct {
    SpoorEvent *event;         /* aimed at `widget`, or with coordinates, or with no target */
    const SpoorWidget *widget; /* on the screen that was given; nullable */
    char *reason;              /* in words, for the tester */
    char **route;              /* the pages ahead on the way being followed; nullable */
    int patience_ms;           /* how long to keep watching if nothing seems to happen; 0 for the least */
    bool avoid_known_crash;    /* reject it, should it end in a crash that the run has had before */
} SpoorChoice;

void spoor_choice_free(SpoorChoice *choice);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpoorChoice, spoor_choice_free)

typedef struct SpoorExplorer SpoorExplorer;

/* Borrows `app` and `guard`. */
SpoorExplorer *spoor_explorer_new(const SpoorApp *app, SpoorGuard *guard, SpoorStrategy strategy,
                                  guint32 seed);
void spoor_explorer_free(SpoorExplorer *explorer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpoorExplorer, spoor_explorer_free)

/* Its catalogue of the app's pages. */
SpoorPages *spoor_explorer_pages(const SpoorExplorer *explorer);

void spoor_explorer_set_strategy(SpoorExplorer *explorer, SpoorStrategy strategy);

/* The weight of an event (tap, long-tap, type, scroll) on a type of widget such as TextView, or "*" for all.
 * The type "monkey" takes Monkey's kinds (touch, motion, nav, ...) and percentages. */
bool spoor_explorer_set_weight(SpoorExplorer *explorer, const char *type, const char *event, double weight,
                               GError **error);

/* From now on the explorer types `value`, which may be a reference, into the fields that `selector` finds. */
void spoor_explorer_bind(SpoorExplorer *explorer, const SpoorSelector *selector, const SpoorArgument *value);

enum {
    SPOOR_EDGE_VERSION = 2 /* raise it whenever a page or an action gets another key */
};

/* Gives an edge of an older version its keys anew, from its event and that event's screens, which are
 * nullable. False if they are too few. Fits spoor_library_rekey_edges(), whose data is the
 * SpoorPages. */
bool spoor_edge_rekey(SpoorEdge *edge, SpoorScreen *before, SpoorScreen *after, void *catalogue);

/* An edge from an earlier run, given before the first step. */
void spoor_explorer_remember(SpoorExplorer *explorer, const SpoorEdge *edge);

/* The next step from `screen`, never NULL. Asking again without a step in between changes no later choice. It
 * is `launch` when the app has gone; `launch` always restarts the app, and `launch resume` only brings it to
 * the front. */
SpoorChoice *spoor_explorer_choose(SpoorExplorer *explorer, SpoorScreen *screen);

/* The next step on the cheapest known way to `goal`, a page's name or an activity. NULL sets `error`: no way
 * is known, or none is left.
 */
SpoorChoice *spoor_explorer_choose_toward(SpoorExplorer *explorer, SpoorScreen *screen, const char *goal,
                                          GError **error);

/* A tap that this run has not tried on `screen` and that leaves its form alone, such as "Forgot password?".
 * Unless `guessing`, it must be known to open a page not yet reached. NULL if there is none, or if the
 * strategy makes no such choices. */
SpoorChoice *spoor_explorer_choose_beside_form(SpoorExplorer *explorer, SpoorScreen *screen, bool guessing);

/* Learns from a finished step. `widget` (nullable) is its target on `step->before`. Returns whether it filled
 * `edge` for the library to keep; the edge borrows from the step and the explorer, until the next call. */
bool spoor_explorer_learn(SpoorExplorer *explorer, const SpoorStep *step, const SpoorWidget *widget,
                          SpoorEdge *edge);

/* The screen became `screen` by itself, `delay_ms` after the last step ended: a slow reaction, a timer or a
 * hand. */
void spoor_explorer_notice(SpoorExplorer *explorer, SpoorScreen *screen, gint64 delay_ms);

/* The choice could not be carried out (the guard or the device refused it), so it must not be made again. */
void spoor_explorer_reject(SpoorExplorer *explorer, SpoorScreen *screen, const SpoorChoice *choice);

/* The set of each widget of `screen`, in tree order. Caller frees. */
SpoorSet *spoor_explorer_sets(SpoorExplorer *explorer, SpoorScreen *screen);

/* How many pages and actions it keeps. This stops growing, even on an endless feed. */
guint spoor_explorer_size(const SpoorExplorer *explorer);
