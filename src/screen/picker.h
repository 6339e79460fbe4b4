/* Finds the way to one file through Android's pickers: that of documents, and that of photos. Pure. */
#pragma once

#include "screen/screen.h"

/* `activity` is a full class name, and nullable. */
bool spoor_activity_is_picker(const char *activity);

typedef enum {
    SPOOR_PICKING_WAIT,   /* nothing that shows leads to the file */
    SPOOR_PICKING_OPEN,   /* tap the widget, which opens the search */
    SPOOR_PICKING_SEARCH, /* type the file's name into the widget, which has the focus */
    SPOOR_PICKING_CHOOSE, /* tap the widget, which is the file */
} SpoorPickingMove;

/* The next move on `screen`, and its widget. `earlier` is what showed before the file was put on the phone.
 * It never chooses a file that might be another. */
SpoorPickingMove spoor_picker_next(const SpoorScreen *screen, const SpoorScreen *earlier, const char *name,
                                   const SpoorWidget **widget);

/* The button that ends a picker in which several files can be chosen, or NULL. */
const SpoorWidget *spoor_picker_done_button(const SpoorScreen *screen);
