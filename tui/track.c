#include "tui/track.h"

#include <string.h>

#include "base/error.h"
#include "exchange/export.h"
#include "library/paths.h"
#include "library/runs.h"
#include "report/evidence.h"
#include "report/report.h"
#include "screen/activity.h"
#include "tui/ask.h"
#include "tui/command_line.h"
#include "tui/form.h"
#include "tui/live.h"
#include "tui/notices.h"
#include "tui/steps.h"
#include "tui/wireframe.h"

void spoor_track_init(SpoorUi *ui)
{
    ui->track = g_new0(SpoorTrack, 1);
    ui->track->pane = SPOOR_PANE_STEPS;
    spoor_pane_init(&ui->panes[SPOOR_PANE_STEPS], SPOOR_PANE_STEPS, &spoor_track_pane);
    spoor_pane_init(&ui->panes[SPOOR_PANE_CRASH_STEPS], SPOOR_PANE_CRASH_STEPS, &spoor_track_pane);
    spoor_pane_init(&ui->panes[SPOOR_PANE_RECORDED], SPOOR_PANE_RECORDED, &spoor_recorded_pane);
}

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
    int width = ui->panes[track->pane].area.width;
    if (track->path == NULL) {
        spoor_steps_add_row(ui, line, track->run, index + 1, width);
        return;
    }
    const SpoorEvent *event = track->path->events->pdata[index];
    const SpoorHints *hints = &event->hints;
    spoor_line_add(line, SPOOR_STYLE_FAINT, "%4d  ", index + 1);
    spoor_steps_add_event(line, event, CLAMP(width * 11 / 20, 28, 56));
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
    int first = 0, last = 0;
    spoor_pane_range(&ui->panes[track->pane], &first, &last);
    if (ui->panes[track->pane].anchor >= 0)
        spoor_line_add(line, SPOOR_STYLE_ACCENT, ", %d-%d selected", first + 1, last + 1);
}

const SpoorPaneOps spoor_track_pane = {"Steps", "No steps.", .count = count_rows, .row = write_row,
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

const SpoorPaneOps spoor_recorded_pane = {
    .is_picture = true, .draw = draw_recorded, .caption = write_recorded_caption};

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
    SpoorRequest request = {"Measure the rate", "Each replay starts from the recorded reset.", measure};
    spoor_form_open(ui, &request, &(SpoorField){"Replays", "10"}, 1, NULL);
}

/* The target as the start of a file's name. Caller frees. */
static char *file_stem(const SpoorUi *ui)
{
    return g_strdelimit(g_strdup(ui->track->target), ":/ ", '-');
}

/* Caller frees. */
static char *expand_home(const char *filename, const char *ending)
{
    bool at_home = g_str_has_prefix(filename, "~/");
    return g_strconcat(at_home ? g_get_home_dir() : "", filename + at_home, ending, NULL);
}

/* The format follows from the file's ending, so a name that lacks the chosen one gets it. */
static char *compose_filename(const char *const *values, G_GNUC_UNUSED const char *context, GError **error)
{
    static const char *const endings[] = {
        [SPOOR_EXPORT_PATH] = ".path", [SPOOR_EXPORT_MAESTRO] = ".yaml", [SPOOR_EXPORT_SH] = ".sh"};
    SpoorExportFormat format = SPOOR_EXPORT_PATH;
    if (!spoor_export_format_parse(values[0], &format, error))
        return NULL;

    bool has_ending = g_str_has_suffix(values[1], endings[SPOOR_EXPORT_PATH]) ||
                      spoor_export_format_of_file(values[1]) != SPOOR_EXPORT_PATH;
    if (*values[1] == '\0' || (has_ending && spoor_export_format_of_file(values[1]) != format)) {
        spoor_fail(error, SPOOR_ERROR_INPUT, "Give a name that ends in %s, or has no ending.",
                   endings[format]);
        return NULL;
    }
    return expand_home(values[1], has_ending ? "" : endings[format]);
}

static void write_export(SpoorUi *ui, G_GNUC_UNUSED const char *reply, const char *filename)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(SpoorPath) path = spoor_library_target(ui->library, ui->track->target, &error);
    if (path != NULL && spoor_export_to_file(ui->library, path, spoor_export_format_of_file(filename),
                                             filename, warnings, &error))
        spoor_notify(ui, SPOOR_STYLE_PLAIN, "Exported %s to %s.", ui->track->target, filename);
    for (guint i = 0; i < warnings->len; i++)
        spoor_notify(ui, SPOOR_STYLE_WARNING, "%s", (char *)warnings->pdata[i]);
    spoor_notify_error(ui, error);
}

static void export_to(SpoorUi *ui, const char *filename, G_GNUC_UNUSED const char *context)
{
    g_autofree char *question = g_strdup_printf("%s exists. Replace it?", filename);
    if (g_file_test(filename, G_FILE_TEST_EXISTS))
        spoor_ask_yes_no(ui, &(SpoorRequest){"Export", question, write_export, filename});
    else
        write_export(ui, NULL, filename);
}

void spoor_track_export(SpoorUi *ui)
{
    g_autofree char *stem = file_stem(ui);
    const SpoorField fields[] = {{"Format", .choices = "path|maestro|sh"}, {"File", stem}};
    SpoorRequest request = {
        "Export", "As a path file, a Maestro flow, or a shell script that needs only adb.", export_to};
    spoor_form_open(ui, &request, fields, G_N_ELEMENTS(fields), compose_filename);
}

static bool report_from_library(SpoorUi *ui, const char *folder, GError **error)
{
    const char *target = ui->track->target;
    if (g_str_has_prefix(target, "crash:"))
        return spoor_evidence_write(ui->library, g_ascii_strtoll(strchr(target, ':') + 1, NULL, 10), folder,
                                    NULL, error);
    g_autoptr(SpoorRun) run = spoor_library_run(ui->library, ui->track->run, error);
    g_autoptr(SpoorSurvey) survey =
        run != NULL ? spoor_survey_read(ui->library, run->package, run->id, error) : NULL;
    return survey != NULL && spoor_report_write(survey, folder, error);
}

/* Only a crash's ticket gains from a device, which replays it for the pictures. */
static void report_to(SpoorUi *ui, const char *folder, G_GNUC_UNUSED const char *context)
{
    bool is_crash = g_str_has_prefix(ui->track->target, "crash:");
    g_autoptr(GError) error = NULL;
    if (is_crash && spoor_live_obstacle(ui) == NULL)
        spoor_command_line_runf(ui, "report %s %s", ui->track->target, folder);
    else if (report_from_library(ui, folder, &error))
        spoor_notify(ui, SPOOR_STYLE_PLAIN, "Wrote %s/%s", folder,
                     is_crash ? SPOOR_EVIDENCE_TICKET : SPOOR_REPORT_PAGE);
    spoor_notify_error(ui, error);
}

static char *check_folder(const char *const *values, G_GNUC_UNUSED const char *context, GError **error)
{
    if (*values[0] != '\0')
        return expand_home(values[0], "");
    spoor_fail(error, SPOOR_ERROR_INPUT, "Name the folder to write into.");
    return NULL;
}

void spoor_track_report(SpoorUi *ui)
{
    g_autofree char *stem = file_stem(ui);
    SpoorRequest request = {"Write a report", "Its pictures, trees and log may show private data.",
                            report_to};
    spoor_form_open(ui, &request, &(SpoorField){"Folder", stem}, 1, check_folder);
}
