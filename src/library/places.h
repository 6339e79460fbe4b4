/* The places in an app where the explorer needs a person. */
#pragma once

#include "library/library.h"

typedef struct {
    char *package, *activity;
    char *need;       /* "login", "code", "captcha", "scanner" or "stalled" */
    char *suggestion; /* the intervention to try, in words */
    gint64 run;
    int number;
} SpoorPlace;

/* One is kept for each activity and need. */
bool spoor_library_note_place(SpoorLibrary *library, const SpoorPlace *place, GError **error);

/* Of SpoorPlace. `package` is nullable. */
GPtrArray *spoor_library_places(SpoorLibrary *library, const char *package, GError **error);
