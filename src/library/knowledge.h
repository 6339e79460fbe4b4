/* What the library knows of an app beyond its runs: its graph, the tester's standing orders, and the places
 * where the explorer needs a person. */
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

/* A standing order is a `rule`, `block`, `allow` or `bind` line, kept per app and obeyed by every later run.
 */
typedef struct {
    char *package;
    char *line;
    bool foreign; /* imported or merged */
    gint64 id;    /* 0 until it is stored */
} SpoorOrder;

void spoor_order_free(SpoorOrder *order);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpoorOrder, spoor_order_free)

/* These take any spelling. Adding one twice adds nothing. */
bool spoor_library_add_order(SpoorLibrary *library, const char *package, const char *line, bool foreign,
                             GError **error);
bool spoor_library_remove_order(SpoorLibrary *library, const char *package, const char *line, GError **error);

/* Of SpoorOrder, oldest first. `package` is nullable. */
GPtrArray *spoor_library_orders(SpoorLibrary *library, const char *package, GError **error);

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

/* Whether a run on this device is in the library. */
bool spoor_library_knows_device(SpoorLibrary *library, const char *serial);
