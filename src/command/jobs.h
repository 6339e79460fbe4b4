/* The options of explore, replay and shrink, as rows for the tables of the command line and of the prompt. */
#pragma once

#include "command/option.h"
#include "replay/shrink.h"

/* -1 is no limit. */
typedef struct {
    int steps;
    gint64 time_ms;
    const char *goal; /* nullable */
} SpoorBudget;

/* clang-format off */
#define SPOOR_NO_BUDGET {.steps = -1, .time_ms = -1}
#define SPOOR_EXPLORE_OPTIONS(budget) \
    {"steps", "N", "Stop after this many steps; launches do not count", spoor_option_count, &(budget).steps}, \
    {"time", "DURATION", "Stop after this long, such as 90s or 2h", spoor_option_duration, &(budget).time_ms}, \
    {"goal", "TEXT", "First have the advisor reach this goal; with no budget, stop there", spoor_option_text, &(budget).goal}

#define SPOOR_REPLAY_UNSET {.throttle_ms = -1}
#define SPOOR_REPLAY_OPTIONS(settings) \
    {"times", "N", "Make this many attempts, and give the rate", spoor_option_positive, &(settings).times}, \
    {"update", NULL, "Write repairs back into the path", spoor_option_switch, &(settings).update}, \
    {"timed", NULL, "Keep the recorded gaps between steps, settled or not", spoor_option_switch, &(settings).timed}, \
    {"coordinates", NULL, "Replay blindly, as Monkey does", spoor_option_switch, &(settings).coordinates}, \
    {"throttle", "MS", "The pause between blind events (200)", spoor_option_count, &(settings).throttle_ms}

#define SPOOR_SHRINK_OPTIONS(settings) \
    {"time", "DURATION", "Stop searching after this long (15m)", spoor_option_duration, &(settings).budget_ms}, \
    {"times", "N", "Attempts in the closing measurement (5)", spoor_option_count, &(settings).times}, \
    {"name", "NAME", "Keep the result as a path of this name", spoor_option_text, &(settings).name}
/* clang-format on */

/* Refuses options that do not go together, and fills in what SPOOR_REPLAY_UNSET left open. */
bool spoor_replay_options_check(SpoorReplaySettings *settings, GError **error);

/* As spoor_library_target(), but a path that would test nothing is an error. Blocks. */
SpoorPath *spoor_replay_target(SpoorLibrary *library, const char *target, GError **error);
