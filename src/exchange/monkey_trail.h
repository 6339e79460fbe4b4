/* Turns Monkey's low-level events into a path, for the readers of its logs and scripts. Pure. */
#pragma once

#include "exchange/monkey.h"

/* What a path cannot hold. */
typedef enum {
    SPOOR_LOSS_TRACKBALL,
    SPOOR_LOSS_FLIP,
    SPOOR_LOSS_PERMISSION,
    SPOOR_LOSS_SECOND_FINGER,
    SPOOR_LOSS_COUNT,
} SpoorLoss;

typedef struct {
    const char *source;
    SpoorMonkeyImport *import;
    char *launcher; /* the component that stands for the app; NULL until it is launched */
    bool has_gap;
    int gap_ms; /* slept since the last event */
    bool finger_down;
    SpoorPoint from, to;
    int held_ms; /* slept while the finger was down */
    int losses[SPOOR_LOSS_COUNT];
} SpoorTrail;

/* `package` is nullable; the first launch then decides it. */
SpoorTrail spoor_trail_start(const char *source, const char *package);
void spoor_trail_clear(SpoorTrail *trail);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SpoorTrail, spoor_trail_clear)

/* Takes `event`, and marks it with the time slept since the one before. */
void spoor_trail_add(SpoorTrail *trail, SpoorEvent *event);

/* NULL before the first event. */
SpoorEvent *spoor_trail_last(const SpoorTrail *trail);

void spoor_trail_sleep(SpoorTrail *trail, int ms);
void spoor_trail_launch(SpoorTrail *trail, const char *package, const char *activity);

/* A stroke becomes a tap, long tap or swipe when the finger lifts. To move the finger, set `to`. Lifting one
 * that is not down does nothing. */
void spoor_trail_press(SpoorTrail *trail, SpoorPoint point);
void spoor_trail_lift(SpoorTrail *trail);

#define spoor_trail_warn(trail, format, ...) \
    g_ptr_array_add((trail)->import->warnings, g_strdup_printf("%s: " format, (trail)->source, ##__VA_ARGS__))

/* Whether the line and the path so far are within their limits. */
bool spoor_trail_check_limits(const SpoorTrail *trail, const char *line, int number, GError **error);

/* Hands over the result. An error if no app is known. */
SpoorMonkeyImport *spoor_trail_finish(SpoorTrail *trail, GError **error);

/* A Java float as a whole number, 0 or more. False if it is no number. */
bool spoor_trail_number(const char *text, int *number);
