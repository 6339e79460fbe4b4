#include "exchange/monkey_trail.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/limits.h"
#include "screen/activity.h"

enum {
    TAP_DRIFT = 25, /* Monkey lifts the finger of a tap up to this many pixels away on each axis */
    LONG_TAP_MS = 500,
    QUICKEST_SWIPE_MS = 100,
};

void spoor_imported_crash_free(void *data)
{
    SpoorImportedCrash *crash = data;
    g_clear_pointer(&crash->failure, spoor_finding_free);
    g_clear_pointer(&crash->path, spoor_path_free);
    g_free(crash->package);
    g_free(crash->key);
    g_free(crash);
}

void spoor_monkey_import_free(SpoorMonkeyImport *import)
{
    g_clear_pointer(&import->path, spoor_path_free);
    g_ptr_array_unref(import->crashes);
    g_ptr_array_unref(import->warnings);
    g_free(import);
}

SpoorTrail spoor_trail_start(const char *source, const char *package)
{
    SpoorMonkeyImport *import = g_new0(SpoorMonkeyImport, 1);
    import->path = spoor_path_new(package, SPOOR_RESET_RESTART);
    g_ptr_array_add(import->path->tags, g_strdup("monkey"));
    import->crashes = g_ptr_array_new_with_free_func(spoor_imported_crash_free);
    import->warnings = g_ptr_array_new_with_free_func(g_free);
    return (SpoorTrail){.source = source, .import = import};
}

void spoor_trail_clear(SpoorTrail *trail)
{
    g_clear_pointer(&trail->import, spoor_monkey_import_free);
    g_free(trail->launcher);
}

SpoorEvent *spoor_trail_last(const SpoorTrail *trail)
{
    const GPtrArray *events = trail->import->path->events;
    return events->len > 0 ? events->pdata[events->len - 1] : NULL;
}

void spoor_trail_add(SpoorTrail *trail, SpoorEvent *event)
{
    spoor_trail_lift(trail);
    if (spoor_trail_last(trail) != NULL) {
        event->has_gap = trail->has_gap;
        event->gap_ms = trail->gap_ms;
    }
    event->hints.chooser = SPOOR_BY_IMPORT;
    trail->has_gap = false;
    trail->gap_ms = 0;
    g_ptr_array_add(trail->import->path->events, event);
}

void spoor_trail_sleep(SpoorTrail *trail, int ms)
{
    int *total = trail->finger_down ? &trail->held_ms : &trail->gap_ms;
    *total = MIN(*total + ms, SPOOR_LARGEST_NUMBER);
    trail->has_gap |= !trail->finger_down;
}

void spoor_trail_launch(SpoorTrail *trail, const char *package, const char *activity)
{
    SpoorPath *path = trail->import->path;
    g_autofree char *class_name = spoor_activity_expand(package, activity);
    g_autofree char *component = g_strdup_printf("%s/%s", package, class_name);
    if (path->package == NULL)
        path->package = g_strdup(package);

    if (trail->launcher == NULL && strcmp(package, path->package) == 0) {
        trail->launcher = g_steal_pointer(&component);
        spoor_trail_add(trail, spoor_event_new(SPOOR_VERB_LAUNCH, NULL));
    } else if (g_strcmp0(component, trail->launcher) == 0) {
        spoor_trail_add(trail, spoor_event_new(SPOOR_VERB_LAUNCH, "resume", NULL));
    } else {
        g_autofree char *argument = g_strconcat("component=", component, NULL);
        spoor_trail_add(trail,
                        spoor_event_new(SPOOR_VERB_INTENT, "android.intent.action.MAIN", argument, NULL));
    }
}

void spoor_trail_press(SpoorTrail *trail, SpoorPoint point)
{
    spoor_trail_lift(trail);
    trail->finger_down = true;
    trail->from = trail->to = point;
    trail->held_ms = 0;
}

void spoor_trail_lift(SpoorTrail *trail)
{
    if (!trail->finger_down)
        return;
    trail->finger_down = false;
    SpoorVerb verb = trail->held_ms >= LONG_TAP_MS ? SPOOR_VERB_LONG_TAP : SPOOR_VERB_TAP;
    if (abs(trail->to.x - trail->from.x) > TAP_DRIFT || abs(trail->to.y - trail->from.y) > TAP_DRIFT)
        verb = SPOOR_VERB_SWIPE;

    SpoorEvent *event = spoor_event_new_touch(verb, trail->from, trail->to);
    if (verb == SPOOR_VERB_SWIPE) {
        g_autofree char *ms = g_strdup_printf("%d", MAX(trail->held_ms, QUICKEST_SWIPE_MS));
        spoor_event_add_argument(event, ms, false);
    }
    spoor_trail_add(trail, event);
}

bool spoor_trail_check_limits(const SpoorTrail *trail, const char *line, int number, GError **error)
{
    if (strlen(line) > SPOOR_MAX_LINE_BYTES)
        return spoor_fail(error, SPOOR_ERROR_INPUT, "%s:%d: the line is longer than %d bytes", trail->source,
                          number, SPOOR_MAX_LINE_BYTES);
    const SpoorEvent *last = spoor_trail_last(trail);
    if (last != NULL && last->verb == SPOOR_VERB_TYPE &&
        strlen(spoor_event_argument(last, 0)) > SPOOR_MAX_LINE_BYTES)
        return spoor_fail(error, SPOOR_ERROR_INPUT,
                          "%s:%d: the strings above this line add up to more than %d bytes", trail->source,
                          number, SPOOR_MAX_LINE_BYTES);
    if (trail->import->path->events->len >= SPOOR_MAX_PATH_STEPS)
        return spoor_fail(error, SPOOR_ERROR_INPUT,
                          "%s:%d: a path holds at most %d steps; import a part of the file", trail->source,
                          number, SPOOR_MAX_PATH_STEPS);
    return true;
}

SpoorMonkeyImport *spoor_trail_finish(SpoorTrail *trail, GError **error)
{
    static const char *const losses[SPOOR_LOSS_COUNT] = {
        [SPOOR_LOSS_TRACKBALL] = "trackball events",
        [SPOOR_LOSS_FLIP] = "keyboard flips",
        [SPOOR_LOSS_PERMISSION] = "permission changes",
        [SPOOR_LOSS_SECOND_FINGER] = "the second fingers of pinches",
    };
    spoor_trail_lift(trail);
    if (trail->import->path->package == NULL)
        return spoor_fail_null(error, SPOOR_ERROR_INPUT, "%s launches no app; say which it is for with --app",
                               trail->source);
    if (!spoor_package_check_name(trail->import->path->package, error)) {
        g_prefix_error(error, "%s: ", trail->source);
        return NULL;
    }
    for (int loss = 0; loss < SPOOR_LOSS_COUNT; loss++)
        if (trail->losses[loss] > 0)
            spoor_trail_warn(trail, "a path cannot hold %s; %d left out", losses[loss], trail->losses[loss]);
    return g_steal_pointer(&trail->import);
}

bool spoor_trail_number(const char *text, int *number)
{
    char *end = NULL;
    double value = g_ascii_strtod(text, &end);
    if (end == text || *end != '\0' || !isfinite(value))
        return false;
    *number = (int)lround(CLAMP(value, 0, SPOOR_LARGEST_NUMBER));
    return true;
}
