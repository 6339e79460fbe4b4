#include "base/hash.h"

static guint64 fold(guint64 hash, guint8 byte)
{
    return (hash ^ byte) * G_GUINT64_CONSTANT(0x100000001b3);
}

guint64 spoor_hash_text(guint64 hash, const char *text)
{
    for (; text != NULL && *text != '\0'; text++)
        hash = fold(hash, (guint8)*text);
    return fold(hash, 0);
}

guint64 spoor_hash_number(guint64 hash, guint64 number)
{
    for (int shift = 0; shift < 64; shift += 8)
        hash = fold(hash, (guint8)(number >> shift));
    return hash;
}

int spoor_hash_compare(gconstpointer a, gconstpointer b)
{
    guint64 first = *(const guint64 *)a, second = *(const guint64 *)b;
    return (first > second) - (first < second);
}

guint64 spoor_hash_set(guint64 hash, GArray *values)
{
    g_array_sort(values, spoor_hash_compare);
    for (guint i = 0; i < values->len; i++) {
        guint64 value = g_array_index(values, guint64, i);
        if (i == 0 || value != g_array_index(values, guint64, i - 1))
            hash = spoor_hash_number(hash, value);
    }
    return hash;
}
