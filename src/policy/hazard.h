/* What an act would do to the tester's account, as far as the screen tells. Pure. */
#pragma once

#include "path/event.h"

typedef struct {
    bool is_basic; /* even the basic guard keeps off it */
    const char *reason;
} SpoorHazard;

/* For each widget, in tree order: the hazard of touching it, or NULL. A label shares its button's. Caller
 * frees the array. */
const SpoorHazard **spoor_screen_hazards(const SpoorScreen *screen);

/* One of those. */
const SpoorHazard *spoor_widget_hazard(const SpoorScreen *screen, const SpoorWidget *widget);

/* Of an event that names its act and needs no widget: a link, an intent or the call key. Nullable. */
const SpoorHazard *spoor_event_hazard(const SpoorEvent *event);

/* Whether a label alone says that it logs out, closes the account or pays. */
bool spoor_label_is_grave(const char *label);

/* Whether a second tap on `widget` can do no harm, as far as the screen tells: it has no hazard, and is no
 * switch and no button of a form or a dialog, except one that only closes it. */
bool spoor_widget_is_harmless(const SpoorScreen *screen, const SpoorWidget *widget);

/* The widget that takes a touch on `widget`: itself, one around it or one under it. Nullable. */
const SpoorWidget *spoor_widget_button(const SpoorScreen *screen, const SpoorWidget *widget);
