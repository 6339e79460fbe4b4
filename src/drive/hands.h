/* Follows a tester who handles the phone while spoor is paused, so that a path has no silent gap. The
 * session's thread; the calls block. */
#pragma once

#include "run/session.h"

typedef struct SpoorHands SpoorHands;

SpoorHands *spoor_hands_new(SpoorSession *session);
void spoor_hands_free(SpoorHands *hands);

/* Looks at the screen once, and reads what was done since the last look. */
bool spoor_hands_watch(SpoorHands *hands, GError **error);

/* Stops reading touches, before spoor acts again. */
void spoor_hands_rest(SpoorHands *hands);

bool spoor_hands_are_watching(const SpoorHands *hands);

/* How many events have been read and not yet recorded. */
guint spoor_hands_count(const SpoorHands *hands);

/* Records those events as steps or, if they are not to be kept, one manual step in their place. */
bool spoor_hands_record(SpoorHands *hands, bool keep, GError **error);

/* The events as lines. Caller frees. */
char **spoor_hands_lines(const SpoorHands *hands);
