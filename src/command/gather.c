#include "command/gather.h"

#include <string.h>

#include "replay/recovery.h"
#include "report/picture.h"
#include "screen/field.h"

enum {
    MOST_ATTEMPTS = 3,
    /* A path that has not been shrunk may have thousands of steps. */
    MOST_SCREENSHOTS = 30,
};

typedef struct {
    SpoorSession *session;
    SpoorEvidenceMedia *media;
    int first_pictured;
    bool saw_secret;
} Gathering;

/* The screen may have changed since the step, so the tree is read again after the picture. NULL if it is not
 * known where the secrets are. */
static GBytes *painted_picture(SpoorSession *session, GArray *secret_areas)
{
    SpoorDevice *device = spoor_session_device(session);
    GCancellable *cancel = spoor_session_cancellable(session);
    const char *const *secrets = spoor_secrets_known(spoor_session_secrets(session));
    const SpoorScreen *screen = spoor_session_screen(session);
    g_autoptr(GBytes) png = spoor_device_screenshot(device, cancel, NULL);
    if (png != NULL && *secrets != NULL) {
        g_autoptr(SpoorScreen) plain = spoor_device_capture(device, cancel, NULL);
        if (plain == NULL || plain->unreadable != NULL || plain->width != screen->width)
            return NULL;
        g_autoptr(SpoorScreen) later = spoor_screen_conceal(plain, screen, secrets);
        spoor_picture_find_secrets(later, secret_areas);
    }
    if (png == NULL || secret_areas->len == 0)
        return g_steal_pointer(&png);
    return spoor_picture_paint(png, screen, secret_areas);
}

GBytes *spoor_gather_picture(SpoorSession *session)
{
    g_autoptr(GArray) secret_areas = g_array_new(FALSE, FALSE, sizeof(SpoorRect));
    spoor_picture_find_secrets(spoor_session_screen(session), secret_areas);
    return painted_picture(session, secret_areas);
}

static void take_picture(const SpoorEvent *recorded G_GNUC_UNUSED, int number,
                         const SpoorStep *actual G_GNUC_UNUSED, void *data)
{
    Gathering *gathering = data;
    GPtrArray *screenshots = gathering->media->screenshots;
    const SpoorScreen *screen = spoor_session_screen(gathering->session);
    g_autoptr(GArray) secret_areas = g_array_new(FALSE, FALSE, sizeof(SpoorRect));
    spoor_picture_find_secrets(screen, secret_areas);
    if (number >= gathering->first_pictured && (guint)number <= screenshots->len) {
        g_clear_pointer((GBytes **)&screenshots->pdata[number - 1], g_bytes_unref);
        screenshots->pdata[number - 1] = painted_picture(gathering->session, secret_areas);
    }
    gathering->saw_secret |= secret_areas->len > 0;
}

static SpoorEvidenceMedia *gather_once(SpoorSession *session, const SpoorPath *path, GError **error)
{
    g_autoptr(SpoorEvidenceMedia) media = spoor_evidence_media_new();
    const SpoorDeviceInfo *info = spoor_device_info(spoor_session_device(session));
    media->device = g_strdup_printf("%s, API %d", info->model, info->api);
    g_ptr_array_set_size(media->screenshots, (int)path->events->len);
    Gathering gathering = {.session = session,
                           .media = media,
                           .first_pictured = MAX(1, (int)path->events->len - MOST_SCREENSHOTS + 1)};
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
    /* A video cannot be painted over. */
    bool filming =
        !spoor_path_uses_secret(path) &&
        spoor_device_start_video(spoor_session_device(session), spoor_session_cancellable(session), NULL);
    bool walked = spoor_walk_finish(walk, error) != NULL;
    if (filming)
        media->video = spoor_device_finish_video(spoor_session_device(session), NULL, NULL);
    if (gathering.saw_secret)
        g_clear_pointer(&media->video, g_bytes_unref);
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
