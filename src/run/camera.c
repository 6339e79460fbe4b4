#include "run/camera.h"

#include "base/error.h"
#include "base/text.h"
#include "library/pages.h"
#include "library/pictures.h"
#include "run/agent.h"
#include "screen/field.h"

enum {
    SMALL_SIDE = 480
};

/* The screen may have changed since it was read, so the tree is read again after the picture. */
static bool hide_late_secrets(SpoorSession *session, SpoorPicture *picture, GError **error)
{
    const char *const *secrets = spoor_secrets_known(spoor_session_secrets(session));
    if (*secrets == NULL)
        return true;
    g_autoptr(SpoorScreen) plain =
        spoor_device_capture(spoor_session_device(session), spoor_session_cancellable(session), error);
    if (plain == NULL)
        return false;
    if (plain->unreadable != NULL)
        return spoor_fail(error, SPOOR_ERROR_UNSUPPORTED,
                          "the screen's widgets cannot be read, so a secret on it could not be painted over");
    g_autoptr(SpoorScreen) later = spoor_screen_conceal(plain, spoor_session_screen(session), secrets);
    spoor_picture_hide_secrets(picture, later);
    return true;
}

SpoorPicture *spoor_camera_take(SpoorSession *session, int side, GError **error)
{
    if (!spoor_agent_check_screen(session, error))
        return NULL;
    g_autoptr(GBytes) png =
        spoor_device_screenshot(spoor_session_device(session), spoor_session_cancellable(session), error);
    if (png == NULL)
        return NULL;
    g_autoptr(SpoorPicture) picture = spoor_picture_read(png, side);
    if (picture == NULL || spoor_picture_is_dark(picture))
        return spoor_fail_null(error, SPOOR_ERROR_UNSUPPORTED, "%s",
                               picture == NULL
                                   ? "the device's screenshot is damaged"
                                   : "the screenshot is black; the app may forbid them on this screen");
    spoor_picture_hide_secrets(picture, spoor_session_screen(session));
    return hide_late_secrets(session, picture, error) ? g_steal_pointer(&picture) : NULL;
}

static bool put(SpoorSession *session, const char *subject, GBytes *png, GError **error)
{
    const SpoorApp *app = spoor_session_app(session);
    return spoor_library_put_picture(spoor_session_library(session), app->package, subject, app->build, png,
                                     error);
}

static GBytes *get(SpoorSession *session, const char *subject, const char *build)
{
    return spoor_library_picture(spoor_session_library(session), spoor_session_app(session)->package, subject,
                                 build);
}

bool spoor_camera_keep(SpoorSession *session, const char *subject, SpoorRect marked, GError **error)
{
    g_autoptr(SpoorPicture) picture = spoor_camera_take(session, SPOOR_LEGIBLE_SIDE, error);
    if (picture == NULL)
        return false;
    spoor_picture_mark(picture, spoor_session_screen(session), marked);
    g_autoptr(GBytes) png = spoor_picture_to_small_png(picture, SPOOR_OWN_PICTURE_BYTES);
    return put(session, subject, png, error);
}

/* Caller frees. */
static char *page_subject(SpoorSession *session, SpoorScreen *screen)
{
    const SpoorPage *page =
        spoor_pages_place(spoor_explorer_pages(spoor_session_explorer(session)), screen, NULL, NULL);
    /* It may have been joined to another during this run. */
    g_autoptr(SpoorPageRecord) whole = spoor_library_find_page(
        spoor_session_library(session), spoor_session_app(session)->package, page->name, NULL);
    return spoor_subject_page(whole != NULL ? (guint64)whole->key : page->key);
}

GBytes *spoor_camera_page_picture(SpoorSession *session, SpoorScreen *screen)
{
    g_autofree char *subject =
        spoor_session_is_in_app(session, screen) ? page_subject(session, screen) : NULL;
    const SpoorApp *app = spoor_session_app(session);
    return subject != NULL ? spoor_library_earlier_picture(spoor_session_library(session), app->package,
                                                           subject, app->build)
                           : NULL;
}

void spoor_camera_init(SpoorCamera *camera)
{
    *camera = (SpoorCamera){.subjects = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
}

void spoor_camera_clear(SpoorCamera *camera)
{
    g_hash_table_unref(camera->subjects);
    g_free(camera->page);
}

/* It is true once in a run at most, so a screen that forbids screenshots is not tried again. */
static bool lacks(SpoorCamera *camera, SpoorSession *session, const char *subject, const char *build)
{
    if (!g_hash_table_add(camera->subjects, g_strdup(subject)))
        return false;
    g_autoptr(GBytes) kept = get(session, subject, build);
    return kept == NULL;
}

/* One screenshot serves all that a step has found. */
typedef struct {
    bool tried;
    SpoorPicture *picture; /* nullable */
} Shot;

static void keep_small(SpoorSession *session, Shot *shot, const char *subject, SpoorRect marked)
{
    if (!shot->tried)
        shot->picture = spoor_camera_take(session, SMALL_SIDE, NULL);
    shot->tried = true;
    if (shot->picture == NULL)
        return;
    g_autoptr(SpoorPicture) copy = spoor_picture_shrink(shot->picture, SMALL_SIDE);
    spoor_picture_mark(copy, spoor_session_screen(session), marked);
    g_autoptr(GBytes) png = spoor_picture_to_small_png(copy, SPOOR_PICTURE_BYTES);
    put(session, subject, png, NULL);
}

void spoor_camera_catch_up(SpoorCamera *camera, SpoorSession *session, bool has_time)
{
    SpoorScreen *screen = spoor_session_screen(session);
    bool shows_app = spoor_session_is_in_app(session, screen) && screen->overlay == SPOOR_OVERLAY_NONE &&
                     screen->unreadable == NULL;
    Shot shot = {0};
    for (const SpoorFinding *finding = NULL;
         (finding = spoor_session_next_finding(session, &camera->findings_read)) != NULL;) {
        /* The app has gone with a crash, which therefore gets the picture of the page where it happened. */
        bool is_crash = spoor_finding_is_crash(finding);
        shows_app &= !is_crash;
        g_autofree char *subject = spoor_subject_finding(finding->signature);
        if (!(is_crash || (has_time && shows_app)) || spoor_finding_is_bug(finding) ||
            !lacks(camera, session, subject, NULL))
            continue;
        g_autoptr(GBytes) page = is_crash && camera->page != NULL ? get(session, camera->page, NULL) : NULL;
        if (page != NULL)
            put(session, subject, page, NULL);
        else if (!is_crash)
            keep_small(session, &shot, subject, finding->bounds);
    }
    if (shows_app)
        spoor_text_take(&camera->page, page_subject(session, screen));
    if (shows_app && has_time && lacks(camera, session, camera->page, spoor_session_app(session)->build))
        keep_small(session, &shot, camera->page, (SpoorRect){0});
    g_clear_pointer(&shot.picture, spoor_picture_unref);
}
