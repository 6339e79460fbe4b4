/* How steps, events and screens lie in rows. For this folder only; failures stay in the handle. */
#pragma once

#include "library/db.h"
#include "library/runs.h"

/* These values are stored. The schema indexes the first three, which make a step notable, and CLEARS. */
typedef enum {
    SPOOR_STEP_NEW_ACTIVITY = 1 << 0,
    SPOOR_STEP_NEW_SCREEN = 1 << 1,
    SPOOR_STEP_BY_PERSON = 1 << 2, /* a person or their rule chose it */
    SPOOR_STEP_STARTS_IN_APP = 1 << 3,
    SPOOR_STEP_ENDS_IN_APP = 1 << 4,
    SPOOR_STEP_RESTARTS = 1 << 5,
    SPOOR_STEP_CLEARS = 1 << 6,
    SPOOR_STEP_REPLAYED = 1 << 7,
} SpoorStepFlag;

/* An event in the five columns that steps and edges have for it. The first three are ids, 0 for none. */
typedef struct {
    gint64 event, before, after;
    int reaction_ms, delay_ms;
} SpoorStoredEvent;

#define EVENT_VALUES(stored) \
    INT((stored).event), INT((stored).before), INT((stored).after), INT((stored).reaction_ms), \
        INT((stored).delay_ms)

/* What spoor_rows_event() reads, from a table called `t`. */
#define EVENT_COLUMNS \
    " e.text, b.activity, b.digest, b.shape, b.content, a.activity, a.digest, a.shape, a.content," \
    " t.reaction_ms, t.delay_ms "
#define EVENT_JOINS \
    " LEFT JOIN phrases e ON e.id = t.event LEFT JOIN sightings b ON b.id = t.before" \
    " LEFT JOIN sightings a ON a.id = t.after "

/* What spoor_rows_step() reads. */
#define STEP_COLUMNS " t.run, t.number, r.text, t.started_ms, t.duration_ms, t.flags, t.crash," EVENT_COLUMNS
#define STEP_JOINS EVENT_JOINS "LEFT JOIN phrases r ON r.id = t.reason "

gint64 spoor_db_phrase(SpoorLibrary *library, const char *text);
SpoorStoredEvent spoor_db_event(SpoorLibrary *library, const SpoorEvent *event);

/* These give NULL, and fail the handle, for a row that makes no sense. */
SpoorEvent *spoor_rows_event(SpoorRows *rows);
SpoorStep *spoor_rows_step(SpoorRows *rows);
SpoorPath *spoor_rows_path(SpoorRows *rows); /* from its text, and whether it is foreign */

/* `screen` is nullable. */
void spoor_db_keep_screen(SpoorLibrary *library, const SpoorScreen *screen);

/* Adds a step without its screens, and brings the run's totals, visits and links up to date. */
SpoorStoredEvent spoor_db_append_step(SpoorLibrary *library, const char *package, const SpoorStep *step,
                                      bool starts_in_app);

/* Counts one more passage of an edge, whose latest event is now `event`. */
void spoor_db_add_edge(SpoorLibrary *library, const char *package, const SpoorEdge *edge,
                       SpoorStoredEvent event);

/* The crash that `failure` belongs to, which is added if need be. */
gint64 spoor_db_crash(SpoorLibrary *library, const char *package, const SpoorFinding *failure);

typedef struct {
    gint64 crash;
    const char *key;
    gint64 run; /* 0 for none */
    int number;
    bool in_replay;
    const char *build; /* nullable */
    gint64 seen;
} SpoorOccurrence;

/* Counts it and ties it to its step. False if the crash has one with this key already. */
bool spoor_db_add_occurrence(SpoorLibrary *library, const SpoorOccurrence *occurrence);

/* Of SpoorStepFlag; 0 if there is no such step. */
gint64 spoor_db_step_flags(SpoorLibrary *library, gint64 run, int number);

/* The step from which a run must be walked again to come to step `number` in the same state. */
int spoor_db_origin(SpoorLibrary *library, gint64 run, int number);

/* Records that a step, which is stored already, caused `failure`. The crash's id, or 0 if there is no run. */
gint64 spoor_db_blame_step(SpoorLibrary *library, gint64 run, int number, const SpoorFinding *failure);

/* Keeps `path` as the crash's, unless it has a better one: verified, or else shorter, or else not foreign. */
void spoor_db_offer_crash_path(SpoorLibrary *library, gint64 crash, const SpoorPath *path, bool verified);

/* Writes a named path with no checks and no way back. */
void spoor_db_put_path(SpoorLibrary *library, const SpoorPath *path);

/* Alike for paths with the same app, reset, crash and lines. */
guint64 spoor_db_essence(const SpoorPath *path);

/* Call these in a transaction, before it alters a path or an order, so that it can be undone. */
void spoor_db_remember_path(SpoorLibrary *library, const char *name);
void spoor_db_remember_order(SpoorLibrary *library, gint64 id);

/* For a `rule` line, the name of the path that it runs; else NULL. Caller frees. */
char *spoor_rule_path_name(const char *line);

/* Brings the orders that an earlier release stored as they were written into their one spelling. */
void spoor_db_respell_orders(SpoorLibrary *library);

/* Renames what `path` includes, by a table from old names to new ones. */
void spoor_db_redirect_includes(SpoorPath *path, GHashTable *new_names);
