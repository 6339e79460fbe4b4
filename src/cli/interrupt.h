/* SIGINT, SIGTERM and SIGHUP, for the commands that have no UI. Main thread only. */
#pragma once

#include <gio/gio.h>

/* Cancelled by the first of them; a second SIGINT, after a while, ends the program at once. Never freed. */
GCancellable *spoor_interrupt_watch(void);

/* Ends the program by the signal that came, if one did, so that a shell sees it. */
void spoor_interrupt_raise(void);
