/* The meanings of "the same screen", each as a hash, from the strictest to the loosest. Pure.
 *
 *   Hash     Ignores                                 Answers
 *   digest   nothing that shows                      Has anything moved? Where is this screen in the library?
 *   content  order, place, focus and toasts          Did a step do anything? Does the app show the same data?
 *   census   all but the number of each class        The state of the `sets` strategy
 *   shape    also text, flags and numbers of widgets Is a replay on the recorded screen, whatever its data?
 *   state    also ids that the app makes up          How many screens has a run seen?
 *
 * Each includes the activity. Path files and libraries hold digest, content and shape, so these three must
 * never change. The digest is a field of SpoorScreen. */
#pragma once

#include "screen/screen.h"

guint64 spoor_screen_content(const SpoorScreen *screen);
guint64 spoor_screen_census(const SpoorScreen *screen);
guint64 spoor_screen_shape(const SpoorScreen *screen);
guint64 spoor_screen_state(const SpoorScreen *screen);

/* The parts of shape and content. */
typedef guint64 (*SpoorWidgetKey)(const SpoorWidget *widget);
guint64 spoor_widget_shape_key(const SpoorWidget *widget);   /* its class and id */
guint64 spoor_widget_label_key(const SpoorWidget *widget);   /* also its text and description */
guint64 spoor_widget_content_key(const SpoorWidget *widget); /* also its flags, but for the focus */

/* A toast comes and goes by the clock, whatever the app's state. */
bool spoor_widget_is_toast(const SpoorWidget *widget);

/* The guint64 keys of all widgets but toasts. Caller unrefs. */
GArray *spoor_screen_sorted_keys(const SpoorScreen *screen, SpoorWidgetKey key);

/* The parts of the state: the kind of each widget, in tree order. A widget with a resource id is known by
 * that and its class. Any other is known by its class, its abilities and its parent's kind. Caller frees. */
guint64 *spoor_screen_kinds(const SpoorScreen *screen);

/* Folds in the widget's class and resource id. */
guint64 spoor_hash_identity(guint64 hash, const SpoorWidget *widget);

/* Folds in `text` without its digits, so that a counter or a time does not change it. */
guint64 spoor_hash_wording(guint64 hash, const char *text);
