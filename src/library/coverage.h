/* How much of an app was reached. A `run` of 0 stands for all runs of `package`, one after another. None of
 * these reads every step, so they stay quick in a large library. */
#pragma once

#include "library/library.h"

typedef struct {
    char *name;
    char *opens_from; /* by the APK; nullable */
    bool reached;
    gint64 time_ms; /* spent in it */
    int steps;
    gint64 first_ms; /* when it was first reached; sorted by this, they are the growth curve */
    gint64 first_run;
    int first_number;
} SpoorActivityCoverage;

typedef struct {
    int reached;             /* in any build */
    int declared;            /* by the latest build; 0 if that is unknown */
    int reached_of_declared; /* the only count that is a share of `declared` */
} SpoorActivityCounts;

/* Of SpoorActivityCoverage: the reached ones in the order they were reached, then the declared ones that were
 * not. Over all runs, what a replay reaches counts, but its time and steps do not. `counts` is nullable. */
GPtrArray *spoor_library_activities(SpoorLibrary *library, const char *package, gint64 run,
                                    SpoorActivityCounts *counts, GError **error);

/* A place where the explorer needs a person. */
typedef struct {
    char *package, *activity;
    char *need;       /* "login", "code", "captcha", "scanner" or "stalled" */
    char *suggestion; /* the intervention to try, in words */
    gint64 run;
    int number;
    gint64 page;     /* 0 if unknown */
    char *page_name; /* only when read; without a page, the activity */
} SpoorPlace;

/* One is kept for each page and need. */
bool spoor_library_note_place(SpoorLibrary *library, const SpoorPlace *place, GError **error);
bool spoor_library_forget_place(SpoorLibrary *library, gint64 page, const char *need, GError **error);

/* Of SpoorPlace. `package` is nullable. */
GPtrArray *spoor_library_places(SpoorLibrary *library, const char *package, GError **error);

/* The questions that an advisor has answered, each by a hash. */
bool spoor_library_note_asked(SpoorLibrary *library, guint64 key, GError **error);
bool spoor_library_was_asked(SpoorLibrary *library, guint64 key);
