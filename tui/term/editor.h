/* Edits one line. Curses owns the terminal; readline only edits a buffer, and a masked line never reaches it,
 * so a secret cannot enter its history or kill ring. One line is edited at a time. */
#pragma once

#include "tui/term/area.h"
#include "tui/term/input.h"

/* `history` (nullable, of strings) is what Up and Ctrl-R find. */
void spoor_editor_begin(const char *initial, const GPtrArray *history);
void spoor_editor_begin_masked(const char *initial);

/* Gives up the line, and whatever search or key sequence is pending. */
void spoor_editor_end(void);

/* Returns whether the gesture accepted the line, which must then be ended. */
bool spoor_editor_feed(const SpoorUiGesture *gesture);

/* Valid until the next call that changes the line. */
const char *spoor_editor_text(void);

/* Caller frees. */
char *spoor_editor_text_before_cursor(void);

/* Replaces the text from byte `start` up to the cursor. */
void spoor_editor_replace(int start, const char *text);

/* Draws the line behind `label` on the area's first row, and puts the cursor in it. */
void spoor_editor_draw(SpoorArea area, const char *label);
