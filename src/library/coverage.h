/* How much of an app was reached. A `run` of 0 stands for all runs of `package`, one after another. None of
 * these reads every step, so they stay quick in a large library. */
#pragma once

#include "library/library.h"

typedef struct {
    char *name;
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

/* "12 reached", "12 of 91 reached", or "12 of 91 reached, and 2 that this build does not declare". Caller
 * frees. */
char *spoor_activity_counts_describe(SpoorActivityCounts counts);

typedef struct {
    char *from, *to;
    char *event; /* the line of one event that leads there */
    int count;
} SpoorActivityLink;

/* Of SpoorActivityLink: the graph of activities over all runs. */
GPtrArray *spoor_library_activity_graph(SpoorLibrary *library, const char *package, GError **error);

/* An intervention, a rule or a takeover, and what the run reached for the first time through it: by its own
 * steps, and by the explorer's from the screens that it opened. Rules and takeovers that gained nothing are
 * left out. */
typedef struct {
    gint64 run;
    int number;
    gint64 at_ms; /* on the same scale as `first_ms` */
    char *event;  /* its first line, behind "rule: " or "takeover: " unless it is an intervention */
    int activities, screens;
} SpoorGain;

/* Of SpoorGain, in order. */
GPtrArray *spoor_library_gains(SpoorLibrary *library, const char *package, gint64 run, GError **error);

/* The names of the files that may belong to a run: JaCoCo's execution data, and the handler log. */
#define SPOOR_ATTACHED_JACOCO "jacoco"
#define SPOOR_ATTACHED_HANDLERS "handlers"

/* Replaces one of the same name. */
bool spoor_library_put_attachment(SpoorLibrary *library, gint64 run, const char *name, GBytes *data,
                                  GError **error);

/* NULL if there is none. */
GBytes *spoor_library_attachment(SpoorLibrary *library, gint64 run, const char *name);
