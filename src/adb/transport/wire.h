/* A socket on which every wait has a deadline and can be cancelled. A wire belongs to one thread at a time.
 *
 * A link that drops or stays silent past the deadline is SPOOR_ERROR_DISCONNECTED. */
#pragma once

#include "base/error.h"

typedef struct SpoorWire SpoorWire;

enum {
    SPOOR_NO_DEADLINE = -1
};

/* The monotonic time in microseconds at which a wait of `ms` ends, stretched by $SPOOR_TIMEOUT_SCALE. */
gint64 spoor_deadline(int ms);

/* Blocks for `ms`, unless cancelled. */
bool spoor_pause(gint64 ms, GCancellable *cancel, GError **error);

/* Blocks. Errors are GIO's own, so that a refused connection can be told apart. The wire starts with this
 * limit. */
SpoorWire *spoor_wire_connect(GSocketAddress *address, int timeout_ms, GCancellable *cancel, GError **error);

/* Bounds all that follows, together. Keeps a reference to `cancel` (nullable). */
void spoor_wire_limit(SpoorWire *wire, int timeout_ms, GCancellable *cancel);

/* Appends whatever comes next to `into`. Returns how many bytes: 0 at the end, -1 on error. */
gssize spoor_wire_receive(SpoorWire *wire, GString *into, GError **error);

/* Appends exactly `size` bytes to `into`. */
bool spoor_wire_read(SpoorWire *wire, GString *into, gsize size, GError **error);

/* Appends all up to the end of the stream. What came before an error stays in `into`. */
bool spoor_wire_drain(SpoorWire *wire, GString *into, GError **error);

bool spoor_wire_write(SpoorWire *wire, const void *data, gsize size, GError **error);

/* Appends what has already come, without waiting. False once the stream has ended. */
bool spoor_wire_poll(SpoorWire *wire, GString *into);

int spoor_wire_fd(const SpoorWire *wire);

void spoor_wire_free(SpoorWire *wire);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpoorWire, spoor_wire_free)

/* Cuts the first whole line off `buffer`, as valid UTF-8 with no line end. NULL if there is none. Caller
 * frees. */
char *spoor_take_line(GString *buffer);

/* The little-endian 32-bit number at `bytes`. */
guint32 spoor_read_le32(const char *bytes);
