/* Takes off whatever a tool, a CI job or a mail program has put before each line of a log. Pure. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* The lines of `text`, without colours or trailing white space; an array that owns its strings.
 *
 * `anchor` matches the start of some lines of the log proper. What stands before it is a prefix if a
 * neighbouring line starts alike, numbers apart. The lines around lose that too, and other lines among them
 * are left out. With `keeps_logcat`, a line in one of logcat's own forms stays whole. */
GPtrArray *spoor_lines_without_prefix(const char *text, const GRegex *anchor, bool keeps_logcat);
