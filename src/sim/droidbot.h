/* Reads the folder that DroidBot, or a fork of it, leaves after a run. */
#pragma once

#include "sim/scene.h"

typedef struct {
    char *id;     /* its state_str */
    char *layout; /* the same for states that differ only in their texts */
    /* Its visible views. Each one's `source` is this state, and its `row` its position. */
    SpoorSimScene *scene;
} SpoorDroidbotState;

typedef enum {
    SPOOR_DROIDBOT_TOUCH,
    SPOOR_DROIDBOT_LONG_TOUCH,
    SPOOR_DROIDBOT_SET_TEXT, /* `text` was typed */
    SPOOR_DROIDBOT_SCROLL,   /* `text` is up, down, left or right: the way the view travels */
    SPOOR_DROIDBOT_SWIPE,    /* from `point` to `end_point` */
    SPOOR_DROIDBOT_KEY,      /* `text` is its name, such as BACK */
    SPOOR_DROIDBOT_INTENT,   /* `text` is a whole "am ..." line, which must never reach a shell */
    SPOOR_DROIDBOT_STOP,     /* the app was killed */
    SPOOR_DROIDBOT_RESTART,  /* a fork's fresh_restart: the app was wiped and started */
    SPOOR_DROIDBOT_OTHER,    /* nothing to replay; `text` is its type */
} SpoorDroidbotKind;

typedef struct {
    SpoorDroidbotKind kind;
    char *file;                          /* the name of the file that it came from */
    gint64 time_s;                       /* from its tag, which is local time; 0 if it has none */
    const SpoorDroidbotState *from, *to; /* NULL where the state was not saved */
    bool has_point;
    SpoorPoint point, end_point; /* `point` is the centre of its view unless it has coordinates */
    int view;                    /* the position of its view among those of `from`, in tree order; or -1 */
    char *text;                  /* never NULL */
} SpoorDroidbotEvent;

typedef struct {
    char *package;
    char *main_activity; /* a full class name; nullable */
    GPtrArray *states;   /* of SpoorDroidbotState, each distinct, in the order of their first files */
    GPtrArray *events;   /* of SpoorDroidbotEvent, in the order of the run */
    GPtrArray *unusable; /* the names of files that were passed over, such as one that is cut short */
    GHashTable *by_id;   /* of the states */
} SpoorDroidbotRun;

/* Needs utg.js, states/ and events/. Blocks. */
SpoorDroidbotRun *spoor_droidbot_read(const char *folder, GError **error);
void spoor_droidbot_run_free(SpoorDroidbotRun *run);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpoorDroidbotRun, spoor_droidbot_run_free)

/* The state as a screen, whose widgets are in the order of its views. Caller unrefs. */
SpoorScreen *spoor_droidbot_state_screen(const SpoorDroidbotState *state, GError **error);

/* The parts of spoor_droidbot_read() that do no I/O. States are added before the events that name them. Each
 * returns NULL or false for a text that is not such a file. */
SpoorDroidbotRun *spoor_droidbot_run_new(const char *utg_text);
bool spoor_droidbot_add_state(SpoorDroidbotRun *run, const char *text);
bool spoor_droidbot_add_event(SpoorDroidbotRun *run, const char *text, const char *file);
