#include "run/pick.h"

#include <string.h>

#include "base/error.h"
#include "base/file.h"
#include "run/session_private.h"
#include "screen/picker.h"
#include "screen/widget.h"

enum {
    MOST_LOOKS = 12,
    MOST_TAPS = 3,
    PATIENCE_MS = 1500,
};

bool spoor_pick_check_file(const char *filename, GError **error)
{
    return (g_file_test(filename, G_FILE_TEST_IS_REGULAR) && !spoor_file_is_stream(filename)) ||
           spoor_fail(error, SPOOR_ERROR_INPUT,
                      "there is no file %s; a relative name starts where spoor was started", filename);
}

static bool settle(SpoorSession *session, GError **error)
{
    g_autoptr(SpoorScreen) before = spoor_screen_ref(session->observer.screen);
    return spoor_observer_settle(&session->observer,
                                 &(SpoorSettling){.before = before, .patience_ms = PATIENCE_MS}, error);
}

static bool perform(SpoorSession *session, SpoorInput input, GError **error)
{
    return spoor_device_perform(session->device, &input, NULL, session->cancel, error);
}

static bool tap(SpoorSession *session, const SpoorWidget *widget, GError **error)
{
    SpoorPoint at = spoor_rect_centre(spoor_widget_visible_bounds(session->observer.screen, widget));
    return perform(session, (SpoorInput){.verb = SPOOR_VERB_TAP, .from = at}, error);
}

/* Enter starts the search. The keyboard would lie over its results. */
static bool search(SpoorSession *session, const SpoorWidget *field, const char *name, GError **error)
{
    g_autofree char *line = g_strconcat(name, "\n", NULL);
    const char *const arguments[] = {line, NULL};
    SpoorInput input = {
        .verb = SPOOR_VERB_TYPE, .arguments = arguments, .old_length = (int)g_utf8_strlen(field->text, -1)};
    return perform(session, input, error) && settle(session, error) &&
           spoor_device_hide_keyboard(session->device, &(bool){false}, session->cancel, error);
}

static bool is_back_in_app(const SpoorSession *session)
{
    return spoor_session_is_in_app(session, session->observer.screen);
}

/* Moves through the picker until it has closed, or nothing more can be done. */
static bool work_picker(SpoorSession *session, const SpoorScreen *earlier, const char *name, bool *picked,
                        bool *sent, GError **error)
{
    int choices = 0;
    for (int look = 0; look < MOST_LOOKS && choices < MOST_TAPS; look++) {
        const SpoorScreen *screen = session->observer.screen;
        *picked = choices > 0 && strcmp(screen->package, earlier->package) != 0;
        if (*picked || is_back_in_app(session))
            return true;
        const SpoorWidget *widget = choices > 0 ? spoor_picker_done_button(screen) : NULL;
        SpoorPickingMove move =
            widget != NULL ? SPOOR_PICKING_OPEN : spoor_picker_next(screen, earlier, name, &widget);
        choices += move == SPOOR_PICKING_CHOOSE;
        *sent |= move != SPOOR_PICKING_WAIT;
        if (move == SPOOR_PICKING_SEARCH && !search(session, widget, name, error))
            return false;
        if ((move == SPOOR_PICKING_OPEN || move == SPOOR_PICKING_CHOOSE) && !tap(session, widget, error))
            return false;
        if (!settle(session, error))
            return false;
    }
    *picked = choices > 0 && strcmp(session->observer.screen->package, earlier->package) != 0;
    return true;
}

static bool ask_to_pick(SpoorSession *session, const char *name, GError **error)
{
    g_autofree char *text = g_strdup_printf("Pick %s on the phone. It is in the Download folder.", name);
    g_autofree char *answer =
        spoor_session_ask(session, &(SpoorQuestion){.kind = SPOOR_ASK_ACT, .text = text});
    return answer != NULL || spoor_fail(error, SPOOR_ERROR_DIVERGED,
                                        "%s is on the phone, but spoor cannot tell it from other files in "
                                        "this picker; pick it with taps",
                                        name);
}

bool spoor_pick_file(SpoorSession *session, const SpoorEvent *event, const SpoorInput *input, bool *sent,
                     GError **error)
{
    if (!spoor_pick_check_file(input->arguments[0], error))
        return false;
    /* The picker may still be opening. */
    if (is_back_in_app(session) && !settle(session, error))
        return false;
    bool has_picker = !is_back_in_app(session);
    if (!has_picker && spoor_activity_is_picker(event->hints.before.activity))
        return spoor_fail(error, SPOOR_ERROR_DIVERGED,
                          "no picker shows, though one did when this step was recorded");
    g_autofree char *name = g_path_get_basename(input->arguments[0]);
    g_autoptr(SpoorScreen) earlier = spoor_screen_ref(session->observer.screen);
    if (!perform(session, *input, error))
        return false;
    if (!has_picker) {
        spoor_session_say(session, "no picker shows, so %s was only put on the phone", name);
        return *sent = true;
    }
    bool picked = false;
    if (!spoor_observer_capture(&session->observer, error) ||
        !work_picker(session, earlier, name, &picked, sent, error) ||
        (!picked && !ask_to_pick(session, name, error)))
        return false;
    return *sent = true;
}
