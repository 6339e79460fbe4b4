/* How two screens differ. Pure. */
#pragma once

#include "screen/identity.h"

/* Whether both have the same widgets in the same places, whatever their text. */
bool spoor_screen_same_layout(const SpoorScreen *a, const SpoorScreen *b);

/* Whether `after` differs from `before` in anything but the focus and toasts. Either may be NULL. */
bool spoor_screen_reacted(const SpoorScreen *before, const SpoorScreen *after);

/* How much the two have in common, from 0 to 1: half by their kinds of widget, half by their labels. */
double spoor_screen_similarity(const SpoorScreen *a, const SpoorScreen *b);

/* Whether it shows a progress indicator or nothing at all, as a screen does while its data is on the way. */
bool spoor_screen_looks_busy(const SpoorScreen *screen);

/* For each widget of `screen`, whether `other` has none of its kind, flags and text. Caller frees. */
bool *spoor_screen_changes(const SpoorScreen *screen, const SpoorScreen *other);
