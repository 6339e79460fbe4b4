#include "android/apk/chunk.h"

enum {
    HEADER_BYTES = 8,
    POOL_IS_UTF8 = 0x100,
    VALUE_REFERENCE = 0x01,
    VALUE_STRING = 0x03,
    VALUE_SPLIT_REFERENCE = 0x07,
    VALUE_BOOLEAN = 0x12,
    MAX_SHARING = 8, /* how often the strings of a pool may use the same bytes, on average */
};

bool spoor_chunk_next(SpoorSlice *rest, SpoorChunk *chunk)
{
    guint16 header_size = spoor_slice_u16(*rest, 2);
    guint32 size = spoor_slice_u32(*rest, 4);
    if (header_size < HEADER_BYTES || size < header_size || size > rest->size)
        return false;
    chunk->type = spoor_slice_u16(*rest, 0);
    chunk->whole = spoor_slice_part(*rest, 0, size);
    chunk->body = spoor_slice_from(chunk->whole, header_size);
    *rest = spoor_slice_from(*rest, size);
    return true;
}

/* Cuts off a length of one unit, or of two if the first has its top bit set. */
static guint32 take_length(SpoorSlice *rest, int unit_bytes)
{
    guint32 first = unit_bytes == 1 ? spoor_slice_u8(*rest, 0) : spoor_slice_u16(*rest, 0);
    guint32 second = unit_bytes == 1 ? spoor_slice_u8(*rest, 1) : spoor_slice_u16(*rest, 2);
    guint32 top_bit = 1U << (8 * unit_bytes - 1);
    bool is_long = (first & top_bit) != 0;
    *rest = spoor_slice_from(*rest, is_long ? 2 * unit_bytes : unit_bytes);
    return is_long ? (first - top_bit) << (8 * unit_bytes) | second : first;
}

static SpoorSlice string_bytes(SpoorSlice at, bool is_utf8)
{
    guint64 length = take_length(&at, is_utf8 ? 1 : 2);
    length = is_utf8 ? take_length(&at, 1) : 2 * length;
    return spoor_slice_part(at, 0, length);
}

static char *decode(SpoorSlice bytes, bool is_utf8)
{
    if (bytes.size == 0)
        return g_strdup("");
    if (is_utf8)
        return g_utf8_make_valid((const char *)bytes.data, (gssize)bytes.size);
    g_autofree gunichar2 *units = g_new0(gunichar2, bytes.size / 2 + 1);
    for (gsize i = 0; i < bytes.size / 2; i++)
        units[i] = spoor_slice_u16(bytes, 2 * i);
    char *text = g_utf16_to_utf8(units, -1, NULL, NULL, NULL);
    return text != NULL ? text : g_strdup("");
}

GPtrArray *spoor_pool_read(const SpoorChunk *chunk)
{
    guint32 count = spoor_slice_u32(chunk->whole, 8);
    bool is_utf8 = (spoor_slice_u32(chunk->whole, 16) & POOL_IS_UTF8) != 0;
    SpoorSlice strings = spoor_slice_from(chunk->whole, spoor_slice_u32(chunk->whole, 20));
    if (count > chunk->body.size / 4)
        return NULL;
    g_autoptr(GPtrArray) pool = g_ptr_array_new_full(count, g_free);
    guint64 used = 0;
    for (guint32 i = 0; i < count; i++) {
        guint32 offset = spoor_slice_u32(chunk->body, 4ULL * i);
        SpoorSlice bytes = string_bytes(spoor_slice_from(strings, offset), is_utf8);
        used += bytes.size;
        if (used > (guint64)MAX_SHARING * chunk->whole.size)
            return NULL;
        g_ptr_array_add(pool, decode(bytes, is_utf8));
    }
    return g_steal_pointer(&pool);
}

const char *spoor_pool_get(const GPtrArray *pool, guint32 index)
{
    return pool != NULL && index < pool->len ? pool->pdata[index] : "";
}

SpoorValue spoor_value_new(guint8 type, guint32 data, const GPtrArray *pool)
{
    return (SpoorValue){
        .text = type == VALUE_STRING ? spoor_pool_get(pool, data) : NULL,
        .reference = type == VALUE_REFERENCE || type == VALUE_SPLIT_REFERENCE ? data : 0,
        .is_false = type == VALUE_BOOLEAN && data == 0,
    };
}

SpoorValue spoor_value_read(SpoorSlice slice, guint64 offset, const GPtrArray *pool)
{
    return spoor_value_new(spoor_slice_u8(slice, offset + 3), spoor_slice_u32(slice, offset + 4), pool);
}
