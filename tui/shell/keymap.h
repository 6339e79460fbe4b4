/* Which key does what: the defaults of the action table, and the tester's `key-bind` lines over them. */
#pragma once

#include "tui/actions.h"

void spoor_keymap_init(SpoorUi *ui);

/* Obeys the `key-bind` lines of an rc file, or of the default one for NULL. Bad lines become notices. */
void spoor_keymap_read_rc(SpoorUi *ui, const char *given);

/* Obeys one `key-bind KEY ACTION`, `key-bind KEY COMMAND...` or `key-bind KEY none` line. */
bool spoor_keymap_bind(SpoorUi *ui, const char *line, GError **error);

/* Does what the key is bound to in the focused pane. False if that is nothing. */
bool spoor_keymap_press(SpoorUi *ui, const char *key);

/* The keys that run an action, separated by spaces, the tester's own first. Caller frees. */
char *spoor_keymap_keys(const SpoorUi *ui, const SpoorUiAction *action);

/* Appends `hint`, in which {action} stands for that action's key and [Name] is a key that cannot be rebound.
 */
void spoor_keymap_add_hint(const SpoorUi *ui, GString *line, SpoorStyle style, const char *hint);

typedef struct {
    char *key;
    const SpoorUiAction *action; /* nullable */
    char *line;                  /* nullable; with neither, the key does nothing */
    unsigned scope;
} SpoorKeyBinding;
