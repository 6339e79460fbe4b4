/* Which methods handle what a user does. Pure. */
#pragma once

#include "android/apk/contents.h"

/* A set that owns the names of Android's callbacks, which survive R8, and the names that the app's layouts
 * and menus give as android:onClick. Reads the APK, so it blocks. */
GHashTable *spoor_handler_names(const SpoorApkContents *contents);
