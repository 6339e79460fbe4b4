/* The state of a running model: its variables, back stack and timers. */
#pragma once

#include "sim/model.h"
#include "sim/system.h"

/* A widget as drawn: its element, and the row of a <repeat> that it stands in. */
typedef struct {
    const SpoorSimElement *element;
    int row;
} SpoorSimPlace;

/* An activity on the back stack. */
typedef struct {
    const SpoorSimElement *activity;
    const SpoorSimElement *overlay; /* the dialog, menu or permission request over it; nullable */
    guint64 serial;
    SpoorSimPlace focus;
    GHashTable *memory; /* what widgets without a variable hold, and how far lists have scrolled */
} SpoorSimWindow;

typedef struct {
    gint64 due_ms;
    const SpoorSimElement *actions;
    guint64 window; /* the timer dies with this one; 0 for none */
} SpoorSimTimer;

typedef struct {
    SpoorSimModel *model;
    SpoorSimSystem *system; /* borrowed */
    char **values;          /* by slot */
    GPtrArray *stack;       /* of SpoorSimWindow */
    GArray *timers;         /* of SpoorSimTimer, soonest first */
    GHashTable *granted;    /* the texts of permission requests */
    guint64 windows_opened;
    bool alive;
    bool read_clock; /* set whenever an evaluation depends on the time */
} SpoorSimProcess;

/* Takes the model. `options` maps option names to the values that replace the model's. */
bool spoor_sim_process_init(SpoorSimProcess *process, SpoorSimModel *model, SpoorSimSystem *system,
                            GHashTable *options, GError **error);
void spoor_sim_process_clear(SpoorSimProcess *process);

/* Ends the process, which forgets all but its persistent variables and permissions; `wipe` forgets those too.
 */
void spoor_sim_process_kill(SpoorSimProcess *process, bool wipe);

/* Brings the variables that stand for the phone's state up to date. */
void spoor_sim_process_read_system(SpoorSimProcess *process);

/* The front window, or NULL. */
SpoorSimWindow *spoor_sim_process_top(const SpoorSimProcess *process);

/* Opens a window, and gives the activity's own variables their first values. */
void spoor_sim_process_push(SpoorSimProcess *process, const SpoorSimElement *activity);

/* Takes `value`. */
void spoor_sim_process_set(SpoorSimProcess *process, int slot, char *value);
void spoor_sim_process_set_row(SpoorSimProcess *process, const char *item, int index);

/* An attribute's value now. The text is NULL if the element lacks it; the caller frees it. */
char *spoor_sim_text(SpoorSimProcess *process, const SpoorSimElement *element, const char *name);
int spoor_sim_number(SpoorSimProcess *process, const SpoorSimElement *element, const char *name,
                     int fallback);
bool spoor_sim_flag(SpoorSimProcess *process, const SpoorSimElement *element, const char *name,
                    bool fallback);

/* Whether the element's `if` holds, or it has none. */
bool spoor_sim_applies(SpoorSimProcess *process, const SpoorSimElement *element);

/* What a widget of the front window holds: in its variable if it has one. Never NULL. */
const char *spoor_sim_widget_value(const SpoorSimProcess *process, SpoorSimPlace place);
void spoor_sim_widget_set_value(SpoorSimProcess *process, SpoorSimPlace place, char *value);
