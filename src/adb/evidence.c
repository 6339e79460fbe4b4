#include "adb/evidence.h"

#include <string.h>

#include "adb/transport/sync.h"
#include "base/text.h"

#define VIDEO_FILE "/data/local/tmp/spoor.mp4"
#define PNG_SIGNATURE "\x89PNG\r\n\x1a\n"

enum {
    ENCODER_START_MS = 700,
    ENCODER_END_MS = 10000,
};

GBytes *spoor_evidence_screenshot(const SpoorHandset *handset, GCancellable *cancel, GError **error)
{
    /* Left to itself it takes the first panel, which on a foldable may be the dark one. */
    static const char main_display[] =
        "exec 2>/dev/null; id=$(dumpsys display | sed -n "
        "'s/.*mBaseDisplayInfo=.*displayId 0[\",].* uniqueId \"local:\\([0-9]*\\)\".*/\\1/p'); "
        "screencap -p ${id:+-d $id}";
    const char *script = handset->api >= 29 ? main_display : "screencap -p 2>/dev/null";
    g_autoptr(GString) output = g_string_new("");
    if (!spoor_shell_run(handset->client, script, SPOOR_SHELL_MS, output, NULL, cancel, error))
        return NULL;
    /* A device with several displays prints a warning first. */
    const char *start = memmem(output->str, output->len, PNG_SIGNATURE, strlen(PNG_SIGNATURE));
    if (start == NULL)
        return spoor_fail_null(error, SPOOR_ERROR_UNSUPPORTED,
                               "the device gives no screenshot; the app may forbid them");
    return g_bytes_new(start, output->str + output->len - start);
}

struct SpoorVideo {
    const SpoorAdbClient *client;
    SpoorWire *wire; /* open for as long as screenrecord runs */
    int pid;
};

SpoorVideo *spoor_video_start(const SpoorHandset *handset, GCancellable *cancel, GError **error)
{
    spoor_journal_set(handset->journal, SPOOR_UNDO_SHELL, "video", "rm -f " VIDEO_FILE);
    g_autoptr(SpoorWire) wire = spoor_adb_service(
        handset->client, "shell:echo pid=$$; exec screenrecord --bit-rate 4000000 " VIDEO_FILE,
        SPOOR_SHELL_MS, cancel, error);
    g_autoptr(GString) output = g_string_new("");
    if (wire == NULL || spoor_wire_receive(wire, output, error) < 0 ||
        !spoor_pause(ENCODER_START_MS, cancel, error))
        return NULL;
    const char *label = spoor_wire_poll(wire, output) ? strstr(output->str, "pid=") : NULL;
    int pid = label != NULL ? spoor_leading_number(label + strlen("pid=")) : 0;
    if (pid <= 0)
        return spoor_fail_null(error, SPOOR_ERROR_UNSUPPORTED, "%s cannot record its screen",
                               handset->client->serial);
    SpoorVideo *video = g_new(SpoorVideo, 1);
    *video = (SpoorVideo){.client = handset->client, .wire = g_steal_pointer(&wire), .pid = pid};
    return video;
}

GBytes *spoor_video_finish(SpoorVideo *video, GCancellable *cancel, GError **error)
{
    g_autoptr(GString) output = g_string_new("");
    /* It writes the file's index on SIGINT. After three minutes it has ended, and its pid is free. */
    g_autofree char *interrupt = g_strdup_printf("kill -2 %d", video->pid);
    if (spoor_wire_poll(video->wire, output) && !spoor_shell_do(video->client, interrupt, cancel, error))
        return NULL;
    spoor_wire_limit(video->wire, ENCODER_END_MS, cancel);
    g_autoptr(GOutputStream) file = g_memory_output_stream_new_resizable();
    if (!spoor_wire_drain(video->wire, output, error) ||
        !spoor_adb_pull(video->client, VIDEO_FILE, file, cancel, error) ||
        !g_output_stream_close(file, cancel, error))
        return NULL;
    return g_memory_output_stream_steal_as_bytes(G_MEMORY_OUTPUT_STREAM(file));
}

void spoor_video_free(SpoorVideo *video)
{
    spoor_wire_free(video->wire);
    g_free(video);
}

/* From "1700000000.123456 +0530". */
static int time_of_day(const char *line)
{
    char *zone = NULL;
    gint64 ms = (gint64)(g_ascii_strtod(line, &zone) * 1000);
    if (zone[0] != ' ' || (zone[1] != '+' && zone[1] != '-'))
        return -1;
    gint64 offset = g_ascii_strtoll(zone, NULL, 10);
    return (int)((ms + (offset / 100 * 60 + offset % 100) * 60000) % (G_TIME_SPAN_DAY / 1000));
}

/* Prints a line with the size, and then the bytes. Android 5 has neither wc nor tail. */
static void append_reader(GString *script, const char *runner, const char *path, gsize offset, bool whole)
{
    g_autofree char *file = g_shell_quote(path);
    if (whole)
        g_string_append_printf(script, "%scat %s 2>/dev/null", runner, file);
    else
        g_string_append_printf(script, "{ %swc -c %s && %stail -c +%zu %s; } 2>/dev/null", runner, file,
                               runner, offset + 1, file);
}

GBytes *spoor_evidence_read_file(const SpoorHandset *handset, const char *package, const char *path,
                                 gsize offset, SpoorFileFacts *facts, GCancellable *cancel, GError **error)
{
    bool whole = offset == 0 || handset->api < 23;
    g_autofree char *quoted = g_shell_quote(package),
                    *run_as = g_strdup_printf("run-as %s%s ", quoted, handset->for_user);
    g_autoptr(GString) script = g_string_new("echo $EPOCHREALTIME $(date +%z 2>/dev/null); ");
    if (*path == '/') {
        append_reader(script, "", path, offset, whole);
        g_string_append(script, " || ");
    }
    append_reader(script, run_as, path, offset, whole);
    g_autoptr(GString) output = g_string_new("");
    int status = 0;
    if (!spoor_shell_run(handset->client, script->str, SPOOR_SHELL_MS, output, &status, cancel, error))
        return NULL;
    *facts = (SpoorFileFacts){.time_of_day_ms = time_of_day(output->str)};
    if (status != 0)
        return g_bytes_new(NULL, 0);
    g_string_erase(output, 0, (gssize)MIN(strcspn(output->str, "\n") + 1, output->len));
    facts->size = whole ? output->len : g_ascii_strtoull(output->str, NULL, 10);
    gsize start = MIN(whole ? offset : strcspn(output->str, "\n") + 1, output->len);
    return g_bytes_new(output->str + start, output->len - start);
}
