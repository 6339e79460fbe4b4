/* The shortest ways through an app that its runs, taken together, have shown. */
#pragma once

#include "library/library.h"

/* Of SpoorPath, without names: for each activity that a step reached, a path from a launch that ends by
 * expecting it. They are pieced together from different moments and have not been tried. Reads every step of
 * `package`. */
GPtrArray *spoor_library_shortest_ways(SpoorLibrary *library, const char *package, GError **error);
