/* What the explorer knows of an app: its pages, the actions on each, and where they led. The model owns all
 * of it, frees nothing before its own end, and stops growing at its limits. One thread. */
#pragma once

#include "explore/explorer.h"
#include "graph/back_stack.h"
#include "graph/graph.h"
#include "screen/offer.h"

/* The keys of the two nodes that stand for no page, in every version of an edge. */
enum {
    SPOOR_NODE_ANYWHERE, /* offers what works from any screen: the launch and links */
    SPOOR_NODE_BELOW,    /* as an outcome: whatever lies under the page on the back stack */
};

/* What some first tries found, and what they were expected to find. */
typedef struct {
    double found, expected;
} SpoorYield;

/* Actions that are likely to do the same: the rows of a list, or the widgets of one name on any page. */
typedef struct {
    guint64 key;
    int members, tries;
    SpoorYield yield;
    SpoorOutcomes outcomes;
    const SpoorNode *opened; /* the page that the latest try opened; nullable */
    SpoorSet set;            /* see SpoorAction.in_activity */
} SpoorGroup;

typedef struct SpoorAction SpoorAction;
typedef struct SpoorPageNode SpoorPageNode;

/* Some actions of one page that show together. See views.h. */
typedef struct {
    SpoorNode node; /* stands for it in a search */
    SpoorPageNode *page;
    GPtrArray *actions;
    guint from_earlier_tries; /* how many of the first */
    int depth;                /* in scrolls from the top */
} SpoorView;

struct SpoorPageNode {
    SpoorNode *node;             /* its key is the page's, and its edges hold the actions */
    const char *activity;        /* interned */
    bool seen;                   /* in this run */
    bool transient;              /* BACK does not return to it, as with a menu */
    bool turned, turned_on_tick; /* the screen has been rotated here; and just after a box was ticked */
    SpoorYield yield;
    int controls;              /* its actions that have a label */
    int idle_steps;            /* taken here since the last find here */
    int vain_waits;            /* in a row */
    bool loads;                /* it has gone on by itself */
    SpoorView *latest, *entry; /* what showed at the latest sight, and when it last opened */
};

/* One gesture on one widget of a page, or an event that needs no widget. */
struct SpoorAction {
    SpoorPageNode *page;
    SpoorGraphEdge *edge; /* its key is the action's name, and its outcomes leave out those that stayed */
    SpoorRole role;
    SpoorGroup *family;      /* the same gesture on the page's widgets of its kind; NULL until it is seen */
    SpoorGroup *kind;        /* the same on all pages; nullable */
    SpoorGroup *namesakes;   /* the actions of its name on all pages */
    SpoorGroup *in_activity; /* those in its activity, which the WeChat paper takes for one */
    SpoorEvent *event;       /* if it needs no widget */
    char *label;             /* if its widget says that it takes the gesture; else NULL */
    double bias;             /* scales its worth: the tester's weight, and what the widget looks like */
    bool destructive;        /* it seems to log out, pay or close the account */
    bool remembered, remembered_live;
    const GPtrArray *opens; /* the activities that the APK says it may open; nullable */

    /* Only views.c changes these. */
    SpoorView *result;     /* all that it showed on another page, or what it adds to its own; nullable */
    SpoorAction *revealer; /* what first made it show; NULL if it shows when its page opens */
    bool shows, showed;    /* at the latest sight of its page, and before the latest try there */
    bool has_shown;
    int depth;      /* in scrolls from the top */
    int idle_tries; /* the latest in a row that did nothing */

    /* The rest is about this run. */
    SpoorSet set;
    int tries;
    int vain_tries;   /* since its last find */
    int failed_trips; /* toward it, since its last try */
    int exit_count;   /* how often it crashed or left the app */
    int ends;         /* how often it was the last row of a list that had stopped */
    bool doubts_end;  /* its last scroll did nothing, and may have been lost */
    int last_step;
    double promise;   /* what its last try says of the next */
    bool watched;     /* it was given time to react */
    int reaction_ms;  /* the slowest seen */
    bool is_filtered; /* typing made it go, as a search does to the rows under it */
    bool forbidden;   /* at the latest sight */
    guint refused_at; /* one more than the guard's revision when it was refused */
};

typedef struct {
    SpoorPages *catalogue;
    SpoorGraph *graph;
    GHashTable *groups;
    GHashTable *activities; /* the set of those that were reached, interned */
    GHashTable *signposts;
    SpoorPageNode *anywhere, *below;
    SpoorAction *launch;
    SpoorBackStack stack; /* of pages */
    SpoorYield by_role[SPOOR_ROLE_COUNT];
    guint action_count, pages_seen;

    /* What has been observed for the first time since the last step was learned. It is the only source of
     * progress, so a new sign of progress adds to it. */
    double news;
} SpoorModel;

/* `apk` is nullable. */
SpoorModel *spoor_model_new(const SpoorApk *apk);
void spoor_model_free(SpoorModel *model);

SpoorView *spoor_view_new(SpoorPageNode *page);
void spoor_view_free(SpoorView *view);

/* These find what is there, or else add it. An action is NULL if its page can hold no more. */
SpoorPageNode *spoor_model_page(SpoorModel *model, guint64 key, const char *activity);
SpoorGroup *spoor_model_group(SpoorModel *model, guint64 key);
SpoorAction *spoor_model_action(SpoorModel *model, SpoorPageNode *page, guint64 name, SpoorRole role);
SpoorAction *spoor_model_event_action(SpoorModel *model, SpoorPageNode *page, const SpoorEvent *event);

/* Whether an event that takes up no offer can be an action. */
bool spoor_event_is_action(const SpoorEvent *event);

/* The name of the action for an event that needs no widget. */
guint64 spoor_event_name(const SpoorEvent *event);

/* NULL if the page has none of this name, or past its last. */
SpoorAction *spoor_page_find_action(const SpoorModel *model, const SpoorPageNode *page, guint64 name);
SpoorAction *spoor_page_action(const SpoorPageNode *page, guint position);

/* Its activity's, if the catalogue lacks it. */
const char *spoor_page_name(const SpoorModel *model, const SpoorPageNode *page);

/* What BACK should show after `page`; NULL if nothing, or if it is not on the stack. */
SpoorPageNode *spoor_page_below(const SpoorModel *model, const SpoorPageNode *page);

/* The page that the action has most often led to, or NULL. */
SpoorPageNode *spoor_action_destination(const SpoorAction *action);

/* An activity that the APK says it opens, and that this run has not reached; or NULL. */
const char *spoor_action_unreached(const SpoorModel *model, const SpoorAction *action);

bool spoor_action_scrolls(const SpoorAction *action);
bool spoor_action_submits(const SpoorAction *action);
bool spoor_action_is_allowed(const SpoorAction *action, SpoorGuard *guard);
