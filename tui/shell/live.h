/* The UI's side of the worker: it starts it, hears from it and puts its questions. */
#pragma once

#include "tui/shell/ui.h"

typedef struct SpoorLive {
    SpoorOptions given;   /* by the tester's command line */
    SpoorOptions options; /* the same, with what was picked */
    GStringChunk *picked;
    const char *welcome; /* nullable; shown with the first snapshot */

    SpoorWorker *worker; /* NULL while there is no device */
    GError *trouble;     /* why there is none; nullable */
    bool app_failed;
    GCancellable *cancel; /* of a picker's look-up; NULL unless one is under way */

    char *busy;   /* what is being waited for; nullable */
    bool behind;  /* a line has been submitted since the last snapshot */
    bool leaving; /* the tester has quit, but lines of theirs have yet to run */
    gint64 busy_since;
    guint ticker;

    gint64 run;
    int last_step;
    SpoorChooser last_chooser;
    GArray *discoveries; /* of gint64: the steps that reached a new activity */

    SpoorQuestionKind question_kind;
    char *question; /* waiting for the tester to leave a prompt; nullable */
    SpoorQr *question_qr;
} SpoorLive;

/* Borrows both. */
void spoor_live_init(SpoorUi *ui, const SpoorOptions *options, const char *welcome);
void spoor_live_clear(SpoorUi *ui);

/* `options` must name the package by now. */
void spoor_live_start(SpoorUi *ui);

/* Ends the run, and waits for the worker and for any look-up. Blocks, within a bound. */
void spoor_live_stop(SpoorUi *ui);

/* Quits once the lines that are waiting have run, so that no `save` is lost; at once if it is called again.
 */
void spoor_live_leave(SpoorUi *ui);

void spoor_live_set_busy(SpoorUi *ui, const char *what);

/* Says what is being waited for, once that has taken a while. False if it added nothing. */
bool spoor_live_add_wait(SpoorUi *ui, GString *line);

/* Stops whatever spoor is doing or waiting for. */
void spoor_live_interrupt(SpoorUi *ui);

/* Opens the worker's question, if there is one and the tester is not typing. */
void spoor_live_offer_question(SpoorUi *ui);

/* Why nothing can be done on a device now, or NULL. */
const char *spoor_live_obstacle(SpoorUi *ui);

/* Whether the worker takes steps by itself. */
bool spoor_live_is_running(const SpoorUi *ui);

/* The app that the library's views are about; NULL for all. */
const char *spoor_live_package(const SpoorUi *ui);
