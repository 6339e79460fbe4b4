/* The middle of the step pipeline: sending one located event to the device. Private to this folder. No
 * `error` here may be NULL. */
#pragma once

#include "run/pipeline.h"

typedef struct {
    const SpoorRequest *request;
    SpoorEvent *event;         /* as it will be recorded */
    const SpoorScreen *screen; /* on which it was located; nullable */
    const SpoorWidget *widget; /* nullable */
    bool sent;                 /* out: something reached the device, or may have */
    bool captured;             /* out: the session's screen was taken after it */
} SpoorInjection;

/* Typing that got no further than the tap on its field becomes that tap, and sets `error`. */
bool spoor_inject(SpoorSession *session, SpoorInjection *injection, GError **error);

/* Stops the app, and closes any dialog about it. */
bool spoor_inject_stop(SpoorSession *session, GError **error);

/* Calls the `before_stop` hook, if the app has been launched. */
void spoor_inject_announce_stop(SpoorSession *session);
