#include "adb/act.h"

#include <string.h>

#include "base/file.h"
#include "device/qr.h"

enum {
    MAX_PICTURE_BYTES = 32 << 20
};

bool spoor_act_run(const SpoorAct *act, const char *script, GError **error)
{
    g_autofree char *output = spoor_shell_send_intent(act->handset->client, script, act->cancel, error);
    g_autofree char *complaint = output != NULL ? spoor_shell_complaint(output) : NULL;
    if (complaint == NULL)
        return output != NULL;
    /* It may go on to quote an argument, which may be a secret. */
    complaint[strcspn(complaint, "{\"'")] = '\0';
    return spoor_fail(error, SPOOR_ERROR_UNSUPPORTED, "the device refused '%s': %s",
                      spoor_verb_spec(act->input->verb)->name, g_strchomp(complaint));
}

static GBytes *read_png(const char *filename, GError **error)
{
    g_autoptr(GBytes) file = spoor_read_bytes(filename, MAX_PICTURE_BYTES, error);
    if (file == NULL)
        return NULL;
    /* A path from elsewhere must not be able to hand the app just any of the tester's files. */
    if (g_bytes_get_size(file) >= 4 && memcmp(g_bytes_get_data(file, NULL), "\x89PNG", 4) == 0)
        return g_steal_pointer(&file);
    return spoor_fail_null(error, SPOOR_ERROR_INPUT, "%s is not a PNG image", filename);
}

GBytes *spoor_act_picture(const SpoorAct *act, GError **error)
{
    if (act->input->switches & SPOOR_SWITCH_IMAGE)
        return read_png(act->input->arguments[0], error);
    g_autofree SpoorQr *qr = spoor_qr_encode(act->input->arguments[0], error);
    return qr != NULL ? spoor_qr_to_png(qr, error) : NULL;
}
