/* Tells the app's windows from the system's. Pure. */
#pragma once

#include "screen/screen.h"

/* The windows that a tester deals with, the topmost last, out of all that the display shows, the topmost
 * first: the foreground app's with their popups, or else the one that covers them. Toasts are kept. NULL if
 * there are only bars and a keyboard, as when the app does not answer. Caller unrefs. */
SpoorScreen *spoor_windows_in_front(SpoorScreen *all);

/* Whether Android has put a dialog of its own over the app, other than that of a crash: a warning, a hint, or
 * the offer to save a password. `button` gets what closes it and agrees to nothing, or NULL for BACK. */
bool spoor_windows_find_notice(const SpoorScreen *screen, const SpoorWidget **button);

/* The button with this id in a window of the system's; NULL if there is none. */
const SpoorWidget *spoor_windows_system_button(const SpoorScreen *screen, const char *id);
