/* Activity names. Pure. */
#pragma once

#include <stdbool.h>

/* The full class name for any of pkg/.A, pkg/pkg.A, pkg.A and .A. Caller frees. */
char *spoor_activity_expand(const char *package, const char *name);

/* Whether `pattern` names the full class name `activity`: in one of the forms above, or by its last parts. */
bool spoor_activity_matches(const char *pattern, const char *activity);

/* The part after the last dot. Points into `activity`. */
const char *spoor_activity_short(const char *activity);
