#include "base/input.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>

#include "base/error.h"
#include "base/text.h"

static GBytes *read_stream(FILE *stream, const char *filename, gsize limit, GError **error)
{
    GStatBuf status = {0};
    bool too_large = fstat(fileno(stream), &status) == 0 && (gsize)status.st_size > limit;
    g_autoptr(GString) content = g_string_new(NULL);
    char buffer[65536];
    for (size_t count = 0; !too_large && (count = fread(buffer, 1, sizeof buffer, stream)) > 0;) {
        too_large = content->len + count > limit;
        if (!too_large)
            g_string_append_len(content, buffer, (gssize)count);
    }
    if (too_large) {
        g_autofree char *size = g_format_size_full(limit, G_FORMAT_SIZE_IEC_UNITS);
        spoor_fail(error, SPOOR_ERROR_INPUT,
                   "%s is larger than the limit of %s; check that it is the right file", filename, size);
        return NULL;
    }
    if (ferror(stream)) {
        spoor_fail(error, SPOOR_ERROR_INPUT, "cannot read %s: %s", filename, g_strerror(errno));
        return NULL;
    }
    return g_string_free_to_bytes(g_steal_pointer(&content));
}

GBytes *spoor_read_bytes(const char *filename, gsize limit, GError **error)
{
    if (strcmp(filename, "-") == 0)
        return read_stream(stdin, "standard input", limit, error);
    FILE *stream = g_fopen(filename, "rbe");
    if (stream == NULL) {
        spoor_fail(error, SPOOR_ERROR_INPUT, "cannot open %s: %s", filename, g_strerror(errno));
        return NULL;
    }
    GBytes *bytes = read_stream(stream, filename, limit, error);
    fclose(stream);
    return bytes;
}

char *spoor_read_text(const char *filename, gsize limit, GError **error)
{
    g_autoptr(GBytes) bytes = spoor_read_bytes(filename, limit, error);
    if (bytes == NULL)
        return NULL;
    bool replaced = false;
    char *text = spoor_text_decode(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), &replaced);
    if (replaced)
        g_warning("%s is not valid UTF-8, so some bytes were replaced; save it as UTF-8", filename);
    return text;
}
