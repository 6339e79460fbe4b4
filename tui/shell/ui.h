/* The root of the UI: its main loop, its library, and a home for each module's private state. All of tui/
 * runs on the main thread, but for the functions that are handed to jobs.h. */
#pragma once

#include "library/library.h"

typedef struct SpoorUi SpoorUi;
typedef void (*SpoorUiFunc)(SpoorUi *ui);

/* Takes `library`. To browse a saved dump, that is NULL and `inspected` is the dump's title, which is
 * borrowed. `draw` draws a whole frame. */
SpoorUi *spoor_ui_new(SpoorLibrary *library, const char *inspected, SpoorUiFunc draw);
void spoor_ui_free(SpoorUi *ui);

SpoorLibrary *spoor_ui_library(const SpoorUi *ui);
const char *spoor_ui_inspected(const SpoorUi *ui);

/* Defines `Type *getter(SpoorUi *)`, which gives a module its private state. The state starts as zeroes at
 * the first call, and lasts as long as the UI. The two functions take a `Type *`, and may be NULL. */
/* NOLINTBEGIN(bugprone-macro-parentheses): a type cannot stand in them. */
#define SPOOR_UI_STATE(Type, getter, init, clear) \
    static Type *getter(SpoorUi *ui) \
    { \
        static char key; \
        return spoor_ui_state(ui, &key, sizeof(Type), (GDestroyNotify)(init), (GDestroyNotify)(clear)); \
    }
/* NOLINTEND(bugprone-macro-parentheses) */

void *spoor_ui_state(SpoorUi *ui, const void *key, gsize size, GDestroyNotify init, GDestroyNotify clear);

/* Says that the library has changed, so that the view reads it again before the next frame. */
void spoor_ui_mark_stale(SpoorUi *ui);

/* Whether it was marked since the last call. */
bool spoor_ui_take_stale(SpoorUi *ui);

void spoor_ui_draw(SpoorUi *ui);

/* Draws in a moment, once for any number of calls. A gesture needs no such call. */
void spoor_ui_draw_soon(SpoorUi *ui);

/* Blocks until spoor_ui_quit(). */
void spoor_ui_loop(SpoorUi *ui);
void spoor_ui_quit(SpoorUi *ui);
bool spoor_ui_is_quitting(const SpoorUi *ui);
