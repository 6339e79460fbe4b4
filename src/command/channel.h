/* Lines over a pipe or a socket, and the place where the sockets of open UIs lie. Blocks. */
#pragma once

#include <gio/gio.h>
#include <jansson.h>
#include <stdbool.h>

/* The next line as text, without its line end. NULL at the end of input, or once cancelled. A line of more
 * than `limit` bytes is passed over, and gives "" with `*too_long` set. Caller frees. */
char *spoor_channel_read(GBufferedInputStream *input, gsize limit, bool *too_long, GCancellable *cancel);

/* Takes `value`. False if the other side has gone. */
bool spoor_channel_send(GIOStream *stream, json_t *value, GCancellable *cancel);

/* Made if need be. It is an error unless it is the user's own, and closed to all others. Caller frees. */
char *spoor_channel_folder(GError **error);
