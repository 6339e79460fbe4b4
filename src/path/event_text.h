/* The text form of an event: its line, and the line of hints that may follow it. Pure. */
#pragma once

#include "path/event.h"

SpoorEvent *spoor_event_parse(const char *line, GError **error);

/* One printable line without hints or comments, which parses back to the same event. Caller frees. */
char *spoor_event_format(const SpoorEvent *event);

/* Reads a line that starts with @ into `hints`, which must be empty. Unknown keys are passed over. */
bool spoor_hints_parse(SpoorHints *hints, const char *line, GError **error);

/* "@ class=Button ...", or NULL when nothing is known. Caller frees. */
char *spoor_hints_format(const SpoorHints *hints);

/* The same without hashes, and with places and times only where a replay needs them. The step is one of the
 * app `package`, and `is_timed` if its path ends in a finding, which may depend on its pace. */
char *spoor_hints_format_briefly(const SpoorEvent *event, const char *package, bool is_timed);
