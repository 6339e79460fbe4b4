/* What Android's binary XML and its resource table share: chunks, pools of strings, and values. Pure. */
#pragma once

#include "android/apk/slice.h"

typedef struct {
    guint16 type;
    SpoorSlice whole; /* with its header */
    SpoorSlice body;
} SpoorChunk;

enum {
    SPOOR_CHUNK_STRINGS = 0x0001
};

/* Cuts the next chunk off `*rest`. False at the end; `*rest` is then empty unless the chunk is damaged. */
bool spoor_chunk_next(SpoorSlice *rest, SpoorChunk *chunk);

/* An array that owns the pool's strings, as valid UTF-8. NULL if the pool claims more than it can hold. */
GPtrArray *spoor_pool_read(const SpoorChunk *chunk);

/* "" if `pool` is NULL or has no such string. */
const char *spoor_pool_get(const GPtrArray *pool, guint32 index);

typedef struct {
    const char *text;  /* borrowed from the pool; NULL unless it is a string */
    guint32 reference; /* a resource's id, or 0 */
    bool is_false;
} SpoorValue;

SpoorValue spoor_value_new(guint8 type, guint32 data, const GPtrArray *pool);

/* The eight bytes of a value at `offset`. */
SpoorValue spoor_value_read(SpoorSlice slice, guint64 offset, const GPtrArray *pool);
