#include "command/channel.h"

#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

#include "base/error.h"
#include "base/hash.h"
#include "base/text.h"
#include "exchange/json.h"

enum {
    LONGEST_FOLDER = 88 /* a socket's whole name has 103 bytes on macOS */
};

char *spoor_channel_read(GBufferedInputStream *input, gsize limit, bool *too_long, GCancellable *cancel)
{
    g_autoptr(GString) line = g_string_new(NULL);
    int byte = 0;
    while ((byte = g_buffered_input_stream_read_byte(input, cancel, NULL)) >= 0 && byte != '\n')
        if (line->len <= limit)
            g_string_append_c(line, (char)byte);
    *too_long = line->len > limit;
    if (g_cancellable_is_cancelled(cancel) || (byte < 0 && line->len == 0))
        return NULL;
    return *too_long ? g_strdup("") : g_strchomp(spoor_text_decode(line->str, line->len, NULL));
}

bool spoor_channel_send(GIOStream *stream, json_t *value, GCancellable *cancel)
{
    g_autofree char *line = spoor_json_line(value);
    json_decref(value);
    return g_output_stream_printf(g_io_stream_get_output_stream(stream), NULL, cancel, NULL, "%s\n", line);
}

/* Not under XDG_RUNTIME_DIR: clients start an MCP server with few variables, and that is not among them. */
char *spoor_channel_folder(GError **error)
{
    g_autofree char *usual = g_build_filename(g_get_home_dir(), ".local", "state", "spoor", "sessions", NULL);
    g_autofree char *folder = strlen(usual) <= LONGEST_FOLDER
                                  ? g_strdup(usual)
                                  : g_strdup_printf("/tmp/spoor-%u-%" G_GINT64_MODIFIER "x", (guint)getuid(),
                                                    spoor_hash_text(SPOOR_HASH_SEED, usual));
    GStatBuf status = {0};
    bool is_private = g_mkdir_with_parents(folder, 0700) == 0 && g_lstat(folder, &status) == 0 &&
                      S_ISDIR(status.st_mode) && status.st_uid == getuid() && (status.st_mode & 077) == 0;
    if (is_private)
        return g_steal_pointer(&folder);
    return spoor_fail_null(error, SPOOR_ERROR_INPUT,
                           "no agent can join the UI, since %s is not a folder that only you can open",
                           folder);
}
