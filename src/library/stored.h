/* What the files of this folder share. For them only; errors stay in the handle. */
#pragma once

#include "library/db.h"
#include "library/pages.h"
#include "library/runs.h"

/* An event in the five columns that steps and edges have for it. The first three are ids, 0 for none. */
typedef struct {
    gint64 event, before, after;
    int reaction_ms, delay_ms;
} SpoorStoredEvent;

#define EVENT_VALUES(stored) \
    INT((stored).event), ID((stored).before), ID((stored).after), INT((stored).reaction_ms), \
        INT((stored).delay_ms)

/* What spoor_rows_event() reads, from a table called `t`. */
#define EVENT_COLUMNS \
    " e.text, b.activity, b.digest, b.shape, b.content, a.activity, a.digest, a.shape, a.content," \
    " t.reaction_ms, t.delay_ms "
#define EVENT_JOINS \
    " LEFT JOIN phrases e ON e.id = t.event LEFT JOIN sightings b ON b.id = t.before" \
    " LEFT JOIN sightings a ON a.id = t.after "

/* What spoor_rows_step() reads. */
#define STEP_COLUMNS \
    " t.run, t.number, r.text, t.started_ms, t.duration_ms, t.new_activity, t.new_screen," \
    " t.ends_in_app, t.crash, coalesce(f.joined, f.id), w.id, w.name, t.new_page, t.new_code," EVENT_COLUMNS
#define STEP_JOINS \
    EVENT_JOINS "LEFT JOIN phrases r ON r.id = t.reason LEFT JOIN pages f ON f.id = t.from_page" \
                " LEFT JOIN pages p ON p.id = t.page LEFT JOIN pages w ON w.id = coalesce(p.joined, p.id) "

/* The runs of the app ?1, or only the run ?2, end to end on one line of time. In the sum of all runs, a
 * replay takes none: it is not `timed`. */
#define WITH_PLACED_RUNS \
    "WITH chosen AS (SELECT id, started, duration_ms, ?2 != 0 OR kind != 'replay' AS timed" \
    " FROM runs WHERE iif(?2 = 0, package = ?1, id = ?2))," \
    " placed AS (SELECT *, row_number() OVER in_order AS position," \
    " sum(timed * duration_ms) OVER in_order - timed * duration_ms AS earlier_ms FROM chosen" \
    " WINDOW in_order AS (ORDER BY started, id))"

/* stored.c: how events, steps and paths lie in rows */

/* The id of the row that holds `text`, which is added if need be; 0 for NULL. */
gint64 spoor_db_phrase(SpoorLibrary *library, const char *text);
SpoorStoredEvent spoor_db_event(SpoorLibrary *library, const SpoorEvent *event);

/* These give NULL, and fail the handle, for a row that makes no sense. */
SpoorEvent *spoor_rows_event(SpoorRows *rows);
SpoorStep *spoor_rows_step(SpoorRows *rows);
SpoorPath *spoor_rows_path(SpoorRows *rows); /* from its text, whether it is foreign, and its import key */

/* Writes a named path with no checks and no way back. Its id. */
gint64 spoor_db_put_path(SpoorLibrary *library, const SpoorPath *path);

/* Alike for paths with the same app, reset, expected finding and lines. It is stored, so it must not change.
 */
guint64 spoor_db_content_hash(const SpoorPath *path);

/* What the tester removes is noted by one of these keys, which tell nothing of its text. */
guint64 spoor_db_path_key(const SpoorPath *path);
guint64 spoor_db_tag_key(const SpoorPath *path, const char *tag);
guint64 spoor_db_order_key(const char *package, const char *line);
guint64 spoor_db_run_key(const char *key);
void spoor_db_note_removal(SpoorLibrary *library, guint64 key);
bool spoor_db_was_removed(SpoorLibrary *library, guint64 key);

/* orders.c */

/* Of SpoorOrder: the rules of all apps. */
GPtrArray *spoor_db_rules(SpoorLibrary *library);

/* screens.c */

/* `screen` is nullable. */
void spoor_db_keep_screen(SpoorLibrary *library, const SpoorScreen *screen);

/* The XML in a stored screen, or NULL if that is damaged. */
GBytes *spoor_db_unpack_screen(const void *packed, gsize size);

/* recording.c */

/* Adds a step without its screens, and brings the run's totals, visits and links up to date. */
SpoorStoredEvent spoor_db_append_step(SpoorLibrary *library, const SpoorStep *step, bool starts_in_app);

/* The part of that which is about pages. The step before ended at `since_ms`. */
void spoor_db_note_pages(SpoorLibrary *library, const SpoorStep *step, gint64 event, gint64 since_ms);

/* pages.c, page_book.c and page_widgets.c */

enum {
    MAX_LABEL_CHARS = 40 /* of a page's widget */
};

/* The id of the page that has this name now, or 0. */
gint64 spoor_db_page_named(SpoorLibrary *library, const char *package, const char *name);

/* `wanted`, with a number behind it if it is taken. Caller frees. */
char *spoor_db_free_page_name(SpoorLibrary *library, const char *package, const char *wanted);
void spoor_db_rename_page(SpoorLibrary *library, gint64 id, const char *name);

/* As spoor_page_book_place_step(), with the examples that the book has read so far. */
void spoor_db_place_step(SpoorPageBook *book, SpoorStep *step, bool starts_in_app);

/* Afterwards, each key of a page in `source` leads to a page here. The screens must have been copied. */
void spoor_db_merge_pages(SpoorLibrary *library, SpoorLibrary *source, const char *package);

/* Notes what the step's screens offer, and what it tried. */
void spoor_db_note_widgets(SpoorLibrary *library, const SpoorStep *step);

/* edges.c */

/* Counts one more passage of an edge, whose latest event is now `event`. */
void spoor_db_add_edge(SpoorLibrary *library, const char *package, const SpoorEdge *edge,
                       SpoorStoredEvent event);

/* Takes in an edge from another library. */
void spoor_db_merge_edge(SpoorLibrary *library, const char *package, const SpoorEdge *edge);

/* findings.c */

/* The id of the same bug, which is added if need be. `finding` gets the signature that it has here. */
gint64 spoor_db_keep_finding(SpoorLibrary *library, const char *package, SpoorFinding *finding);

/* The path that is kept with a finding, or NULL. Caller frees. */
SpoorPath *spoor_db_finding_path(SpoorLibrary *library, gint64 id);

/* Keeps `path` with a finding, unless that has a better one: verified, or else shorter, or else not foreign.
 * Call it in a transaction. */
void spoor_db_offer_finding_path(SpoorLibrary *library, gint64 id, const SpoorPath *path, bool verified);

/* occurrences.c */

typedef struct {
    gint64 finding;
    const char *key;
    gint64 run; /* 0 for none */
    int number;
    bool in_replay;
    const char *build; /* nullable */
    gint64 seen;
} SpoorOccurrence;

/* Counts it and ties it to its step. False if the finding has one with this key already. */
bool spoor_db_add_occurrence(SpoorLibrary *library, const SpoorOccurrence *occurrence);

/* Records that a step, which is stored already, led to `finding`. Its id, or 0 if there is no such run. */
gint64 spoor_db_add_step_finding(SpoorLibrary *library, gint64 run, int number, SpoorFinding *finding);

/* The step from which a run must be walked again to come to step `number` in the same state. */
int spoor_db_origin(SpoorLibrary *library, gint64 run, int number);

/* marks.c */

char *spoor_db_mark_key(const SpoorFinding *finding);
bool spoor_db_mark_fits(const char *key, const SpoorFinding *finding);

/* The key of a known mark that fits the finding, or NULL. Caller frees. */
char *spoor_db_mark_of(SpoorLibrary *library, const char *package, const SpoorFinding *finding);

/* undo.c */

/* Call these in a transaction, before it alters a path or an order, so that it can be undone. */
void spoor_db_remember_path(SpoorLibrary *library, const char *package, const char *name);
void spoor_db_remember_order(SpoorLibrary *library, gint64 id);

/* paths.c */

/* The id of this app's path of that name, or 0. */
gint64 spoor_db_own_path(SpoorLibrary *library, const char *package, const char *name);

/* The path that `name` means in a path or a rule of `package` (nullable), as paths.h describes: its id or 0,
 * and the path itself. */
gint64 spoor_db_find_path(SpoorLibrary *library, const char *package, const char *name);
SpoorPath *spoor_db_named_path(SpoorLibrary *library, const char *package, const char *name, GError **error);

void spoor_db_redirect_include(SpoorEvent *include, const char *name);
