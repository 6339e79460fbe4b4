/* What the explorer knows of an app: its activities, the views in each, the actions that these offer and
 * where they led. The model owns all of it, frees nothing before its own end, and stops growing at its
 * limits: past them, new rows share one action and new screens join the view that they most resemble. One
 * thread. */
#pragma once

#include "explore/explorer.h"
#include "graph/back_stack.h"
#include "graph/graph.h"
#include "screen/offer.h"

typedef struct SpoorView SpoorView;

/* The keys of the two views that stand for no screen, in every version of an edge. */
enum {
    SPOOR_VIEW_ANYWHERE,
    SPOOR_VIEW_BELOW,
};

/* How much some trials found. */
typedef struct {
    double gain;
    int trials;
} SpoorYield;

typedef struct {
    char *name;
    guint64 key;
    bool reached; /* in this run */
    int steps;
    int action_count;
    int empty_states; /* those that were new, yet offered no new action */
    int failed_passwords;
    bool has_login; /* an earlier run typed a secret here */
    GPtrArray *views;
    SpoorView *last_view; /* nullable */
    SpoorYield by_role[SPOOR_ROLE_COUNT];
} SpoorActivity;

/* Actions that are likely to do the same. */
typedef struct {
    guint64 key;
    int members;
    SpoorYield yield;
    SpoorYield
        sample; /* its first trials, which alone count for its role, so that no big family drowns the rest */
    guint64 destinations;    /* the contexts that members led to */
    int repeat_destinations; /* how often one led only where another had */
} SpoorFamily;

/* One gesture on one widget of an activity, whichever view shows it; or an event that needs no widget. */
typedef struct {
    guint64 key;
    SpoorRole role;
    SpoorFamily *family; /* the same gesture on widgets of its kind; NULL until it is seen in this run */
    SpoorFamily *same_name_actions; /* the same on widgets of its name, in any activity; nullable */
    SpoorEvent *event;              /* of one that needs no widget and is no key */
    char *taught_text;              /* what a person typed here */
    double bias;                    /* from the tester's weights */
    SpoorOutcomes outcomes;
    SpoorActivity *leads_to; /* the other activity that it opened last, in this or an earlier run */
    bool minor;
    bool destructive; /* it seems to log out, pay or close the account */
    bool remembered, remembered_live;

    /* The rest is about this run. */
    int tries;
    int exit_count; /* how often it crashed or left the app */
    int last_step;
    int approach_steps; /* steps spent on the way to it since it was last taken */
    SpoorSet set;
    guint64 contexts; /* a bit for each context that it was tried in */
    SpoorYield retries;
    bool watched;     /* it was given time to react */
    int reaction_ms;  /* the slowest seen */
    guint refused_at; /* one more than the guard's revision when it was refused */
    int filled_in;    /* the form generation in which the field was last filled */
    bool unfinished;  /* its list was let go before its end */
    int moves;        /* how often scrolling it for its own sake moved the list */

    guint mark, slot; /* scratch for reading.c */
} SpoorAction;

/* An action as one view offers it. */
typedef struct {
    SpoorAction *action;
    SpoorOutcomes outcomes;
    int tries;
    bool open; /* it showed at the last visit, and was allowed */
} SpoorOption;

/* The screens that have one state and offer the same actions: a node of the graph. */
struct SpoorView {
    SpoorNode *node;
    guint64 context; /* one bit, shared by views that differ only in their rows */
    SpoorActivity *activity;
    GArray *options; /* of SpoorOption */
    bool seen;       /* in this run */
    bool popup;
    bool asks_permission;
    SpoorView *opener;  /* from which it was last opened, within its activity */
    SpoorView *resumes; /* what showed when the app last came back to it from another activity */
    int idle_waits;
    double prior_sum; /* of its options that are not known to be dead */
};

/* The ways in which an action that was tried before can be tried again. */
typedef enum {
    SPOOR_RETRY_OTHER_STATE,
    SPOOR_RETRY_OTHER_VIEW,
    SPOOR_RETRY_SAME_VIEW,
    SPOOR_RETRY_COUNT,
} SpoorRetry;

typedef struct {
    SpoorGraph *views;
    GHashTable *activities, *families, *actions, *states, *kinds, *namesakes;
    int reached_count;
    int steps;           /* taken in any activity */
    SpoorView *anywhere; /* offers what works from any screen: the launch and links */
    SpoorView *below;    /* stands, as an outcome, for whatever lies under the current activity */
    SpoorAction *launch;
    SpoorBackStack stack; /* of activities */
    SpoorYield by_role[SPOOR_ROLE_COUNT];
    SpoorYield on_bare_views;                  /* of first tries where there was little to choose from */
    SpoorYield by_retry[SPOOR_RETRY_COUNT][2]; /* for dead actions, then live ones */
    guint marks;
} SpoorModel;

SpoorModel *spoor_model_new(void);
void spoor_model_free(SpoorModel *model);

/* These three find what is there, or else add it. */
SpoorActivity *spoor_model_activity(SpoorModel *model, const char *name);
SpoorView *spoor_model_view(SpoorModel *model, SpoorActivity *activity, guint64 key);
SpoorOption *spoor_view_option(SpoorView *view, SpoorAction *action); /* valid until the view changes */

/* The action with this key, which is added if need be; NULL if the activity can hold no more. */
SpoorAction *spoor_model_action(SpoorModel *model, SpoorActivity *activity, guint64 key, SpoorRole role);

/* The action for an event that needs no widget: the back or menu key, a link or another. NULL as above. */
SpoorAction *spoor_model_event_action(SpoorModel *model, SpoorActivity *activity, const SpoorEvent *event);

/* The family with this key, counting one more member. */
SpoorFamily *spoor_model_join(SpoorModel *model, guint64 key);

/* Whether the activity has as many views as it may. */
bool spoor_activity_is_full(const SpoorActivity *activity);

/* What an activity on the back stack last showed, `depth` under the one in front; NULL if there is none. */
SpoorView *spoor_model_stacked_view(const SpoorModel *model, guint depth);

/* Takes `view` for where the app now is. */
void spoor_model_move_to(SpoorModel *model, SpoorView *view);

/* Nothing lies under the next view. */
void spoor_model_clear_stack(SpoorModel *model);

/* From now on a launch probably opens `home`, and BACK does not return to the login. */
void spoor_model_log_in(SpoorModel *model, const SpoorView *home);
