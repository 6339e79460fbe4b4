/* Which methods handle what a user does. Pure. */
#pragma once

#include "android/apk/contents.h"

/* A set that owns the names of Android's callbacks, which survive R8, and the names that the app's layouts
 * and menus give as android:onClick. Reads the APK, so it blocks. */
GHashTable *spoor_handler_names(const SpoorApkContents *contents);

#define SPOOR_KOTLIN_UNIT "Lkotlin/Unit;"

/* The type that a Kotlin lambda with no result returns: that one, or what R8 renamed it to. Blocks. Caller
 * frees. */
char *spoor_kotlin_unit_type(const SpoorApkContents *contents);
