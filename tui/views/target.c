#include "tui/views/target.h"

#include "base/error.h"
#include "exchange/export.h"
#include "library/runs.h"
#include "library/target.h"
#include "report/evidence.h"
#include "report/report.h"
#include "tui/dialogs/ask.h"
#include "tui/dialogs/form.h"
#include "tui/dialogs/path_picker.h"
#include "tui/panes/path_list.h"
#include "tui/panes/timeline.h"
#include "tui/panes/track.h"
#include "tui/shell/jobs.h"
#include "tui/shell/live.h"
#include "tui/shell/run.h"
#include "tui/shell/view.h"

const char *spoor_needs_target(SpoorUi *ui)
{
    return spoor_track(ui)->target == NULL ? "nothing is selected" : NULL;
}

static const char *needs_target_and_device(SpoorUi *ui)
{
    return spoor_needs_device(ui) != NULL ? spoor_needs_device(ui) : spoor_needs_target(ui);
}

static void run_on_device(SpoorUi *ui, const char *command)
{
    spoor_ui_run_with(ui, spoor_track(ui)->target, command);
    spoor_view_open(ui, "Explore");
}

static void measure(SpoorUi *ui, const char *times, G_GNUC_UNUSED const char *context)
{
    spoor_ui_runf(ui, "replay %s --times %s", spoor_track(ui)->target, times);
}

static void ask_to_measure(SpoorUi *ui)
{
    SpoorUiRequest request = {
        .title = "Measure the rate", .text = "Each replay starts from the recorded reset.", .reply = measure};
    spoor_form_open(ui, &request, &(SpoorField){.label = "Replays", .value = "10"}, 1, NULL);
}

const char *spoor_needs_rows(SpoorUi *ui)
{
    return spoor_pane_count(ui, spoor_view_focus(ui)) == 0 ? "there are no steps" : NULL;
}

static void open_steps(SpoorUi *ui)
{
    spoor_view_set_focus(ui, &spoor_steps_pane);
}

static void toggle_range(SpoorUi *ui)
{
    spoor_pane_toggle_range(ui, spoor_view_focus(ui));
}

static const char *needs_uncut_steps(SpoorUi *ui)
{
    const SpoorTrack *track = spoor_track(ui);
    bool is_named_path = track->path != NULL && track->finding == 0;
    if (is_named_path && spoor_view_has_focus(ui, &spoor_steps_pane))
        return "this is a path already, so trim or split it";
    return spoor_needs_rows(ui);
}

static void cut_as(SpoorUi *ui, const char *name, const char *target)
{
    if (!spoor_ui_runf(ui, "path cut %s %s", target, name))
        return;
    spoor_path_list_prefer(ui, name);
    spoor_view_focus(ui)->anchor = -1;
    if (spoor_view_has_focus(ui, &spoor_timeline_pane))
        spoor_timeline_return(ui);
}

/* The range in the focused pane, or the steps up to its cursor, or all that a list has selected. Caller
 * frees. */
static char *steps_to_cut(SpoorUi *ui)
{
    const SpoorPane *pane = spoor_view_focus(ui);
    const SpoorLiveRun *run = spoor_live_run(ui);
    int first = 0, last = pane->cursor;
    if (pane->anchor >= 0)
        spoor_pane_range(pane, &first, &last);
    if (pane->ops == &spoor_timeline_pane)
        return g_strdup_printf("run:%" G_GINT64_FORMAT ":%d-%d", run->id, first + 1,
                               MIN(last + 1, run->last_step));
    if (pane->ops == &spoor_steps_pane)
        return g_strdup_printf("%s:%d-%d", spoor_track(ui)->target, first + 1, last + 1);
    return g_strdup(spoor_track(ui)->target);
}

static void cut(SpoorUi *ui)
{
    g_autofree char *target = steps_to_cut(ui);
    g_autofree char *text = g_strdup_printf("The new path gets the steps of %s.", target);
    spoor_path_picker_ask_name(
        ui, &(SpoorUiRequest){.title = "Cut a path", .text = text, .reply = cut_as, .context = target}, NULL);
}

/* The target as the start of a file's name. Caller frees. */
static char *file_stem(SpoorUi *ui)
{
    return g_strdelimit(g_strdup(spoor_track(ui)->target), ":/ ", '-');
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
    if (*values[1] == '\0' || (has_ending && spoor_export_format_of_file(values[1]) != format))
        return spoor_fail_null(error, SPOOR_ERROR_INPUT, "Give a name that ends in %s, or has no ending.",
                               endings[format]);
    return expand_home(values[1], has_ending ? "" : endings[format]);
}

/* A job, whose words are the target and the file. */
static bool export_target(SpoorLibrary *library, const char *const *words, GString *out, GError **error)
{
    const char *target = words[0], *filename = words[1];
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(SpoorPath) path = spoor_library_target(library, target, error);
    if (path == NULL || !spoor_export_to_file(library, path, spoor_export_format_of_file(filename), filename,
                                              true, warnings, error))
        return false;
    g_string_append_printf(out, "Exported %s to %s.", target, filename);
    for (guint i = 0; i < warnings->len; i++)
        g_warning("%s", (char *)warnings->pdata[i]);
    return true;
}

static void write_export(SpoorUi *ui, G_GNUC_UNUSED const char *reply, const char *filename)
{
    spoor_job_start(ui, "Exporting", export_target,
                    (const char *const[]){spoor_track(ui)->target, filename, NULL});
}

static void export_to(SpoorUi *ui, const char *filename, G_GNUC_UNUSED const char *context)
{
    g_autofree char *question = g_strdup_printf("%s exists. Replace it?", filename);
    if (g_file_test(filename, G_FILE_TEST_EXISTS))
        spoor_ask_yes_no(
            ui, &(SpoorUiRequest){
                    .title = "Export", .text = question, .reply = write_export, .context = filename});
    else
        write_export(ui, NULL, filename);
}

static void ask_to_export(SpoorUi *ui)
{
    g_autofree char *stem = file_stem(ui);
    const SpoorField fields[] = {{.label = "Format", .choices = "path|maestro|sh"},
                                 {.label = "File", .value = stem}};
    SpoorUiRequest request = {.title = "Export",
                              .text =
                                  "As a path file, a Maestro flow, or a shell script that needs only adb.",
                              .reply = export_to};
    spoor_form_open(ui, &request, fields, G_N_ELEMENTS(fields), compose_filename);
}

static bool write_run_report(SpoorLibrary *library, const char *target, const char *folder, GError **error)
{
    gint64 id = 0;
    spoor_prefixed_number(target, "run:", &id);
    g_autoptr(SpoorRun) run = spoor_library_run(library, id, error);
    g_autoptr(SpoorSurvey) survey =
        run != NULL ? spoor_survey_read(library, run->package, run->id, error) : NULL;
    return survey != NULL &&
           spoor_survey_measure_lines(survey, library, &(SpoorLineSources){0}, NULL, error) &&
           spoor_report_write(survey, folder, error);
}

/* A job, whose words are the target and the folder. */
static bool report_target(SpoorLibrary *library, const char *const *words, GString *out, GError **error)
{
    const char *target = words[0], *folder = words[1];
    gint64 finding = 0;
    bool is_ticket = spoor_target_finding_id(target, &finding);
    bool written = is_ticket ? spoor_evidence_write(library, finding, folder, NULL, error)
                             : write_run_report(library, target, folder, error);
    if (written)
        g_string_append_printf(out, "Wrote %s/%s", folder,
                               is_ticket ? SPOOR_EVIDENCE_TICKET : SPOOR_REPORT_PAGE);
    return written;
}

/* Only a crash's ticket gains from a device, which replays it for the pictures. */
static void report_to(SpoorUi *ui, const char *folder, G_GNUC_UNUSED const char *context)
{
    const SpoorTrack *track = spoor_track(ui);
    if (track->finding != 0 && spoor_live_has_device(ui))
        spoor_ui_runf(ui, "report %s %s", track->target, folder);
    else
        spoor_job_start(ui, "Writing the report", report_target,
                        (const char *const[]){track->target, folder, NULL});
}

static char *check_folder(const char *const *values, G_GNUC_UNUSED const char *context, GError **error)
{
    if (*values[0] != '\0')
        return expand_home(values[0], "");
    return spoor_fail_null(error, SPOOR_ERROR_INPUT, "Name the folder to write into.");
}

static void ask_to_report(SpoorUi *ui)
{
    g_autofree char *stem = file_stem(ui);
    SpoorUiRequest request = {.title = "Write a report",
                              .text = "Its pictures, trees and log may show private data.",
                              .reply = report_to};
    spoor_form_open(ui, &request, &(SpoorField){.label = "Folder", .value = stem}, 1, check_folder);
}

const SpoorUiAction spoor_open_action = {"open",
                                         "Enter",
                                         "steps",
                                         "Walk the steps of the selected path, run or finding",
                                         spoor_needs_target,
                                         DO(open_steps)};
const SpoorUiAction spoor_range_action = {
    "range",          "v Space",       "range", "Start a range of steps, or drop it; also in the timeline",
    spoor_needs_rows, DO(toggle_range)};
const SpoorUiAction spoor_cut_action = {
    "cut",
    "c",
    "cut",
    "Cut a path from a run or the timeline: the range, or up to the cursor",
    needs_uncut_steps,
    DO(cut)};
const SpoorUiAction spoor_replay_action = {
    "replay", "p", "replay", "Replay it", needs_target_and_device, ON(run_on_device, "replay")};
const SpoorUiAction spoor_replay_paused_action = {"replay-paused",
                                                  "P",
                                                  NULL,
                                                  "Replay it a step at a time",
                                                  needs_target_and_device,
                                                  ON(run_on_device, "replay --paused")};
const SpoorUiAction spoor_shrink_action = {"shrink",
                                           "s",
                                           "shrink",
                                           "Find the shortest path with the same outcome",
                                           needs_target_and_device,
                                           ON(run_on_device, "shrink")};
const SpoorUiAction spoor_measure_action = {
    "measure",         "m", "rate", "Replay it several times, to measure its rate", needs_target_and_device,
    DO(ask_to_measure)};
const SpoorUiAction spoor_picture_action = {
    "picture", "V",
    "picture", "Switch between a step's wireframe and the picture of its page",
    NULL,      DO(spoor_live_toggle_pictures)};
const SpoorUiAction spoor_export_action = {
    "export",           "x",
    "export",           "Export it as a path file, a Maestro flow or a shell script",
    spoor_needs_target, DO(ask_to_export)};
const SpoorUiAction spoor_report_action = {
    "report",         "w", "report", "Write a finding's bug ticket, or a run's report", spoor_needs_target,
    DO(ask_to_report)};
