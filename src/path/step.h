/* An event as it happened in a run, and what it taught. A step never changes once it has been handed on, so
 * any thread may hold a reference. */
#pragma once

#include "path/event.h"

typedef struct {
    gint64 run;
    int number;        /* from 1, launches included */
    SpoorEvent *event; /* its hints give the chooser, the effect and both screens' digests and activities */
    char *reason;      /* why it was chosen; nullable */
    SpoorScreen *before, *after;   /* either may be NULL, and both are when read from a library */
    bool ends_in_app;              /* `after` belongs to the app under test */
    gint64 started_ms;             /* since the run began, on the device's clock */
    int duration_ms;               /* until the screen had settled */
    bool new_activity, new_screen; /* the run's first sight of the activity or state that it ended in */
    gint64 from_page, page;        /* the library's ids of where it began and ended; 0 outside the app */
    char *page_name;               /* of `page`; nullable */
    bool new_page;
    /* the lines of an instrumented app that first ran in it; methods, if it has no line numbers */
    int new_code;
    gint64 crash; /* the library's id of the failure that it caused, or 0 */
} SpoorStep;

/* Takes `event`. */
SpoorStep *spoor_step_new(SpoorEvent *event);
SpoorStep *spoor_step_ref(SpoorStep *step);
void spoor_step_unref(SpoorStep *step);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpoorStep, spoor_step_unref)

/* "ChattingUI: Chat  new activity", "Settings  new page", "refreshed", "no change" and the like. Printable.
 * Caller frees. */
char *spoor_step_describe_result(const SpoorStep *step);

/* One edge of an app's graph, as the explorer abstracts it and the library keeps it between runs. Borrows
 * all. */
typedef struct {
    int version;        /* of the way in which the three keys below were made */
    guint64 from_state; /* the key of a page; 0 for a launch, which works from anywhere */
    guint64 action;     /* names the action within its page, alike across builds */
    guint64 to_state;   /* 0 outside the app, and 1 for the page that lay below */
    guint64 revealer;   /* the action that makes this one show on its page, or 0 */
    const char *from_activity, *to_activity; /* "" outside the app */
    const SpoorEvent *event;                 /* the latest event that took it, with hints */
    int count;                               /* how often it was taken */
} SpoorEdge;

/* Sets the sightings and the effect of its event, from its two screens. */
void spoor_step_set_result(SpoorStep *step, bool ends_in_app);
