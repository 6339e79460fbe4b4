/* The ways in which the explorer can choose. Any thread. */
#pragma once

#include <glib.h>

/* A position in the table of strategies. The first is the default. */
typedef int SpoorStrategy;

/* Ignores case. -1 if there is no such strategy, or no name. */
SpoorStrategy spoor_strategy_find(const char *name);

/* NULL past the last. */
const char *spoor_strategy_name(SpoorStrategy strategy);

/* All the names in order, separated by |. */
const char *spoor_strategy_choices(void);
