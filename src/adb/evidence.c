/* Screenshots, screen recordings and files from the device. */
#include "adb/phone.h"

#include <string.h>

#include "adb/sync.h"
#include "base/text.h"

#define VIDEO_FILE "/data/local/tmp/spoor.mp4"
#define PNG_SIGNATURE "\x89PNG\r\n\x1a\n"

enum {
    ENCODER_START_MS = 700,
    ENCODER_END_MS = 10000,
};

GBytes *spoor_phone_screenshot(SpoorDevice *device, GCancellable *cancel, GError **error)
{
    g_autoptr(GString) output = g_string_new("");
    if (!spoor_shell_run(spoor_phone(device)->client, "screencap -p 2>/dev/null", SPOOR_SHELL_MS, output,
                         NULL, cancel, error))
        return NULL;
    /* A device with several displays prints a warning first. */
    const char *start = memmem(output->str, output->len, PNG_SIGNATURE, strlen(PNG_SIGNATURE));
    if (start == NULL) {
        spoor_fail(error, SPOOR_ERROR_UNSUPPORTED, "the device gives no screenshot; the app may forbid them");
        return NULL;
    }
    return g_bytes_new(start, output->str + output->len - start);
}

bool spoor_phone_start_video(SpoorDevice *device, GCancellable *cancel, GError **error)
{
    SpoorPhone *phone = spoor_phone(device);
    g_clear_pointer(&phone->video, spoor_wire_free);
    spoor_journal_set(phone->journal, SPOOR_UNDO_SHELL, "video", "rm -f " VIDEO_FILE);
    g_autoptr(SpoorWire) wire = spoor_adb_service(
        phone->client, "shell:echo pid=$$; exec screenrecord --bit-rate 4000000 " VIDEO_FILE, SPOOR_SHELL_MS,
        cancel, error);
    g_autoptr(GString) output = g_string_new("");
    if (wire == NULL || spoor_wire_receive(wire, output, error) < 0 ||
        !spoor_pause(ENCODER_START_MS, cancel, error))
        return false;
    const char *pid = spoor_wire_poll(wire, output) ? strstr(output->str, "pid=") : NULL;
    phone->video_pid = pid != NULL ? spoor_leading_number(pid + strlen("pid=")) : 0;
    if (phone->video_pid <= 0)
        return spoor_fail(error, SPOOR_ERROR_UNSUPPORTED, "%s cannot record its screen",
                          phone->client->serial);
    phone->video = g_steal_pointer(&wire);
    return true;
}

GBytes *spoor_phone_finish_video(SpoorDevice *device, GCancellable *cancel, GError **error)
{
    SpoorPhone *phone = spoor_phone(device);
    g_autoptr(SpoorWire) wire = g_steal_pointer(&phone->video);
    g_autoptr(GString) output = g_string_new("");
    if (wire == NULL) {
        spoor_fail(error, SPOOR_ERROR_UNSUPPORTED, "no screen recording is under way");
        return NULL;
    }
    /* It writes the file's index on SIGINT. After three minutes it has ended by itself, and its pid is free.
     */
    g_autofree char *interrupt = g_strdup_printf("kill -2 %d", phone->video_pid);
    if (spoor_wire_poll(wire, output) &&
        !spoor_shell_run(phone->client, interrupt, SPOOR_SHELL_MS, output, NULL, cancel, error))
        return NULL;
    spoor_wire_limit(wire, ENCODER_END_MS, cancel);
    g_autoptr(GOutputStream) video = g_memory_output_stream_new_resizable();
    if (!spoor_wire_drain(wire, output, error) ||
        !spoor_adb_pull(phone->client, VIDEO_FILE, video, cancel, error) ||
        !g_output_stream_close(video, cancel, error))
        return NULL;
    return g_memory_output_stream_steal_as_bytes(G_MEMORY_OUTPUT_STREAM(video));
}

GBytes *spoor_phone_read_file(SpoorDevice *device, const char *path, GCancellable *cancel, GError **error)
{
    SpoorPhone *phone = spoor_phone(device);
    g_autoptr(GString) script = g_string_new("");
    if (*path == '/') {
        spoor_shell_append(script, "cat", path, NULL);
        g_string_append(script, " 2>/dev/null || ");
    }
    spoor_shell_append(script, "run-as", phone->app.package, "cat", path, NULL);
    g_string_append(script, " 2>/dev/null");
    g_autoptr(GString) output = g_string_new("");
    int status = 0;
    if (!spoor_shell_run(phone->client, script->str, SPOOR_SHELL_MS, output, &status, cancel, error))
        return NULL;
    return g_bytes_new(output->str, status == 0 ? output->len : 0);
}
