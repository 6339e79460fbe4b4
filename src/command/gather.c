#include "command/gather.h"

#include <string.h>

#include "replay/recovery.h"

enum {
    MOST_ATTEMPTS = 3,
    /* A path that has not been shrunk may have thousands of steps. */
    MOST_SCREENSHOTS = 30,
};

typedef struct {
    SpoorSession *session;
    SpoorEvidenceMedia *media;
    int first_pictured;
} Gathering;

static void take_picture(const SpoorEvent *recorded G_GNUC_UNUSED, int number,
                         const SpoorStep *actual G_GNUC_UNUSED, void *data)
{
    Gathering *gathering = data;
    GPtrArray *screenshots = gathering->media->screenshots;
    if (number < gathering->first_pictured || (guint)number > screenshots->len)
        return;
    g_clear_pointer((GBytes **)&screenshots->pdata[number - 1], g_bytes_unref);
    screenshots->pdata[number - 1] = spoor_device_screenshot(
        spoor_session_device(gathering->session), spoor_session_cancellable(gathering->session), NULL);
}

static SpoorEvidenceMedia *gather_once(SpoorSession *session, const SpoorPath *path, GError **error)
{
    g_autoptr(SpoorEvidenceMedia) media = spoor_evidence_media_new();
    const SpoorDeviceInfo *info = spoor_device_info(spoor_session_device(session));
    media->device = g_strdup_printf("%s, API %d", info->model, info->api);
    g_ptr_array_set_size(media->screenshots, (int)path->events->len);
    Gathering gathering = {session, media, MAX(1, (int)path->events->len - MOST_SCREENSHOTS + 1)};
    SpoorWalkStyle style = {
        .chooser = SPOOR_BY_REPLAY,
        .reason = "gathering evidence",
        .start = SPOOR_START_AS_PATH,
        .lean = true,
        .observe = take_picture,
        .data = &gathering,
    };
    g_autoptr(SpoorWalk) walk = spoor_walk_new(session, path, &spoor_policy_patient, &style, error);
    if (walk == NULL)
        return NULL;
    gsize logged = strlen(spoor_session_handler_log(session));
    bool filming =
        spoor_device_start_video(spoor_session_device(session), spoor_session_cancellable(session), NULL);
    bool walked = spoor_walk_finish(walk, error) != NULL;
    if (filming)
        media->video = spoor_device_finish_video(spoor_session_device(session), NULL, NULL);
    const char *log = spoor_session_handler_log(session) + logged;
    if (*log != '\0')
        media->handler_log = g_bytes_new(log, strlen(log));
    media->missed = !spoor_finding_matches(spoor_walk_result(walk)->finding, path->expected);
    return walked ? g_steal_pointer(&media) : NULL;
}

SpoorEvidenceMedia *spoor_gather_media(SpoorSession *session, const SpoorPath *path, GError **error)
{
    for (int attempt = 1;; attempt++) {
        g_autoptr(SpoorEvidenceMedia) media = gather_once(session, path, error);
        if (media == NULL || !media->missed || attempt == MOST_ATTEMPTS)
            return g_steal_pointer(&media);
    }
}
