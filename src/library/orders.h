/* Standing orders: `rule`, `block`, `allow` and `bind` lines, kept for each app and obeyed by every later
 * run. Each is stored in one spelling, so that it is found however it was written. */
#pragma once

#include "library/library.h"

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
