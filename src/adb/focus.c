#include "adb/focus.h"

#include <string.h>

#include "base/text.h"

#define FOREGROUND_LINES \
    " | grep -E '^[A-Z]+ MANAGER |Display: mDisplayId=|^Display " \
    "#|mCurrentFocus=|mFocusedApp=|ResumedActivity| cur=|^ *InsetsSource .*(Bars|_BAR|appable|TAPPABLE)'"

enum {
    FRESH_MS = 2000
};

struct SpoorFocus {
    const SpoorHandset *handset;
    char *package;
    SpoorForeground foreground;
    gint64 fresh_until; /* monotonic */
    bool lines_moved;   /* this build does not print the focus where its version should */
    char *app_activity;
};

SpoorFocus *spoor_focus_new(const SpoorHandset *handset, const char *package)
{
    SpoorFocus *focus = g_new(SpoorFocus, 1);
    *focus = (SpoorFocus){.handset = handset, .package = g_strdup(package)};
    return focus;
}

void spoor_focus_free(SpoorFocus *focus)
{
    spoor_foreground_clear(&focus->foreground);
    g_free(focus->package);
    g_free(focus->app_activity);
    g_free(focus);
}

const char *spoor_focus_script(const SpoorFocus *focus)
{
    if (focus->lines_moved)
        return "(dumpsys window displays; dumpsys window windows; dumpsys activity "
               "activities)" FOREGROUND_LINES;
    if (focus->handset->api >= 29)
        return "dumpsys window displays" FOREGROUND_LINES;
    return "(dumpsys window displays; dumpsys window windows)" FOREGROUND_LINES;
}

void spoor_focus_parse(SpoorFocus *focus, const char *output)
{
    SpoorForeground *front = &focus->foreground;
    spoor_foreground_clear(front);
    *front = spoor_dumpsys_foreground(output);
    focus->lines_moved |= strstr(output, "mFocusedApp=") == NULL && strstr(output, " cur=") != NULL;
    bool changing = front->overlay == SPOOR_OVERLAY_TRANSITION || front->activity == NULL;
    focus->fresh_until = changing ? 0 : g_get_monotonic_time() + FRESH_MS * 1000;
    if (spoor_focus_is_on_app(focus))
        spoor_focus_set_app_activity(focus, front->activity);
}

bool spoor_focus_read(SpoorFocus *focus, GCancellable *cancel, GError **error)
{
    g_autofree char *output =
        spoor_shell_text(focus->handset->client, spoor_focus_script(focus), cancel, error);
    if (output != NULL)
        spoor_focus_parse(focus, output);
    return output != NULL;
}

bool spoor_focus_is_fresh(const SpoorFocus *focus)
{
    return g_get_monotonic_time() < focus->fresh_until;
}

void spoor_focus_mark_stale(SpoorFocus *focus)
{
    focus->fresh_until = 0;
}

const SpoorForeground *spoor_focus_foreground(const SpoorFocus *focus)
{
    return &focus->foreground;
}

SpoorScreenContext spoor_focus_context(const SpoorFocus *focus, const char *unreadable)
{
    const SpoorForeground *front = &focus->foreground;
    return (SpoorScreenContext){.package = front->package,
                                .activity = front->activity,
                                .width = front->width,
                                .height = front->height,
                                .bars = front->bars,
                                .overlay = front->overlay,
                                .unreadable = unreadable};
}

bool spoor_focus_is_on_app(const SpoorFocus *focus)
{
    return g_strcmp0(focus->foreground.package, focus->package) == 0;
}

const char *spoor_focus_app_activity(const SpoorFocus *focus)
{
    return focus->app_activity;
}

void spoor_focus_set_app_activity(SpoorFocus *focus, const char *activity)
{
    spoor_text_set(&focus->app_activity, activity);
}

void spoor_focus_forget_app_if_away(SpoorFocus *focus)
{
    if (!spoor_focus_is_on_app(focus))
        spoor_focus_set_app_activity(focus, NULL);
}
