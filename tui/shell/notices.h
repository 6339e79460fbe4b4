/* What spoor has to tell the tester. A notice shows above the key bar until the next key, and stays in the
 * list of messages. */
#pragma once

#include "tui/shell/ui.h"
#include "tui/term/line.h"

/* From now on g_message() and g_warning() become notices, from any thread. What is logged too late to be
 * shown goes to standard error when the UI is freed. */
void spoor_notices_start(SpoorUi *ui);

/* The text may have several lines. */
void spoor_notify(SpoorUi *ui, SpoorStyle style, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Does nothing if `error` is NULL. */
void spoor_notify_error(SpoorUi *ui, const GError *error);

/* Adds a line that was run to the messages alone. */
void spoor_notices_log_command(SpoorUi *ui, const char *line);

/* The styled lines that are showing. */
const GPtrArray *spoor_notices_current(SpoorUi *ui);
void spoor_notices_dismiss(SpoorUi *ui);

/* The styled lines of the latest messages, oldest first. */
const GPtrArray *spoor_notices_all(SpoorUi *ui);
