/* Where the APK says that widgets lead. Pure. */
#pragma once

#include "android/apk/apk.h"
#include "screen/screen.h"

/* A table for spoor_signposts_find(). `apk` is nullable. Caller unrefs. */
GHashTable *spoor_signposts_new(const SpoorApk *apk);

/* The activities that a tap on the widget may open, interned; NULL if none is known. Borrowed from the table.
 */
const GPtrArray *spoor_signposts_find(GHashTable *signposts, const SpoorScreen *screen,
                                      const SpoorWidget *widget);
