/* The settings that both an option and a `set` line can choose. Any thread. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* In the order of SpoorStrategy, and of SpoorGuardLevel. */
#define SPOOR_STRATEGY_CHOICES "guided|sets|monkey"
#define SPOOR_GUARD_CHOICES "off|basic|strict"

/* Finds `value` among `choices`, which are separated by |. `what` names the setting in the error. For NULL,
 * `position` stays as it is. */
bool spoor_choice_read(const char *what, const char *choices, const char *value, int *position,
                       GError **error);
