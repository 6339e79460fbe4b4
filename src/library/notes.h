/* What a tester wrote down during a run. */
#pragma once

#include "library/library.h"

/* One that was read holds its strings in its own block. */
typedef struct {
    char *key; /* names it in every library */
    gint64 run;
    int number;   /* of the step before it */
    gint64 at_ms; /* since the run began */
    char *place;  /* the page's name */
    char *text;
    gint64 bug; /* the id of the finding that it is; 0 for a mere note */
} SpoorRemark;

bool spoor_library_add_remark(SpoorLibrary *library, const SpoorRemark *remark, GError **error);

/* Of SpoorRemark, in the order in which they were made. A `run` of 0 is all of the app's. */
GPtrArray *spoor_library_remarks(SpoorLibrary *library, const char *package, gint64 run, GError **error);
