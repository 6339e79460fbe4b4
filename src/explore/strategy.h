/* The explorer's insides, which its strategies share. Choosing changes nothing here but `intent` and what is
 * known of the current screen; all else changes when a step is learned. */
#pragma once

#include "explore/reading.h"
#include "explore/route.h"
#include "explore/weights.h"
#include "explore/worth.h"

typedef struct {
    SpoorSelector selector;
    SpoorArgument value;
} SpoorBinding;

/* What the last choice was for. It takes effect if the next step is that choice. */
typedef struct {
    SpoorAction *action; /* nullable */
    GArray *plan;        /* of SpoorMove: what is left to do after it; nullable */
    guint views_seen;
    int patience_ms;
    bool probing; /* the action was taken for its own sake, not on the way to another */
} SpoorIntent;

/* The last step that took an action, kept so that a late reaction can still be put down to it. */
typedef struct {
    SpoorView *view;
    SpoorAction *action; /* NULL if there is none */
    SpoorStake stake;
    SpoorOutcomes option_outcomes, action_outcomes; /* before the step */
    SpoorActivity *from;                            /* where the app was; nullable */
    SpoorView *below;
    bool popped;             /* it led back to `below` */
    guint64 content, census; /* of the screen before it */
} SpoorTrial;

struct SpoorExplorer {
    const SpoorApp *app;
    SpoorGuard *guard;
    SpoorStrategy strategy;
    SpoorGraph *graph;
    SpoorWeights *weights;
    GArray *bindings; /* of SpoorBinding */
    guint32 seed;
    GRand *random; /* seeded anew for each choice */

    SpoorReading *readings[2]; /* of the latest screens, the newest first */
    SpoorIntent intent;
    SpoorTrial trial;
    SpoorTrial asking;      /* the trial that a permission dialog has interrupted */
    SpoorStep *asking_step; /* its step; nullable */
    GArray *plan;           /* of SpoorMove; nullable */

    int steps, refusals;
    gint64 total_ms;
    SpoorVerb last_verb;
    bool stopped; /* the last step ended the app */
    int launches; /* in a row */
    double launch_cost;
    int steps_outside; /* in a row */
    guint64 state;
    int steps_in_state;    /* since the state last changed, or the app was launched */
    int vain_steps;        /* in a row, that changed nothing */
    SpoorAction *scroller; /* the scroll that is being followed to the end of its list; nullable */
    int sitting;           /* changes when forms have to be filled again */
    bool rotated, cannot_rotate, ascii_only;
    int search_credit; /* how many views searches may still look at */
    int patience_credit_ms;
    bool saw_slow_reaction;
};

/* The reading of `screen`, which lasts until two others have been asked for; NULL if spoor may not act there.
 */
SpoorReading *spoor_explorer_read(SpoorExplorer *explorer, SpoorScreen *screen);

/* The same, and takes it for where the app now is. */
SpoorReading *spoor_explorer_arrive(SpoorExplorer *explorer, SpoorScreen *screen);

/* Takes `event`. */
SpoorChoice *spoor_choice_new(SpoorEvent *event, const char *reason_format, ...) G_GNUC_PRINTF(2, 3);

typedef enum {
    SPOOR_TYPING_FITTING,
    SPOOR_TYPING_VARIED, /* sometimes awkward */
} SpoorTyping;

/* The choice that takes up an offer of the screen. */
SpoorChoice *spoor_explorer_take_offer(SpoorExplorer *explorer, const SpoorReading *reading, guint position,
                                       SpoorTyping typing, const char *reason);

/* The set of a widget, given the position of its first offer. `next` gets the position after its last. */
SpoorSet spoor_reading_set(const SpoorReading *reading, guint first, guint *next);

/* Whether a touch at `point` would land on something that the explorer keeps off. */
bool spoor_explorer_avoids_point(SpoorExplorer *explorer, const SpoorReading *reading, SpoorPoint point);

typedef struct {
    const char *name;
    SpoorChoice *(*choose)(SpoorExplorer *explorer, const SpoorReading *reading);
} SpoorStrategyOps;

const SpoorStrategyOps *spoor_strategy_ops(SpoorStrategy strategy);

/* The strategies. None returns NULL. */
SpoorChoice *spoor_guided_choose(SpoorExplorer *explorer, const SpoorReading *reading);
SpoorChoice *spoor_sets_choose(SpoorExplorer *explorer, const SpoorReading *reading);
SpoorChoice *spoor_monkey_choose(SpoorExplorer *explorer, const SpoorReading *reading);

/* The next step toward `activity`, or NULL if no way is known. */
SpoorChoice *spoor_guided_choose_toward(SpoorExplorer *explorer, const SpoorReading *reading,
                                        const char *activity);
