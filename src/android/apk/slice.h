/* A view of bytes from an untrusted file, with little-endian numbers. A read past its end gives 0 or an empty
 * slice, so a parser checks only what it must explain. Pure. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    const guint8 *data;
    gsize size;
} SpoorSlice;

static inline SpoorSlice spoor_slice_of(GBytes *bytes)
{
    return (SpoorSlice){g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes)};
}

static inline bool spoor_slice_holds(SpoorSlice slice, guint64 offset, guint64 size)
{
    return offset <= slice.size && size <= slice.size - offset;
}

static inline SpoorSlice spoor_slice_part(SpoorSlice slice, guint64 offset, guint64 size)
{
    bool inside = size > 0 && spoor_slice_holds(slice, offset, size);
    return inside ? (SpoorSlice){slice.data + offset, size} : (SpoorSlice){0};
}

static inline SpoorSlice spoor_slice_from(SpoorSlice slice, guint64 offset)
{
    return spoor_slice_part(slice, offset, slice.size - offset);
}

static inline guint8 spoor_slice_u8(SpoorSlice slice, guint64 offset)
{
    return offset < slice.size ? slice.data[offset] : 0;
}

static inline guint16 spoor_slice_u16(SpoorSlice slice, guint64 offset)
{
    return (guint16)(spoor_slice_u8(slice, offset) | spoor_slice_u8(slice, offset + 1) << 8);
}

static inline guint32 spoor_slice_u32(SpoorSlice slice, guint64 offset)
{
    return spoor_slice_u16(slice, offset) | (guint32)spoor_slice_u16(slice, offset + 2) << 16;
}
