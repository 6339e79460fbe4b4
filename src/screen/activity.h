/* Activity names. Pure. */
#pragma once

#include <stdbool.h>

/* The full class name for any of pkg/.A, pkg/pkg.A, pkg.A and .A. Caller frees. */
char *spoor_activity_expand(const char *package, const char *name);

/* Whether `pattern` names the full class name `activity`: in one of the forms above, or by its last parts. */
bool spoor_activity_matches(const char *pattern, const char *activity);

/* The part after the last dot. Points into `activity`. */
const char *spoor_activity_short(const char *activity);

/* A place is where a command says `activity=NAME` or `page=NAME`. It is kept as one string: an activity's
 * pattern as it is, and a page's name behind this prefix, which no class name can have. */
#define SPOOR_PAGE_PREFIX "page="

/* The name of the page, which points into `place`; NULL if it is an activity, or NULL. */
const char *spoor_place_page(const char *place);

/* For a tester to read: the page's name, or the activity's last part. Points into `place`. */
const char *spoor_place_name(const char *place);
