#include "tui/panes/track.h"

#include "library/runs.h"
#include "library/target.h"
#include "screen/activity.h"
#include "tui/dialogs/form.h"
#include "tui/panes/steps.h"
#include "tui/panes/wireframe.h"
#include "tui/shell/live.h"
#include "tui/shell/notices.h"
#include "tui/shell/run.h"

void spoor_track_clear(SpoorUi *ui)
{
    g_free(ui->track->target);
    g_clear_pointer(&ui->track->path, spoor_path_free);
    g_clear_pointer(&ui->track, g_free);
}

void spoor_track_show_run(SpoorUi *ui, SpoorPaneId pane, const char *target, gint64 run, int count)
{
    SpoorTrack old = *ui->track;
    if (pane != old.pane || g_strcmp0(target, old.target) != 0)
        spoor_pane_rewind(&ui->panes[pane]);
    *ui->track = (SpoorTrack){pane, g_strdup(target), NULL, run, count};
    g_free(old.target);
    g_clear_pointer(&old.path, spoor_path_free);
}

void spoor_track_show_path(SpoorUi *ui, SpoorPaneId pane, const char *target)
{
    spoor_track_show_run(ui, pane, target, 0, 0);
    g_autoptr(GError) error = NULL;
    SpoorPath *path = target != NULL ? spoor_library_target(ui->library, target, &error) : NULL;
    spoor_notify_error(ui, error);
    ui->track->path = path;
    ui->track->count = path != NULL ? (int)path->events->len : 0;
}

const SpoorEvent *spoor_track_event(SpoorUi *ui)
{
    const SpoorTrack *track = ui->track;
    int index = MIN(ui->panes[track->pane].cursor, track->count - 1);
    if (index < 0)
        return NULL;
    if (track->path != NULL)
        return track->path->events->pdata[index];
    const SpoorStep *step = spoor_steps_get(ui, track->run, index + 1);
    return step != NULL ? step->event : NULL;
}

static int count_rows(SpoorUi *ui)
{
    return ui->track->count;
}

static void write_row(SpoorUi *ui, int index, GString *line)
{
    const SpoorTrack *track = ui->track;
    const SpoorPane *pane = &ui->panes[track->pane];
    if (track->path == NULL) {
        spoor_steps_add_row(ui, line, track->run, index + 1, pane);
        return;
    }
    const SpoorEvent *event = track->path->events->pdata[index];
    const SpoorHints *hints = &event->hints;
    spoor_line_add(line, SPOOR_STYLE_FAINT, "%4d  ", index + 1);
    spoor_steps_add_event(line, event, spoor_pane_cell(pane, CLAMP(pane->area.width * 11 / 20, 28, 56)));
    if (hints->effect == SPOOR_EFFECT_FAILURE)
        spoor_line_add(line, SPOOR_STYLE_BAD, "→ fails");
    else if (hints->after.activity != NULL && g_strcmp0(hints->after.activity, hints->before.activity) != 0)
        spoor_line_add(line, SPOOR_STYLE_FAINT, "→ %s", spoor_activity_short(hints->after.activity));
}

static void write_caption(SpoorUi *ui, GString *line)
{
    const SpoorTrack *track = ui->track;
    if (track->target != NULL)
        spoor_line_add(line, SPOOR_STYLE_PLAIN, "%s", track->target);
    if (track->path != NULL)
        spoor_line_add(line, SPOOR_STYLE_FAINT, ", reset %s", spoor_reset_name(track->path->reset));
    else if (track->pane == SPOOR_PANE_CRASH_STEPS && track->count > 0)
        spoor_line_add(line, SPOOR_STYLE_FAINT, ", in run %" G_GINT64_FORMAT, track->run);
    int first = 0, last = 0;
    spoor_pane_range(&ui->panes[track->pane], &first, &last);
    if (ui->panes[track->pane].anchor >= 0)
        spoor_line_add(line, SPOOR_STYLE_ACCENT, ", %d-%d selected", first + 1, last + 1);
}

static const SpoorPaneOps steps_pane = {"Steps", "No steps.", .count = count_rows, .row = write_row,
                                        .caption = write_caption};

/* The screen that a step acts on; for a launch, the one that it brings up. */
static const SpoorSighting *sighting_of(const SpoorEvent *event)
{
    bool shows_result = event->verb == SPOOR_VERB_LAUNCH || event->hints.before.digest == 0;
    return shows_result ? &event->hints.after : &event->hints.before;
}

static void draw_recorded(SpoorUi *ui, SpoorArea inside)
{
    const SpoorEvent *event = spoor_track_event(ui);
    g_autoptr(SpoorScreen) screen =
        event != NULL ? spoor_library_screen(ui->library, sighting_of(event)->digest) : NULL;
    if (screen != NULL) {
        const SpoorWidget *target = spoor_selector_is_empty(&event->selector)
                                        ? NULL
                                        : spoor_locate(screen, &event->selector, &event->hints.widget).widget;
        spoor_wireframe_draw(inside, screen, target, SPOOR_STYLE_RANGE);
    } else if (event != NULL) {
        spoor_line_draw(inside.x + 1, inside.y, inside.width - 1, "None was recorded.");
    }
}

static void write_recorded_caption(SpoorUi *ui, GString *line)
{
    const SpoorEvent *event = spoor_track_event(ui);
    const char *activity = event != NULL ? sighting_of(event)->activity : NULL;
    spoor_line_add(line, SPOOR_STYLE_STRONG, " %s",
                   activity != NULL ? spoor_activity_short(activity) : "Screen");
}

static const SpoorPaneOps recorded_pane = {
    .is_picture = true, .draw = draw_recorded, .caption = write_recorded_caption};

void spoor_track_init(SpoorUi *ui)
{
    ui->track = g_new0(SpoorTrack, 1);
    ui->track->pane = SPOOR_PANE_STEPS;
    spoor_pane_init(&ui->panes[SPOOR_PANE_STEPS], SPOOR_PANE_STEPS, &steps_pane);
    spoor_pane_init(&ui->panes[SPOOR_PANE_CRASH_STEPS], SPOOR_PANE_CRASH_STEPS, &steps_pane);
    spoor_pane_init(&ui->panes[SPOOR_PANE_RECORDED], SPOOR_PANE_RECORDED, &recorded_pane);
}

const char *spoor_track_needs_target(SpoorUi *ui)
{
    return ui->track->target == NULL ? "nothing is selected" : NULL;
}

const char *spoor_track_needs_device(SpoorUi *ui)
{
    return spoor_live_obstacle(ui) != NULL ? spoor_live_obstacle(ui) : spoor_track_needs_target(ui);
}

void spoor_track_run_on_device(SpoorUi *ui, const char *command)
{
    spoor_command_line_run_with(ui, ui->track->target, command);
    spoor_ui_show_view(ui, SPOOR_VIEW_EXPLORE);
}

static void measure(SpoorUi *ui, const char *times, G_GNUC_UNUSED const char *context)
{
    spoor_command_line_runf(ui, "replay %s --times %s", ui->track->target, times);
}

void spoor_track_measure(SpoorUi *ui)
{
    SpoorUiRequest request = {"Measure the rate", "Each replay starts from the recorded reset.", measure};
    spoor_form_open(ui, &request, &(SpoorField){"Replays", "10"}, 1, NULL);
}
