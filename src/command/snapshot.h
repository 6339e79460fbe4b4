/* A finished picture of a session, for a front end. It never changes, so any thread may hold a reference. */
#pragma once

#include "explore/explorer.h"
#include "path/path.h"
#include "screen/picture.h"

typedef enum {
    SPOOR_MODE_PAUSED,
    SPOOR_MODE_EXPLORING,
    SPOOR_MODE_GOING, /* on the way that `goto` asked for */
    SPOOR_MODE_REPLAYING,
    SPOOR_MODE_REPLAY_PAUSED, /* `step`, `resume`, `skip` and `abandon` apply, and the tester may act */
    SPOOR_MODE_SHRINKING,
} SpoorMode;

typedef struct {
    char *package, *build, *serial, *driver;
    SpoorStrategy strategy;
    SpoorMode mode;
    char *status; /* "login: step 3 of 7", or why it paused; nullable */
    gint64 run;
    int steps, pages, activities, screens, crashes, findings;
    char *code_coverage; /* nullable */
    int declared;        /* 0 if unknown */
    int marked_steps;    /* how many steps `save` would keep */
    int taken_over;      /* how many steps `rule` would keep: the tester's latest, in a row */

    char *agent; /* the name of one that has joined; nullable */
    bool holds_agents;

    SpoorScreen *screen;
    SpoorScreen *previous; /* before the last step; nullable */
    SpoorPicture *picture; /* the latest screenshot, if the front end wants them; nullable */
    bool picture_is_old;   /* it is of an earlier screen */
    char *why_no_picture;  /* nullable */
    SpoorSet *sets;        /* of each widget of `screen` */
    char **trail;          /* the pages that led here, the current one first; empty outside the app */
    SpoorChoice *next;     /* the explorer's choice, or a paused replay's next step; nullable */

    char *need;         /* what this screen needs of a person; nullable */
    char *need_command; /* the line to offer for it, such as "login"; nullable */
    char **hand_lines;  /* steps read from the tester's touches, awaiting `keep` or `discard`; never NULL */
    SpoorPlan plans[SPOOR_VERB_COUNT];         /* how each event would be carried out here */
    SpoorPlan variant_plans[SPOOR_VERB_COUNT]; /* the same, with its variant's switch */
} SpoorSnapshot;

SpoorSnapshot *spoor_snapshot_ref(SpoorSnapshot *snapshot);
void spoor_snapshot_unref(SpoorSnapshot *snapshot);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpoorSnapshot, spoor_snapshot_unref)
