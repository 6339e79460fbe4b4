/* The edges of an app's graph, under the keys that the explorer gave them. */
#pragma once

#include "library/library.h"
#include "path/step.h"

/* The edge lasts for the call only. */
typedef void (*SpoorEdgeFunc)(const SpoorEdge *edge, void *data);
bool spoor_library_each_edge(SpoorLibrary *library, const char *package, SpoorEdgeFunc func, void *data,
                             GError **error);

/* Gives `edge` the keys that its event and screens have now, or returns false. A screen is NULL if the
 * library does not have it. */
typedef bool (*SpoorRekeyFunc)(SpoorEdge *edge, SpoorScreen *before, SpoorScreen *after, void *data);

/* Brings the edges of earlier versions to `version`, all or nothing. Those that `func` refuses stay as they
 * are. */
bool spoor_library_rekey_edges(SpoorLibrary *library, const char *package, int version, SpoorRekeyFunc func,
                               void *data, GError **error);
