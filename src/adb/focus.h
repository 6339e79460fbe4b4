/* Which window and activity are in front, as last read from the device. Reading costs a round trip, so the
 * answer is kept until an input or a short time makes it stale. */
#pragma once

#include "adb/handset.h"
#include "android/dumpsys.h"

typedef struct SpoorFocus SpoorFocus;

/* `package` is the app under test. `handset` must outlast it. */
SpoorFocus *spoor_focus_new(const SpoorHandset *handset, const char *package);
void spoor_focus_free(SpoorFocus *focus);

/* Blocks. */
bool spoor_focus_read(SpoorFocus *focus, GCancellable *cancel, GError **error);

/* The same in two halves, for a caller that runs the (static) script within a round trip of its own. */
const char *spoor_focus_script(const SpoorFocus *focus);
void spoor_focus_parse(SpoorFocus *focus, const char *output);

bool spoor_focus_is_fresh(const SpoorFocus *focus);
void spoor_focus_mark_stale(SpoorFocus *focus);

/* Both borrow from the last reading. `unreadable` is nullable. */
const SpoorForeground *spoor_focus_foreground(const SpoorFocus *focus);
SpoorScreenContext spoor_focus_context(const SpoorFocus *focus, const char *unreadable);

bool spoor_focus_is_on_app(const SpoorFocus *focus);

/* The app's activity that was last in front, to which a failure is charged. It is NULL once forgotten, and a
 * process that dies then is no failure. */
const char *spoor_focus_app_activity(const SpoorFocus *focus);
void spoor_focus_set_app_activity(SpoorFocus *focus, const char *activity);
void spoor_focus_forget_app_if_away(SpoorFocus *focus);
