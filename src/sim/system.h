/* The built-in phone's Android: its clock, settings and logs, and the screens that are not the app's. */
#pragma once

#include "device/device.h"
#include "sim/scene.h"

typedef struct {
    gint64 now_ms;
    int rotation;
    bool wifi, mobile_data;
    int battery;
    GQueue log;       /* of lines */
    GPtrArray *files; /* the names of those put on the phone, the newest first */
    GString *handler_log;
    gint64 handler_second; /* of its last entry */
    gsize handlers_before; /* its length when that second began */
    GPtrArray *failures;   /* of SpoorFinding, not yet taken */
    int frozen_ms;         /* for which the next capture is held up */
    int held_up_ms;        /* of captures, not yet taken */
    bool not_responding;   /* the ANR dialog shows */
} SpoorSimSystem;

void spoor_sim_system_init(SpoorSimSystem *system);
void spoor_sim_system_clear(SpoorSimSystem *system);

/* Adds a line in logcat's threadtime form. `level` is one of V, D, I, W, E and F. */
void spoor_sim_system_log(SpoorSimSystem *system, char level, const char *tag, const char *text);

/* Notes that `method` of `activity` ran for a widget. `id` is nullable. */
void spoor_sim_system_note_handler(SpoorSimSystem *system, const char *activity, const char *method,
                                   const char *id, const char *label);

/* Whether the input is an intent for an activity, which starts the app and brings it to the front. */
bool spoor_sim_starts_activity(const SpoorInput *input);

typedef struct {
    SpoorFailureKind kind;
    const char *package, *activity;
    const char *exception; /* a class or a signal; nullable */
    const char *message;   /* nullable */
    const char *frame;     /* the innermost; nullable */
} SpoorSimCrash;

/* Reports the failure as a phone would. The app stops itself, unless it is an ANR. */
void spoor_sim_system_fail(SpoorSimSystem *system, const SpoorSimCrash *crash);

/* The `row` of the views that the system's own screens offer. */
typedef enum {
    SPOOR_SIM_BUTTON_APP_ICON,
    SPOOR_SIM_BUTTON_CLOSE_APP,
    SPOOR_SIM_BUTTON_WAIT,
    SPOOR_SIM_BUTTON_ALLOW,
    SPOOR_SIM_BUTTON_DENY,
} SpoorSimButton;

/* Caller frees each. */
SpoorSimScene *spoor_sim_draw_home(const char *label, int width, int height);
SpoorSimScene *spoor_sim_draw_not_responding(const char *label, int width, int height);
SpoorSimScene *spoor_sim_draw_permission(const char *label, const char *request, int width, int height);

int spoor_sim_system_time_of_day(const SpoorSimSystem *system);

/* How much of the handler log is in its file. InstrumentDroid writes once a second. */
gsize spoor_sim_system_handlers_written(const SpoorSimSystem *system);

/* The `row` of each file is its position in `files`. Caller frees. */
SpoorSimScene *spoor_sim_draw_picker(const GPtrArray *files, int width, int height);
