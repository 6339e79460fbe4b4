/* Owns the terminal: starts and ends curses, and keeps it right through resizes, Ctrl-Z and every signal.
 * There is one, and its callbacks run in the default main context. */
#pragma once

#include "tui/term/input.h"

typedef struct {
    SpoorUiGestureFunc gesture;
    void (*redraw)(void *data); /* after a batch of gestures, a resize or a return to the foreground */
    void (*stop)(int signal,
                 void *data); /* SIGINT, SIGTERM, or SIGHUP, which stands for a lost terminal too */
} SpoorTerminalCallbacks;

bool spoor_terminal_open(const SpoorTerminalCallbacks *callbacks, void *data, GError **error);
void spoor_terminal_close(void);

/* Hands the terminal to another program, and takes it back. */
void spoor_terminal_lend(void);
void spoor_terminal_reclaim(void);

/* While set, Ctrl-C arrives as a key and raises no signal. */
void spoor_terminal_catch_interrupt(bool catch);

void spoor_terminal_begin_frame(void);

/* Shows the cursor there in this frame; otherwise it is hidden. */
void spoor_terminal_place_cursor(int x, int y);
void spoor_terminal_end_frame(void);

/* Makes the next frame repaint every cell. */
void spoor_terminal_distrust(void);
void spoor_terminal_ring(void);
