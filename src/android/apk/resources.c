#include "android/apk/resources.h"

enum {
    CHUNK_TABLE = 0x0002,
    CHUNK_PACKAGE = 0x0200,
    CHUNK_TYPE = 0x0201,
    TYPE_IS_SPARSE = 0x01,
    TYPE_HAS_SHORT_OFFSETS = 0x02,
    ENTRY_IS_BAG = 0x01,
    ENTRY_IS_COMPACT = 0x08,
    BAG_ITEM_BYTES = 12,
    ENGLISH = 'e' | 'n' << 8,
    MAX_REFERENCES = 8,
};

typedef struct {
    SpoorResource resource;
    gint64 key; /* its id, and above that its place in an array, from 1 */
    int rank;   /* of the language of its value */
} Entry;

struct SpoorResources {
    GPtrArray *entries, *pools; /* these own them */
    GHashTable *by_key, *by_name;
};

/* The reading of one table. */
typedef struct {
    SpoorResources *resources;
    const GPtrArray *values, *types, *names;
    const char *type;
    int rank;
    gint64 values_left; /* entries may share their bytes, so this bounds the work */
} Reader;

static void entry_free(void *entry)
{
    g_ptr_array_unref(((Entry *)entry)->resource.texts);
    g_free(entry);
}

static guint hash_name(gconstpointer resource)
{
    return g_str_hash(((const SpoorResource *)resource)->name);
}

static gboolean same_name(gconstpointer a, gconstpointer b)
{
    const SpoorResource *first = a, *second = b;
    return g_str_equal(first->name, second->name) && g_str_equal(first->type, second->type);
}

/* The items of one array differ only in the upper half, which g_int64_hash() drops. */
static guint hash_key(gconstpointer key)
{
    guint64 value = *(const guint64 *)key;
    return (guint)(value ^ (value >> 32) * 0x9e3779b1);
}

SpoorResources *spoor_resources_new(void)
{
    SpoorResources *resources = g_new0(SpoorResources, 1);
    resources->entries = g_ptr_array_new_with_free_func(entry_free);
    resources->pools = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    resources->by_key = g_hash_table_new(hash_key, g_int64_equal);
    resources->by_name = g_hash_table_new(hash_name, same_name);
    return resources;
}

void spoor_resources_free(SpoorResources *resources)
{
    g_hash_table_unref(resources->by_key);
    g_hash_table_unref(resources->by_name);
    g_ptr_array_unref(resources->entries);
    g_ptr_array_unref(resources->pools);
    g_free(resources);
}

static void add_value(Reader *reader, gint64 key, guint32 name, SpoorValue value)
{
    SpoorResources *resources = reader->resources;
    Entry *entry = g_hash_table_lookup(resources->by_key, &key);
    if (entry == NULL) {
        entry = g_new0(Entry, 1);
        entry->resource = (SpoorResource){
            .type = reader->type, .name = spoor_pool_get(reader->names, name), .texts = g_ptr_array_new()};
        entry->key = key;
        g_ptr_array_add(resources->entries, entry);
        g_hash_table_insert(resources->by_key, &entry->key, entry);
        g_hash_table_add(resources->by_name, entry);
    }
    if (reader->rank > entry->rank) {
        entry->rank = reader->rank;
        entry->resource.value = value;
    }
    if (value.text != NULL)
        g_ptr_array_add(entry->resource.texts, (char *)value.text);
    reader->values_left--;
}

static void read_entry(Reader *reader, guint32 id, SpoorSlice entry)
{
    guint16 size = spoor_slice_u16(entry, 0), flags = spoor_slice_u16(entry, 2);
    guint32 name = spoor_slice_u32(entry, 4);
    if (flags & ENTRY_IS_COMPACT) {
        /* Here the name stands in place of the size, and the value in place of the name. */
        add_value(reader, id, size, spoor_value_new(flags >> 8, spoor_slice_u32(entry, 4), reader->values));
    } else if (!(flags & ENTRY_IS_BAG)) {
        add_value(reader, id, name, spoor_value_read(entry, size, reader->values));
    } else if (g_str_equal(reader->type, "array")) {
        gint64 count = MIN(spoor_slice_u32(entry, 12), entry.size / BAG_ITEM_BYTES);
        for (gint64 i = 0; i < count; i++)
            add_value(reader, (i + 1) << 32 | id, name,
                      spoor_value_read(entry, size + i * BAG_ITEM_BYTES + 4, reader->values));
    }
}

static bool read_type(Reader *reader, const SpoorChunk *chunk, guint32 package)
{
    guint8 type = spoor_slice_u8(chunk->whole, 8), flags = spoor_slice_u8(chunk->whole, 9);
    guint32 count = spoor_slice_u32(chunk->whole, 12);
    SpoorSlice entries = spoor_slice_from(chunk->whole, spoor_slice_u32(chunk->whole, 16));
    guint16 language = spoor_slice_u16(chunk->whole, 28);
    guint64 stride = flags & TYPE_HAS_SHORT_OFFSETS && !(flags & TYPE_IS_SPARSE) ? 2 : 4;
    if (count > G_MAXUINT16 + 1 || count > chunk->body.size / stride)
        return false;
    reader->type = spoor_pool_get(reader->types, type - 1U);
    reader->rank = 1 + (language == 0) + 2 * (language == ENGLISH);
    for (guint32 i = 0; i < count && reader->values_left >= 0; i++) {
        guint32 index = i, offset = spoor_slice_u32(chunk->body, stride * i);
        if (flags & TYPE_IS_SPARSE) {
            index = offset & 0xffff;
            offset = 4 * (offset >> 16);
        } else if (stride == 2) {
            offset = (offset & 0xffff) == 0xffff ? G_MAXUINT32 : 4 * (offset & 0xffff);
        }
        if (offset < entries.size)
            read_entry(reader, package << 24 | (guint32)type << 16 | index,
                       spoor_slice_from(entries, offset));
    }
    return reader->values_left >= 0;
}

/* Reads the pool at the start of `at`, and keeps it. */
static const GPtrArray *keep_pool(Reader *reader, SpoorSlice at)
{
    SpoorChunk chunk;
    bool is_pool = spoor_chunk_next(&at, &chunk) && chunk.type == SPOOR_CHUNK_STRINGS;
    GPtrArray *pool = is_pool ? spoor_pool_read(&chunk) : NULL;
    if (pool != NULL)
        g_ptr_array_add(reader->resources->pools, pool);
    return pool;
}

static bool read_package(Reader *reader, const SpoorChunk *package)
{
    reader->types = keep_pool(reader, spoor_slice_from(package->whole, spoor_slice_u32(package->whole, 268)));
    reader->names = keep_pool(reader, spoor_slice_from(package->whole, spoor_slice_u32(package->whole, 276)));
    SpoorSlice rest = package->body;
    for (SpoorChunk chunk; spoor_chunk_next(&rest, &chunk);)
        if (chunk.type == CHUNK_TYPE && !read_type(reader, &chunk, spoor_slice_u8(package->whole, 8)))
            return false;
    return reader->types != NULL && reader->names != NULL && rest.size == 0;
}

bool spoor_resources_add(SpoorResources *resources, GBytes *table)
{
    SpoorSlice rest = spoor_slice_of(table);
    Reader reader = {.resources = resources, .values_left = (gint64)rest.size / 2};
    SpoorChunk chunk;
    if (!spoor_chunk_next(&rest, &chunk) || chunk.type != CHUNK_TABLE)
        return false;
    rest = chunk.body;
    if ((reader.values = keep_pool(&reader, rest)) == NULL)
        return false;
    while (spoor_chunk_next(&rest, &chunk))
        if (chunk.type == CHUNK_PACKAGE && !read_package(&reader, &chunk))
            return false;
    return rest.size == 0;
}

const GPtrArray *spoor_resources_all(const SpoorResources *resources)
{
    return resources->entries;
}

const SpoorResource *spoor_resources_get(const SpoorResources *resources, guint32 id)
{
    return g_hash_table_lookup(resources->by_key, &(gint64){id});
}

const SpoorResource *spoor_resources_find(const SpoorResources *resources, const char *type, const char *name)
{
    return g_hash_table_lookup(resources->by_name, &(SpoorResource){.type = type, .name = name});
}

SpoorValue spoor_resources_resolve(const SpoorResources *resources, SpoorValue value)
{
    for (int i = 0; i < MAX_REFERENCES && value.reference != 0; i++) {
        const SpoorResource *target = spoor_resources_get(resources, value.reference);
        value = target != NULL ? target->value : (SpoorValue){0};
    }
    return value;
}
