/* Reads what dumpsys prints, from Android 2.3 on. Pure; all text is valid UTF-8. */
#pragma once

#include "screen/screen.h"

/* Owns its strings, which are NULL when unknown. */
typedef struct {
    char *package, *activity; /* the activity as a full class name */
    int task;
    int width, height; /* of the display as rotated; 0 when unknown */
    SpoorBars bars;    /* known from Android 10 */
    SpoorOverlay overlay;
    char *failed_process; /* whose crash or not-responding dialog shows */
    bool failed_by_anr;
} SpoorForeground;

/* From `dumpsys window` or `dumpsys activity activities`: whole, in part, or only their lines that matter. */
SpoorForeground spoor_dumpsys_foreground(const char *text);
void spoor_foreground_clear(SpoorForeground *foreground);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SpoorForeground, spoor_foreground_clear)

/* From `dumpsys input_method`. */
bool spoor_dumpsys_keyboard_shown(const char *text);

typedef struct {
    bool dark;
    bool keyguard; /* the lock screen covers the app */
} SpoorLockState;

/* From `dumpsys power` and `dumpsys window policy`. */
SpoorLockState spoor_dumpsys_lock_state(const char *text);

typedef struct {
    char *version_name, *version_code; /* "" when unknown */
    char *updated;                     /* when it was last installed, or "" */
    GPtrArray *launchers;              /* full class names */
    GPtrArray *mains;                  /* those that take MAIN, for builds that print no categories */
} SpoorPackageDump;

/* From `dumpsys package PACKAGE`. */
SpoorPackageDump spoor_dumpsys_package(const char *text, const char *package);
void spoor_package_dump_clear(SpoorPackageDump *dump);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SpoorPackageDump, spoor_package_dump_clear)

/* The stacks of process `pid` in the last ANR trace that has it, from `dumpsys dropbox` or a traces file.
 * NULL if there is none. Caller frees. */
char *spoor_dumpsys_anr_trace(const char *text, int pid);

/* The app's own among several launcher activities, rather than a debugging library's. NULL if there is none.
 */
const char *spoor_choose_launcher(const GPtrArray *launchers, const char *package);
