/* Turns what curses reads into whole keys, pastes and mouse acts. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum {
    SPOOR_GESTURE_KEY,
    SPOOR_GESTURE_PASTE,
    SPOOR_GESTURE_CLICK,
    SPOOR_GESTURE_DOUBLE_CLICK,
    SPOOR_GESTURE_WHEEL,
} SpoorUiGestureKind;

/* Borrows all, for the length of the call that is given it. */
typedef struct {
    SpoorUiGestureKind kind;
    const char *name;  /* of a key: "a", "Space", "Enter", "Ctrl-l", "Alt-b", "F5"; else "" */
    const char *bytes; /* a key as readline knows it, or the pasted text on one line; else "" */
    bool is_text;      /* `bytes` is text to insert */
    int x, y;
    int rows; /* how far the wheel turned; negative is up */
} SpoorUiGesture;

typedef void (*SpoorUiGestureFunc)(const SpoorUiGesture *gesture, void *data);

/* Call once curses has started. */
void spoor_input_start(void);

/* Hands over the next gesture, or returns false if none has arrived. Never waits long. */
bool spoor_input_read(SpoorUiGestureFunc func, void *data);

bool spoor_gesture_is(const SpoorUiGesture *gesture, const char *name);

/* The name that gestures use for a key written as "enter", "C-l", "^L", "M-x" and the like, or NULL if there
 * is no such key. Caller frees. */
char *spoor_input_key_name(const char *written);
