/* How much an action is expected to find. A first try starts from a guess for its role, which is corrected by
 * what the role, the kind of widget, the page, the action's family and its namesakes have found against their
 * own guesses. So a menu whose items keep opening new pages is worked through, and a feed is only sampled.
 * Every try and every trip that finds nothing lowers an action's worth, and only a find raises it: no loop
 * outlives its gain. */
#pragma once

#include "explore/model.h"

enum {
    SPOOR_LONGEST_SCROLL = 128, /* without a find */
    SPOOR_EVIDENCE_COUNT = 5    /* the role, the kind, the page, the family and the namesakes */
};

/* The numbers that steer `guided`. A new page is a find of 1, and a tap is a cost of 1. */
typedef struct {
    double priors[SPOOR_ROLE_COUNT];    /* what a first try finds */
    double trust[SPOOR_EVIDENCE_COUNT]; /* how much expected finding each guess weighs as */
    double boost;                       /* the most that one level raises a guess by */
    double stale;                       /* the factor for a page that has stopped giving */
    double echo;                        /* the evidence against a family, when two of it open one page */
    double minor;                       /* the factor for an unlikely widget */
    double fleeting;                    /* for one that a menu or a button has brought up */
    double known_name;                  /* for one whose name has been tried on another page */
    double remembered;                  /* for one that an earlier run tried */
    double promised;                    /* the worth of one that led to a page which this run lacks */
    double signposted;                  /* of one that the APK says leads to such an activity */
    double again;                       /* of a second try */
    double reaction, control,
        most_news; /* the finds: any change (a share of the guess), a new control, and all on a known page */
    double code;   /* the find for each line of an instrumented app that runs for the first time */
    double way, launch, detour; /* the costs: of a step on the way, a restart, and going astray */
    double slack;               /* work that promises less leaves room for odd events */
    int idle_steps;             /* without a find, that halve the worth of a large page */
    int trap_steps;             /* without a find or another page, that end in a restart */
} SpoorTuning;

extern const SpoorTuning spoor_tuning;

double spoor_worth(const SpoorModel *model, const SpoorAction *action);

/* Books a first try, before the action records it. Then spoor_worth_pay() books what it found. */
void spoor_worth_stake(SpoorModel *model, const SpoorAction *action, SpoorYield **stakes);
void spoor_worth_pay(SpoorYield *const *stakes, double gain);

/* What its family has found, as a multiple of the guess. */
double spoor_worth_of_family(const SpoorAction *action);
