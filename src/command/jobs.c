#include "command/jobs.h"

#include "base/error.h"

enum {
    /* The pause that the Monkey reproducibility paper gave offline apps. */
    DEFAULT_THROTTLE_MS = 200
};

const SpoorOption spoor_explore_options[] = {
    {"steps", "N", "Stop after this many steps; launches do not count", spoor_option_count,
     offsetof(SpoorBudget, steps)},
    {"time", "DURATION", "Stop after this long, such as 90s or 2h", spoor_option_duration,
     offsetof(SpoorBudget, time_ms)},
    {0},
};

const SpoorOption spoor_replay_options[] = {
    {"times", "N", "Make this many attempts, and give the rate", spoor_option_positive,
     offsetof(SpoorReplaySettings, times)},
    {"update", NULL, "Write repairs back into the path", spoor_option_switch,
     offsetof(SpoorReplaySettings, update)},
    {"timed", NULL, "Keep the recorded gaps between steps, settled or not", spoor_option_switch,
     offsetof(SpoorReplaySettings, timed)},
    {"coordinates", NULL, "Replay blindly by coordinates, as Monkey does", spoor_option_switch,
     offsetof(SpoorReplaySettings, coordinates)},
    {"throttle", "MS", "The pause between blind events (200)", spoor_option_count,
     offsetof(SpoorReplaySettings, throttle_ms)},
    {0},
};

const SpoorOption spoor_shrink_options[] = {
    {"time", "DURATION", "Stop searching after this long (15m)", spoor_option_duration,
     offsetof(SpoorShrinkSettings, budget_ms)},
    {"times", "N", "Attempts in the closing measurement (5)", spoor_option_count,
     offsetof(SpoorShrinkSettings, times)},
    {"name", "NAME", "Keep the result as a path of this name", spoor_option_text,
     offsetof(SpoorShrinkSettings, name)},
    {0},
};

bool spoor_replay_options_check(SpoorReplaySettings *settings, GError **error)
{
    if (settings->throttle_ms >= 0 && !settings->coordinates)
        return spoor_fail(error, SPOOR_ERROR_INPUT, "--throttle goes with --coordinates");
    if (settings->coordinates && (settings->timed || settings->update))
        return spoor_fail(error, SPOOR_ERROR_INPUT, "--coordinates does not go with --timed or --update");
    if (settings->throttle_ms < 0)
        settings->throttle_ms = DEFAULT_THROTTLE_MS;
    return true;
}
