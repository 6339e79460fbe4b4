/* The meanings of "the same screen", each as a hash, from the strictest to the loosest. Pure.
 *
 *   Hash     Ignores                                 Answers
 *   digest   nothing that shows                      Has anything moved? Where is this screen in the library?
 *   content  order, place and focus                  Did a step do anything? Does the app show the same data?
 *   timeless also labels that hold a time, as 0:07   Did anything but a clock change?
 *   census   all but the number of each class        The state of the `sets` strategy
 *   shape    also text, flags and numbers of widgets Is a replay on the recorded screen, whatever its data?
 *   state    also ids that the app makes up          How many screens has a run seen?
 *
 * Only the digest includes toasts, and ids that change at each launch. Each includes the activity. Path files
 * and libraries hold digest, content and shape, so these three must never change. The digest is a field of
 * SpoorScreen. */
#pragma once

#include "screen/screen.h"

guint64 spoor_screen_content(const SpoorScreen *screen);
guint64 spoor_screen_timeless(const SpoorScreen *screen);
guint64 spoor_screen_census(const SpoorScreen *screen);
guint64 spoor_screen_shape(const SpoorScreen *screen);
guint64 spoor_screen_state(const SpoorScreen *screen);

/* The text of the toast or notification that shows, or NULL. `screen` is nullable. */
const char *spoor_screen_toast(const SpoorScreen *screen);

/* Whether both have the same widgets in the same places, whatever their text. */
bool spoor_screen_same_layout(const SpoorScreen *a, const SpoorScreen *b);

/* A hash of those places. */
guint64 spoor_screen_layout(const SpoorScreen *screen);

/* Whether `after` differs from `before` in anything but the focus and toasts. Either may be NULL. */
bool spoor_screen_reacted(const SpoorScreen *before, const SpoorScreen *after);

/* How much the two have in common, from 0 to 1: half by their kinds of widget, half by their labels. */
double spoor_screen_similarity(const SpoorScreen *a, const SpoorScreen *b);

/* Whether it is a dialog, a menu or a sheet: its window, or all that a web page shows, leaves a rim. */
bool spoor_screen_is_popup(const SpoorScreen *screen);

/* Whether it shows nothing but remarks that trail off, such as "Loading…". */
bool spoor_screen_says_wait(const SpoorScreen *screen);

/* Whether it shows that, a progress indicator or nothing at all, as a screen does while its data is on the
 * way. */
bool spoor_screen_looks_busy(const SpoorScreen *screen);

/* Whether it shows a picture, at most two labels, and nothing that takes a touch. */
bool spoor_screen_looks_like_splash(const SpoorScreen *screen);

/* For each widget of `screen`, whether `other` has none of its kind, flags and text. Caller frees. */
bool *spoor_screen_changes(const SpoorScreen *screen, const SpoorScreen *other);

/* The parts of the state: the kind of each widget, in tree order. A widget with a resource id is known by
 * that and its class. Any other is known by its class, its abilities and its parent's kind. Caller frees. */
guint64 *spoor_screen_kinds(const SpoorScreen *screen);

/* Folds in the widget's class and resource id. */
guint64 spoor_hash_identity(guint64 hash, const SpoorWidget *widget);

/* Folds in `text` without its digits, so that a counter or a time does not change it. */
guint64 spoor_hash_wording(guint64 hash, const char *text);
