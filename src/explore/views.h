/* Learns what shows when. A page shows only some of its actions at a time: the rest lie further down, in a
 * menu or under another tab, or show only when it is opened in another way. So each action keeps the view
 * that it brings up, and a way leads from view to view. */
#pragma once

#include "explore/reading.h"

/* `action` is about to be taken. */
void spoor_views_begin_try(SpoorAction *action);

/* Takes `reading` for what shows. `cause` (nullable) brought it up, and may be given again if the screen has
 * changed further. `entered` tells that it opened the page. */
void spoor_views_see(const SpoorReading *reading, SpoorAction *cause, bool entered);

/* After a try that stayed on its page: forgets what the action no longer brings up. */
void spoor_views_end_try(SpoorAction *action, bool reacted);

/* An action of an earlier run, which `revealer` brought up; NULL if it showed when its page opened. */
void spoor_views_remember(SpoorAction *action, SpoorAction *revealer);

/* How many more scrolls it takes until `action` shows, after `move` was taken once at this `depth`; -1 if it
 * lies the other way. 0 unless the move is a scroll. */
int spoor_scrolls_until(const SpoorAction *action, const SpoorAction *move, int depth);
