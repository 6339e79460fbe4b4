/* Reads the sample APK of tests/fuzz/seeds, which is built from tests/fixtures/notes. */
#pragma once

#include "android/apk/apk.h"

/* With `content` in place of one entry; or, if `entry` is NULL, in place of the whole file. NULL if refused.
 */
SpoorApk *apk_sample_read_with(const char *entry, GBytes *content);
