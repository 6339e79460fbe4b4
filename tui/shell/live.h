/* The UI's side of the worker: it starts it, gives it lines, and keeps what it last said. */
#pragma once

#include "command/worker.h"
#include "tui/shell/ui.h"

/* The run that is being recorded, as far as its steps have arrived. */
typedef struct {
    gint64 id; /* 0 before the first */
    int last_step;
    SpoorChooser last_chooser;
    GArray *discoveries; /* of gint64: the steps that reached a new activity */
} SpoorLiveRun;

const SpoorLiveRun *spoor_live_run(SpoorUi *ui);

/* The latest; NULL while there is no device. */
const SpoorSnapshot *spoor_live_snapshot(SpoorUi *ui);

/* The app that the library's views are about; NULL for all. It is borrowed. */
const char *spoor_live_package(SpoorUi *ui);
void spoor_live_set_package(SpoorUi *ui, const char *package);

/* Why there is no device; nullable. The setter takes it. */
const GError *spoor_live_trouble(SpoorUi *ui);
void spoor_live_set_trouble(SpoorUi *ui, GError *trouble);

/* Marks a look-up of devices or apps as under way. The result is borrowed until the look-up is ended. */
GCancellable *spoor_live_begin_look_up(SpoorUi *ui, const char *what);
void spoor_live_end_look_up(SpoorUi *ui);

/* Borrows `options`, which must name the package. `on_trouble` is called if the worker cannot go on. */
void spoor_live_start(SpoorUi *ui, const SpoorOptions *options, SpoorUiFunc on_trouble);

/* Ends the run, and waits for the worker and for any look-up. Returns whether the app failed meanwhile.
 * Blocks, within a bound. */
bool spoor_live_stop(SpoorUi *ui);

/* Quits once the waiting lines have run, so that no `save` is lost. A second call quits at once. */
void spoor_live_leave(SpoorUi *ui);

/* Whether panes show screenshots in place of wireframes. */
bool spoor_live_shows_pictures(SpoorUi *ui);
void spoor_live_toggle_pictures(SpoorUi *ui);

/* There must be a device. */
void spoor_live_submit(SpoorUi *ui, const char *line);

/* Stops whatever spoor is doing or waiting for. */
void spoor_live_interrupt(SpoorUi *ui);

/* Hands the worker's question to `ask`, once, if there is one. NULL as the answer declines. */
void spoor_live_offer_question(SpoorUi *ui, void (*ask)(SpoorUi *ui, const SpoorQuestion *question));
void spoor_live_answer(SpoorUi *ui, const char *answer);

bool spoor_live_has_device(SpoorUi *ui);

/* Whether something is being waited for. */
bool spoor_live_is_busy(SpoorUi *ui);

/* Whether the snapshot may not yet show what the tester has asked for. */
bool spoor_live_is_behind(SpoorUi *ui);

/* Whether the worker takes steps by itself. */
bool spoor_live_is_running(SpoorUi *ui);

/* Says what is being waited for, once that has taken a while. False if it added nothing. */
bool spoor_live_add_wait(SpoorUi *ui, GString *line);

/* Obstacles for actions: each says what is lacking, or gives NULL. */
const char *spoor_needs_library(SpoorUi *ui);
const char *spoor_needs_device(SpoorUi *ui);
const char *spoor_needs_screen(SpoorUi *ui);
