/* The steps of the path, run or crash that is selected, and the screen recorded at each. Needs no device. */
#pragma once

#include "path/path.h"
#include "tui/shell/ui.h"

typedef struct SpoorTrack {
    SpoorPaneId pane; /* that lists the steps */
    char *target;     /* NULL while nothing is selected */
    SpoorPath *path;  /* NULL for the steps of a run, which are read as they are shown */
    gint64 run;
    int count;
} SpoorTrack;

void spoor_track_init(SpoorUi *ui);
void spoor_track_clear(SpoorUi *ui);

/* `target` is nullable. The cursor stays where it is if the target is the same as before. */
void spoor_track_show_path(SpoorUi *ui, SpoorPaneId pane, const char *target);
void spoor_track_show_run(SpoorUi *ui, SpoorPaneId pane, const char *target, gint64 run, int count);

/* The event under the cursor, or NULL. Valid until the next step is read. */
const SpoorEvent *spoor_track_event(SpoorUi *ui);

/* Why nothing can be done with the target, or with it on a device; or NULL. */
const char *spoor_track_needs_target(SpoorUi *ui);
const char *spoor_track_needs_device(SpoorUi *ui);

/* Runs `command`, which may hold options, on the target, and goes to the Explore view to watch. */
void spoor_track_run_on_device(SpoorUi *ui, const char *command);

/* Asks how many times to replay the target. */
void spoor_track_measure(SpoorUi *ui);
