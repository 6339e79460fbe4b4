/* The interpreter's fields. Private to interpreter*.c. */
#pragma once

#include "command/coverage.h"
#include "command/interpreter.h"
#include "drive/autopilot.h"
#include "drive/hands.h"

struct SpoorInterpreter {
    /* Written by interpreter.c. */
    SpoorSession *session;
    SpoorAutopilot *autopilot;
    SpoorAdvisor *advisor;
    SpoorHands *hands;
    SpoorCoverageCollector coverage;
    SpoorSettings settings;

    /* Written by interpreter_modes.c. */
    SpoorMode mode;
    char *status;        /* why it paused; nullable */
    gint64 deadline_ms;  /* exploring stops at this time on the device's clock; 0 for never */
    char *goal;          /* of `goto` */
    gint64 goal_page;    /* its id; 0 if the goal is an activity */
    bool ends_at_goal;   /* exploring stops when the advisor has no more work */
    SpoorReplay *replay; /* under way; nullable */
    bool diverged;
};
