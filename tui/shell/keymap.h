/* The UI's actions, and which key does what: the actions' default keys, and the tester's `key-bind` lines
 * over them. */
#pragma once

#include "tui/shell/ui.h"
#include "tui/term/line.h"

/* It drives the keys, the key bar, the help and `key-bind`. Tables give the first five fields by position. */
typedef struct {
    const char *name;
    const char *keys;  /* the default ones, separated by spaces */
    const char *label; /* in the key bar; NULL keeps it out of there */
    const char *summary;
    const char *(*obstacle)(SpoorUi *ui); /* why it cannot be done now, or NULL; nullable */

    /* One of these three, as the macros below give them. */
    SpoorUiFunc run;
    void (*run_on)(SpoorUi *ui, const char *word);
    const char *word;
    void (*run_by)(SpoorUi *ui, int number);
    int number;

    const char *(*relabel)(SpoorUi *ui); /* a label that depends on the moment; nullable */
    bool in_dialogs;                     /* it also works on a pager's rows */
} SpoorUiAction;

#define DO(function) .run = (function)
#define ON(function, text) .run_on = (function), .word = (text)
#define BY(function, amount) .run_by = (function), .number = (amount)

/* Where a key applies: a bit for each pane of each view, and one for the panes of dialogs. */
typedef guint64 SpoorScope;
#define SPOOR_SCOPE_PANES 63
#define SPOOR_SCOPE_DIALOG ((SpoorScope)1 << SPOOR_SCOPE_PANES)
#define SPOOR_SCOPE_VIEWS (SPOOR_SCOPE_DIALOG - 1)
#define SPOOR_SCOPE_ALL G_MAXUINT64

typedef struct {
    char *key;
    const SpoorUiAction *action; /* nullable */
    char *line;                  /* nullable; with neither, the key does nothing */
} SpoorKeyBinding;

/* Binds the action's default keys. A further call widens its scope. Borrows `action`. */
void spoor_keymap_add_action(SpoorUi *ui, const SpoorUiAction *action, SpoorScope scope);

/* Ignores case. NULL if there is none. */
const SpoorUiAction *spoor_keymap_find_action(SpoorUi *ui, const char *name);
SpoorScope spoor_keymap_scope_of(SpoorUi *ui, const SpoorUiAction *action);

/* Obeys the `key-bind` lines of an rc file, or of the default one for NULL. Bad lines become notices. */
void spoor_keymap_read_rc(SpoorUi *ui, const char *given);

/* Obeys one `key-bind KEY ACTION`, `key-bind KEY COMMAND...` or `key-bind KEY none` line. */
bool spoor_keymap_bind(SpoorUi *ui, const char *line, GError **error);

/* NULL if the key is not bound anywhere in `scope`. */
const SpoorKeyBinding *spoor_keymap_look_up(SpoorUi *ui, const char *key, SpoorScope scope);

/* Of SpoorKeyBinding. The first that fits wins, so the tester's latest comes first. */
const GPtrArray *spoor_keymap_bindings(SpoorUi *ui);

/* The keys that run an action, separated by spaces, the tester's own first. Caller frees. */
char *spoor_keymap_keys(SpoorUi *ui, const SpoorUiAction *action);

/* Appends `hint`, in which {action} stands for that action's key, and [Name] is a fixed key. */
void spoor_keymap_add_hint(SpoorUi *ui, GString *line, SpoorStyle style, const char *hint);
