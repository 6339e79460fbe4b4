#include "command/gather.h"

#include <string.h>

#include "base/error.h"
#include "library/target.h"
#include "replay/recovery.h"
#include "replay/shrink.h"
#include "run/agent.h"
#include "run/camera.h"

enum {
    MOST_ATTEMPTS = 3,
    BUG_SHRINK_MS = 120000,
    /* A path that has not been shrunk may have thousands of steps. */
    MOST_SCREENSHOTS = 30,
};

typedef struct {
    SpoorSession *session;
    SpoorEvidenceMedia *media;
    int first_pictured;
    bool saw_secret;
} Gathering;

static void take_picture(const SpoorEvent *recorded G_GNUC_UNUSED, int number, const SpoorStep *actual,
                         void *data)
{
    Gathering *gathering = data;
    GPtrArray *screenshots = gathering->media->screenshots;
    gathering->saw_secret |= spoor_screen_shows_secret(spoor_session_screen(gathering->session));
    gathering->saw_secret |= actual->event->hints.effect != SPOOR_EFFECT_FAILURE &&
                             !spoor_agent_may_see(gathering->session, actual->after);
    if (number < gathering->first_pictured || (guint)number > screenshots->len)
        return;
    g_autoptr(SpoorPicture) picture = spoor_camera_take(gathering->session, G_MAXINT, NULL);
    g_clear_pointer((GBytes **)&screenshots->pdata[number - 1], g_bytes_unref);
    screenshots->pdata[number - 1] = picture != NULL ? spoor_picture_to_png(picture) : NULL;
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
    const SpoorWalkResult *result = spoor_walk_result(walk);
    media->missed = spoor_finding_is_bug(path->expected)
                        ? result->state != SPOOR_WALK_DONE
                        : !spoor_finding_matches(result->finding, path->expected);
    return walked ? g_steal_pointer(&media) : NULL;
}

/* The steps before a bug are a tester's whole wandering, and are of no use in a ticket. False if cancelled.
 */
static bool shrink_bug(SpoorSession *session, const SpoorFindingRecord *record, GError **error)
{
    g_autofree char *target = g_strdup_printf("finding:%" G_GINT64_FORMAT, record->id);
    g_autoptr(GError) problem = NULL;
    g_autoptr(SpoorPath) path =
        spoor_library_finding_path(spoor_session_library(session), record->id, &problem);
    g_auto(SpoorShrinkResult) result = {0};
    spoor_session_say(session, "looking for fewer steps to the bug, for up to %d minutes",
                      BUG_SHRINK_MS / 60000);
    if (path != NULL &&
        !spoor_shrink(session, path, target, &(SpoorShrinkSettings){.budget_ms = BUG_SHRINK_MS}, &result,
                      &problem) &&
        !spoor_error_is_cancelled(problem))
        g_warning("the bug's steps stay as recorded: %s", problem->message);
    return !g_cancellable_set_error_if_cancelled(spoor_session_cancellable(session), error);
}

SpoorEvidenceMedia *spoor_gather_media(SpoorSession *session, const SpoorFindingRecord *record,
                                       GError **error)
{
    if (spoor_finding_is_bug(record->finding) && !shrink_bug(session, record, error))
        return NULL;
    g_autoptr(SpoorPath) path = spoor_library_finding_path(spoor_session_library(session), record->id, error);
    if (path == NULL)
        return NULL;
    for (int attempt = 1;; attempt++) {
        g_autoptr(SpoorEvidenceMedia) media = gather_once(session, path, error);
        if (media == NULL || !media->missed || attempt == MOST_ATTEMPTS)
            return g_steal_pointer(&media);
    }
}
