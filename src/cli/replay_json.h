/* A replay's result as JSON. The caller owns each value. */
#pragma once

#include <jansson.h>

#include "replay/verdict.h"

json_t *spoor_verdict_json(const SpoorVerdict *verdict);

/* The same keys, with the target and each attempt. */
json_t *spoor_replay_json(const SpoorReplay *replay);
