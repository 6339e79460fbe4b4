/* What a screen calls for, whatever the plan. */
#pragma once

#include "explore/turn.h"

/* NULL if nothing. */
SpoorChoice *spoor_reflex(const SpoorTurn *turn);
