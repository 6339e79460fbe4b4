#include "android/jacoco.h"

#include <string.h>

#include "base/error.h"
#include "base/hash.h"

enum {
    BLOCK_HEADER = 0x01,
    BLOCK_SESSION = 0x10,
    BLOCK_CLASS = 0x11,
    BLOCK_DONE = 0x20, /* ends a dump that came through the agent's socket */
    MAGIC = 0xc0c0,
    FORMAT = 0x1007,
};

typedef struct {
    gint64 id;
    const guint8 *name; /* points into the input */
    guint name_length;
    guint32 probe_count;
    guint8 *probes;
} Class;

typedef struct {
    GPtrArray *classes; /* in the order they came */
    GHashTable *by_id;
    gint64 started, dumped; /* the span of all sessions; 0 if there is none */
    bool is_done;           /* its last block says so */
} Execution;

/* Reading past the end sets `cut_short` and gives zeros, so a block is checked once. */
typedef struct {
    const guint8 *at, *end;
    bool cut_short;
} Reader;

static const guint8 *take(Reader *reader, gsize length)
{
    if (reader->cut_short || (gsize)(reader->end - reader->at) < length) {
        reader->cut_short = true;
        return NULL;
    }
    reader->at += length;
    return reader->at - length;
}

static guint64 take_number(Reader *reader, int length)
{
    const guint8 *bytes = take(reader, length);
    guint64 number = 0;
    for (int i = 0; bytes != NULL && i < length; i++)
        number = number << 8 | bytes[i];
    return number;
}

static guint32 take_varint(Reader *reader)
{
    guint32 number = 0;
    for (int shift = 0; shift < 32; shift += 7) {
        guint32 byte = take_number(reader, 1);
        number |= (byte & 0x7f) << shift;
        if ((byte & 0x80) == 0)
            break;
    }
    return number;
}

static gsize probe_bytes(const Class *class)
{
    return ((gsize) class->probe_count + 7) / 8;
}

static void class_free(void *data)
{
    Class *class = data;
    g_free(class->probes);
    g_free(class);
}

/* g_int64_hash() looks at the low half alone. */
static guint hash_id(const void *id)
{
    return (guint)spoor_hash_number(SPOOR_HASH_SEED, *(const guint64 *)id);
}

static Execution execution_new(void)
{
    return (Execution){.classes = g_ptr_array_new_with_free_func(class_free),
                       .by_id = g_hash_table_new(hash_id, g_int64_equal)};
}

static void execution_clear(Execution *execution)
{
    g_hash_table_unref(execution->by_id);
    g_ptr_array_unref(execution->classes);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Execution, execution_clear)

static bool read_header(Reader *reader, GError **error)
{
    guint magic = take_number(reader, 2);
    guint version = take_number(reader, 2);
    if (magic != MAGIC)
        return spoor_fail(error, SPOOR_ERROR_INPUT, "this is not JaCoCo execution data");
    if (version != FORMAT && !reader->cut_short)
        return spoor_fail(error, SPOOR_ERROR_INPUT,
                          "the JaCoCo data has format %#x; instrument the app with JaCoCo 0.7.5 or later",
                          version);
    return true;
}

static void read_session(Reader *reader, Execution *execution)
{
    take(reader, take_number(reader, 2));
    gint64 started = (gint64)take_number(reader, 8);
    gint64 dumped = (gint64)take_number(reader, 8);
    execution->started = execution->started == 0 ? started : MIN(execution->started, started);
    execution->dumped = MAX(execution->dumped, dumped);
}

static bool read_class(Reader *reader, Execution *execution, GError **error)
{
    Class read = {.id = (gint64)take_number(reader, 8)};
    read.name_length = take_number(reader, 2);
    read.name = take(reader, read.name_length);
    read.probe_count = take_varint(reader);
    const guint8 *probes = take(reader, probe_bytes(&read));
    if (probes == NULL)
        return true;

    Class *class = g_hash_table_lookup(execution->by_id, &read.id);
    if (class == NULL) {
        class = g_memdup2(&read, sizeof read);
        class->probes = g_malloc0(probe_bytes(class));
        g_ptr_array_add(execution->classes, class);
        g_hash_table_insert(execution->by_id, &class->id, class);
    } else if (class->probe_count != read.probe_count) {
        return spoor_fail(error, SPOOR_ERROR_INPUT,
                          "the JaCoCo data gives one class both %u and %u probes; merge only dumps that one "
                          "version of JaCoCo made",
                          class->probe_count, read.probe_count);
    }
    for (gsize i = 0; i < probe_bytes(class); i++)
        class->probes[i] |= probes[i];
    return true;
}

static bool read_block(Reader *reader, Execution *execution, GError **error)
{
    guint type = take_number(reader, 1);
    execution->is_done = type == BLOCK_DONE;
    switch (type) {
    case BLOCK_HEADER:
        return read_header(reader, error);
    case BLOCK_SESSION:
        read_session(reader, execution);
        return true;
    case BLOCK_CLASS:
        return read_class(reader, execution, error);
    case BLOCK_DONE:
        return true;
    default:
        return spoor_fail(error, SPOOR_ERROR_INPUT, "the JaCoCo data is damaged: it has a block of type %#x",
                          type);
    }
}

bool spoor_jacoco_is_execution(GBytes *data)
{
    return g_bytes_get_size(data) > 0 && *(const guint8 *)g_bytes_get_data(data, NULL) == BLOCK_HEADER;
}

static bool read_dumps(GBytes *data, Execution *execution, GError **error)
{
    gsize size = 0;
    const guint8 *bytes = data != NULL ? g_bytes_get_data(data, &size) : NULL;
    if (size == 0)
        return true;
    if (!spoor_jacoco_is_execution(data))
        return spoor_fail(error, SPOOR_ERROR_INPUT, "this is not JaCoCo execution data");

    Reader reader = {.at = bytes, .end = bytes + size};
    while (reader.at < reader.end) {
        if (!read_block(&reader, execution, error))
            return false;
        if (reader.cut_short)
            return spoor_fail(error, SPOOR_ERROR_INPUT, "the JaCoCo data is cut short; dump it again");
    }
    return true;
}

bool spoor_jacoco_is_whole_answer(GBytes *data)
{
    g_auto(Execution) execution = execution_new();
    gsize size = 0;
    const guint8 *bytes = g_bytes_get_data(data, &size);
    return size > 0 && bytes[size - 1] == BLOCK_DONE && read_dumps(data, &execution, NULL) &&
           execution.is_done;
}

static void put_number(GByteArray *out, guint64 number, int length)
{
    guint64 big_endian = GUINT64_TO_BE(number);
    g_byte_array_append(out, (const guint8 *)&big_endian + sizeof big_endian - length, length);
}

static void put_string(GByteArray *out, const void *text, guint length)
{
    put_number(out, length, 2);
    g_byte_array_append(out, text, length);
}

static void put_class(GByteArray *out, const Class *class)
{
    put_number(out, BLOCK_CLASS, 1);
    put_number(out, class->id, 8);
    put_string(out, class->name, class->name_length);
    guint32 rest = class->probe_count;
    for (; rest > 0x7f; rest >>= 7)
        put_number(out, 0x80 | (rest & 0x7f), 1);
    put_number(out, rest, 1);
    g_byte_array_append(out, class->probes, probe_bytes(class));
}

GBytes *spoor_jacoco_merge(GBytes *a, GBytes *b, GError **error)
{
    g_auto(Execution) execution = execution_new();
    if (!read_dumps(a, &execution, error) || !read_dumps(b, &execution, error))
        return NULL;

    GByteArray *out = g_byte_array_new();
    put_number(out, BLOCK_HEADER, 1);
    put_number(out, MAGIC, 2);
    put_number(out, FORMAT, 2);
    if (execution.dumped != 0) {
        put_number(out, BLOCK_SESSION, 1);
        put_string(out, "spoor", strlen("spoor"));
        put_number(out, execution.started, 8);
        put_number(out, execution.dumped, 8);
    }
    for (guint i = 0; i < execution.classes->len; i++)
        put_class(out, execution.classes->pdata[i]);
    return g_byte_array_free_to_bytes(out);
}

bool spoor_jacoco_count(GBytes *data, SpoorJacocoCounts *counts, GError **error)
{
    g_auto(Execution) execution = execution_new();
    if (!read_dumps(data, &execution, error))
        return false;

    *counts = (SpoorJacocoCounts){.classes = (int)execution.classes->len};
    for (guint i = 0; i < execution.classes->len; i++) {
        const Class *class = execution.classes->pdata[i];
        for (guint32 probe = 0; probe < class->probe_count; probe++)
            counts->probes_hit += class->probes[probe / 8] >> probe % 8 & 1;
    }
    return true;
}
