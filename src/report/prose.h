/* Steps and findings in words, for a reader who has never used spoor. Pure. Each result is one printable
 * line, which the caller frees. */
#pragma once

#include "library/coverage.h"
#include "library/findings.h"

/* "Tap “Send”", "Type the secret PASSWORD into the password field". */
char *spoor_prose_event(const SpoorEvent *event);

/* "Reproduced in 9 of 10 replays", or that it has not been measured. */
char *spoor_prose_rate(const SpoorFindingRecord *record);

/* What its `details` are called: "Stack" or "Details". Not a copy. */
const char *spoor_prose_details_name(const SpoorFinding *finding);

/* "2026-03-01 21:04 UTC" for Unix seconds. */
char *spoor_prose_time(gint64 seconds);

/* "1 step", "12 steps". */
char *spoor_prose_count(gint64 count, const char *noun);

/* "36.6%", never rounded to none or all; "not measured" where `whole` is 0. */
char *spoor_prose_share(gint64 part, gint64 whole);

/* "12 reached", "12 of 91 reached", or "12 of 91 reached, and 2 that this build does not declare". */
char *spoor_prose_activity_counts(SpoorActivityCounts counts);

/* `text`, or "unknown" where it is NULL or empty. Not a copy. */
const char *spoor_prose_or_unknown(const char *text);

/* Appends `text` so that it stays text in Markdown. */
void spoor_prose_append_markdown(GString *out, const char *text);
