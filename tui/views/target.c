#include "tui/views/target.h"

#include "base/error.h"
#include "exchange/export.h"
#include "library/runs.h"
#include "library/target.h"
#include "report/evidence.h"
#include "report/report.h"
#include "tui/dialogs/ask.h"
#include "tui/dialogs/form.h"
#include "tui/panes/track.h"
#include "tui/shell/live.h"
#include "tui/shell/notices.h"
#include "tui/shell/run.h"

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
        spoor_ask_yes_no(ui, &(SpoorUiRequest){"Export", question, write_export, filename});
    else
        write_export(ui, NULL, filename);
}

void spoor_outputs_export(SpoorUi *ui)
{
    g_autofree char *stem = file_stem(ui);
    const SpoorField fields[] = {{"Format", .choices = "path|maestro|sh"}, {"File", stem}};
    SpoorUiRequest request = {
        "Export", "As a path file, a Maestro flow, or a shell script that needs only adb.", export_to};
    spoor_form_open(ui, &request, fields, G_N_ELEMENTS(fields), compose_filename);
}

static bool report_from_library(SpoorUi *ui, const char *folder, GError **error)
{
    gint64 crash = 0;
    if (spoor_target_finding_id(ui->track->target, &crash))
        return spoor_evidence_write(ui->library, crash, folder, NULL, error);
    g_autoptr(SpoorRun) run = spoor_library_run(ui->library, ui->track->run, error);
    g_autoptr(SpoorSurvey) survey =
        run != NULL ? spoor_survey_read(ui->library, run->package, run->id, error) : NULL;
    return survey != NULL &&
           spoor_survey_measure_lines(survey, ui->library, &(SpoorLineSources){0}, NULL, error) &&
           spoor_report_write(survey, folder, error);
}

/* Only a crash's ticket gains from a device, which replays it for the pictures. */
static void report_to(SpoorUi *ui, const char *folder, G_GNUC_UNUSED const char *context)
{
    bool is_crash = ui->view == SPOOR_VIEW_CRASHES;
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

void spoor_outputs_report(SpoorUi *ui)
{
    g_autofree char *stem = file_stem(ui);
    SpoorUiRequest request = {"Write a report", "Its pictures, trees and log may show private data.",
                              report_to};
    spoor_form_open(ui, &request, &(SpoorField){"Folder", stem}, 1, check_folder);
}
