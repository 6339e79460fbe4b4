/* The shortest ways through an app that its runs, taken together, have shown. */
#pragma once

#include "library/library.h"

/* The tag of a way that needs the app's data as an earlier launch found it, and cannot bring that about. */
#define SPOOR_OLD_START_TAG "old-start"

/* Of SpoorPath, without names: for each page that a step reached, a path from a launch that ends by
 * expecting it. They are pieced together from different moments and have not been tried. One clears the app's
 * data only if a run did, and the latest run did, or `prefer_clearing` is set, or no sound way leads there
 * without. Reads every step of `package`. */
GPtrArray *spoor_shortest_ways(SpoorLibrary *library, const char *package, bool prefer_clearing,
                               GError **error);
