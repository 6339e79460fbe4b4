/* Finds the Android SDK's programs on the host. Blocks; any thread. */
#pragma once

#include <glib.h>

/* The path of "adb", "aapt2" or "aapt": on the PATH, or else in the SDK. NULL if it is nowhere. Caller frees.
 */
char *spoor_find_sdk_tool(const char *name);
char *spoor_find_aapt(void); /* aapt2, or else aapt */
