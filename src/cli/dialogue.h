/* What a command without a UI says on standard error, and asks on the terminal. */
#pragma once

#include <gio/gio.h>

#include "run/front_end.h"

/* Sends g_message() and g_warning(), from any thread, to standard error. */
void spoor_dialogue_install(void);

/* Writes to standard error, with all that could drive a terminal made harmless. Any thread. */
void spoor_dialogue_print(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* One line that rewrites itself, a few times a second and only on a terminal. Any thread may clear it; the
 * rest belongs to the main thread. */
bool spoor_progress_is_due(void);
void spoor_progress_show(const char *format, ...) G_GNUC_PRINTF(1, 2);
void spoor_progress_clear(void);

/* Asks on the terminal, until it is answered or `cancel` fires. For SpoorFrontEnd.ask, where there is a
 * terminal. */
bool spoor_dialogue_can_ask(void);
char *spoor_dialogue_ask(const SpoorQuestion *question, GCancellable *cancel);
