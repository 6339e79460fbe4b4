/* The track: the steps of the path, run or crash that is selected, and the screen recorded at each. It needs
 * no device. */
#pragma once

#include "path/path.h"
#include "screen/picture.h"
#include "tui/shell/pane.h"

extern const SpoorPaneOps spoor_steps_pane, spoor_recorded_pane;

typedef struct {
    char *target;    /* as commands name it; NULL while nothing is selected */
    gint64 finding;  /* that the target names, or 0 */
    SpoorPath *path; /* NULL for the steps of a run, which are read as they are shown */
    gint64 run;
    int count;
    SpoorPicture *picture; /* of the finding; nullable */
} SpoorTrack;

const SpoorTrack *spoor_track(SpoorUi *ui);

/* `target` is nullable. The cursor stays where it is if the target is the same as before. */
void spoor_track_show_path(SpoorUi *ui, const char *target);
void spoor_track_show_run(SpoorUi *ui, const char *target, gint64 run, int count);

/* Call it once after either of those. */
void spoor_track_show_finding_picture(SpoorUi *ui, const char *package, const char *signature);

/* The event under the cursor, or NULL. Valid until the next step is read. */
const SpoorEvent *spoor_track_event(SpoorUi *ui);
