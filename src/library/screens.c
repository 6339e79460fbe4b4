/* Each distinct screen is stored once, as compressed XML. */
#include <string.h>

#include "base/limits.h"
#include "library/stored.h"

/* Takes `converter`. NULL if the input is bad, or gives more than any dump may hold. */
static GBytes *convert(gpointer converter, const void *data, gsize size)
{
    g_autoptr(GConverter) owned = converter;
    g_autoptr(GInputStream) source = g_memory_input_stream_new_from_data(data, (gssize)size, NULL);
    g_autoptr(GInputStream) stream = g_converter_input_stream_new(source, owned);
    g_autoptr(GByteArray) result = g_byte_array_new();
    guint8 block[16 << 10];
    gssize length = 0;
    while ((length = g_input_stream_read(stream, block, sizeof block, NULL, NULL)) > 0 &&
           result->len <= SPOOR_MAX_DUMP_BYTES)
        g_byte_array_append(result, block, length);
    return length == 0 ? g_byte_array_free_to_bytes(g_steal_pointer(&result)) : NULL;
}

void spoor_db_keep_screen(SpoorLibrary *library, const SpoorScreen *screen)
{
    if (screen == NULL ||
        spoor_db_int(library, "SELECT 1 FROM screens WHERE digest = ?", WITH(INT(screen->digest))))
        return;
    g_autofree char *xml = spoor_screen_to_xml(screen);
    g_autoptr(GBytes) packed =
        convert(g_zlib_compressor_new(G_ZLIB_COMPRESSOR_FORMAT_ZLIB, -1), xml, strlen(xml));
    if (packed != NULL)
        spoor_db_run(library, "INSERT INTO screens (digest, zlib_xml) VALUES (?, ?)",
                     WITH(INT(screen->digest), BLOB(packed)));
}

GBytes *spoor_db_unpack_screen(const void *packed, gsize size)
{
    return size > 0 ? convert(g_zlib_decompressor_new(G_ZLIB_COMPRESSOR_FORMAT_ZLIB), packed, size) : NULL;
}

bool spoor_library_read_screen(SpoorLibrary *library, guint64 digest, SpoorScreen **screen, GError **error)
{
    g_autoptr(GBytes) packed =
        spoor_db_bytes(library, "SELECT zlib_xml FROM screens WHERE digest = ?", WITH(INT(digest)));
    g_autoptr(GBytes) xml =
        packed != NULL ? spoor_db_unpack_screen(g_bytes_get_data(packed, NULL), g_bytes_get_size(packed))
                       : NULL;
    gsize size = xml != NULL ? g_bytes_get_size(xml) : 0;
    *screen = size > 0 ? spoor_screen_parse(g_bytes_get_data(xml, NULL), (gssize)size, NULL, NULL) : NULL;
    if (packed != NULL && xml == NULL)
        spoor_db_damaged(library, "a screen cannot be read");
    return spoor_db_check(library, error);
}

SpoorScreen *spoor_library_screen(SpoorLibrary *library, guint64 digest)
{
    SpoorScreen *screen = NULL;
    g_autoptr(GError) error = NULL;
    if (!spoor_library_read_screen(library, digest, &screen, &error) && !library->warned_of_screens) {
        library->warned_of_screens = true;
        g_warning("going on without a recorded screen: %s", error->message);
    }
    return screen;
}

bool spoor_library_keep_screens(SpoorLibrary *library, const SpoorStep *step, GError **error)
{
    spoor_library_begin(library);
    spoor_db_keep_screen(library, step->before);
    spoor_db_keep_screen(library, step->after);
    return spoor_library_finish(library, true, error);
}
