/* The stack of dialogs and prompts over the view. The top one gets every gesture. */
#pragma once

#include "tui/shell/pane.h"
#include "tui/term/input.h"

typedef struct {
    void (*draw)(SpoorUi *ui, void *state);
    void (*handle)(SpoorUi *ui, void *state, const SpoorUiGesture *gesture);
    GDestroyNotify free;
    bool edits; /* it has begun the editor, which closing ends; nothing may open over it */
} SpoorDialogOps;

typedef void (*SpoorReplyFunc)(SpoorUi *ui, const char *reply, const char *context);

/* What a dialog asks, and who hears the answer once it has closed. The strings are copied. */
typedef struct {
    const char *title;
    const char *text; /* may have several lines; nullable */
    SpoorReplyFunc reply;
    const char *context;            /* handed to `reply`; nullable */
    void (*cancelled)(SpoorUi *ui); /* nullable */
} SpoorUiRequest;

/* Takes `state`. `pane` (nullable) is the one that keys for moving and searching then act on. Returns the
 * dialog's copy of `request`. */
const SpoorUiRequest *spoor_dialog_open(SpoorUi *ui, const SpoorDialogOps *ops, const SpoorUiRequest *request,
                                        void *state, SpoorPane *pane);

/* Closes the top one. Its state and its request last until the next gesture. */
void spoor_dialog_close(SpoorUi *ui);
void spoor_dialog_close_all(SpoorUi *ui);

/* Each closes the top dialog and then tells its request. */
void spoor_dialog_reply(SpoorUi *ui, const char *reply);
void spoor_dialog_cancel(SpoorUi *ui);

/* Whether the gesture is Esc or Ctrl-C. */
bool spoor_gesture_cancels(const SpoorUiGesture *gesture);

/* How many are open. */
guint spoor_dialog_count(SpoorUi *ui);
bool spoor_dialog_is_editing(SpoorUi *ui);

/* The pane of the topmost dialog that has one, or NULL. */
SpoorPane *spoor_dialog_pane(SpoorUi *ui);

/* False if there is no dialog. */
bool spoor_dialog_handle(SpoorUi *ui, const SpoorUiGesture *gesture);
void spoor_dialog_draw_all(SpoorUi *ui);

/* The width of text in a dialog that would like `wanted`. */
int spoor_dialog_width(int wanted);

/* The request's text, wrapped, with a blank line after it if there is any. Caller unrefs. */
GPtrArray *spoor_dialog_intro(const SpoorUiRequest *request, int width);

/* Draws a box in the middle of the terminal, and `keys` (see spoor_keymap_add_hint()) over the key bar.
 * Returns the area for text, which is smaller than was asked if the terminal is. */
SpoorArea spoor_dialog_draw_box(SpoorUi *ui, const char *title, int width, int height, const char *keys);
