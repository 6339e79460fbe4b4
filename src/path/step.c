#include "path/step.h"

#include <string.h>

#include "base/text.h"
#include "screen/activity.h"
#include "screen/identity.h"

SpoorStep *spoor_step_new(SpoorEvent *event)
{
    SpoorStep *step = g_atomic_rc_box_new0(SpoorStep);
    step->event = event;
    return step;
}

SpoorStep *spoor_step_ref(SpoorStep *step)
{
    return g_atomic_rc_box_acquire(step);
}

static void clear_step(gpointer data)
{
    SpoorStep *step = data;
    spoor_event_free(step->event);
    g_free(step->reason);
    g_free(step->page_name);
    g_clear_pointer(&step->before, spoor_screen_unref);
    g_clear_pointer(&step->after, spoor_screen_unref);
}

void spoor_step_unref(SpoorStep *step)
{
    g_atomic_rc_box_release_full(step, clear_step);
}

static char *describe_effect(const SpoorStep *step)
{
    const SpoorHints *hints = &step->event->hints;
    g_autofree char *activity = spoor_text_printable(
        hints->after.activity != NULL ? spoor_activity_short(hints->after.activity) : "");
    if (step->crash != 0)
        return g_strdup_printf("CRASH %" G_GINT64_FORMAT, step->crash);
    const char *page = step->page_name, *news = step->new_page ? "  new page" : "";
    if (page != NULL && hints->effect == SPOOR_EFFECT_REFRESH && step->page != step->from_page)
        return g_strconcat(page, news, NULL);
    bool has_own_name = page != NULL && strcmp(page, activity) != 0;
    switch (hints->effect) {
    case SPOOR_EFFECT_NONE:
        if (step->new_code > 0)
            return g_strdup("no change  new code");
        if (step->event->verb == SPOOR_VERB_EXPECT)
            return g_strdup("met");
        return g_strdup(step->event->verb == SPOOR_VERB_READ ? "read" : "no change");
    case SPOOR_EFFECT_REFRESH:
        return g_strdup(step->new_screen ? "refreshed  new screen" : "refreshed");
    case SPOOR_EFFECT_ACTIVITY:
        return g_strconcat(activity, has_own_name ? ": " : "", has_own_name ? page : "",
                           step->new_activity ? "  new activity" : news, NULL);
    case SPOOR_EFFECT_LEFT:
        return g_strdup_printf("left the app for %s", activity);
    case SPOOR_EFFECT_FAILURE:
        return g_strdup("CRASH");
    default:
        return g_strdup("");
    }
}

char *spoor_step_describe_result(const SpoorStep *step)
{
    g_autofree char *effect = describe_effect(step);
    const char *toast = spoor_screen_toast(step->after);
    if (toast == NULL || g_strcmp0(toast, spoor_screen_toast(step->before)) == 0)
        return g_steal_pointer(&effect);
    g_autofree char *shown = spoor_text_printable(toast);
    return g_strdup_printf("%s  toast \"%s\"", effect, shown);
}

static SpoorEffect effect_of(const SpoorStep *step)
{
    const SpoorScreen *before = step->before, *after = step->after;
    if (after == NULL)
        return SPOOR_EFFECT_UNKNOWN;
    bool same_activity = before != NULL && strcmp(before->activity, after->activity) == 0;
    if (!same_activity || spoor_event_restarts(step->event))
        return step->ends_in_app ? SPOOR_EFFECT_ACTIVITY : SPOOR_EFFECT_LEFT;
    return spoor_screen_reacted(before, after) ? SPOOR_EFFECT_REFRESH : SPOOR_EFFECT_NONE;
}

void spoor_step_set_result(SpoorStep *step, bool ends_in_app)
{
    SpoorHints *hints = &step->event->hints;
    spoor_sighting_set(&hints->before, step->before);
    spoor_sighting_set(&hints->after, step->after);
    if (step->before != NULL && spoor_event_coordinates(step->event) > 0)
        hints->display = (SpoorPoint){step->before->width, step->before->height};
    step->ends_in_app = ends_in_app;
    hints->effect = effect_of(step);
}
