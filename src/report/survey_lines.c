/* Adds line coverage to a survey, from the library's probes or JaCoCo data, and the files that the tester
 * names. */
#include "android/jacoco.h"
#include "base/error.h"
#include "base/file.h"
#include "base/limits.h"
#include "library/runs.h"
#include "report/diff.h"
#include "report/jacococli.h"
#include "report/survey.h"

static bool add_execution(SpoorSurvey *survey, GBytes *data, const char *source, GError **error)
{
    GBytes *merged = spoor_jacoco_merge(survey->execution, data, error);
    if (merged == NULL) {
        g_prefix_error(error, "%s: ", source);
        return false;
    }
    g_bytes_unref(survey->execution);
    survey->execution = merged;
    return true;
}

static bool add_runs(SpoorSurvey *survey, SpoorLibrary *library, GError **error)
{
    for (guint i = 0; i < survey->runs->len; i++) {
        const SpoorRun *run = survey->runs->pdata[i];
        if (survey->run != NULL && run != survey->run)
            continue;
        g_autoptr(GBytes) data = spoor_library_attachment(library, run->id, SPOOR_ATTACHED_JACOCO);
        g_autofree char *source = g_strdup_printf("run %" G_GINT64_FORMAT, run->id);
        if (data != NULL && !add_execution(survey, data, source, error))
            return false;
    }
    return true;
}

static bool add_file(SpoorSurvey *survey, const char *filename, bool alone, GError **error)
{
    g_autoptr(GBytes) data = spoor_read_bytes(filename, SPOOR_MAX_IMPORT_BYTES, error);
    if (data == NULL)
        return false;
    if (spoor_jacoco_is_execution(data))
        return add_execution(survey, data, filename, error);
    if ((survey->lines = spoor_lines_parse(data, filename, error)) == NULL)
        return false;
    return alone ||
           spoor_fail(error, SPOOR_ERROR_INPUT,
                      "%s is a finished report, which cannot be merged; give it as the only --jacoco",
                      filename);
}

static void measure_curves(SpoorSurvey *survey, SpoorLibrary *library, const char *const *classes,
                           GCancellable *cancel)
{
    for (guint i = 0; i < survey->curves->len; i++) {
        SpoorCurve *curve = survey->curves->pdata[i];
        g_autoptr(GBytes) data = spoor_library_attachment(library, curve->run->id, SPOOR_ATTACHED_JACOCO);
        int stale = 0;
        g_autoptr(SpoorLines) lines =
            data != NULL ? spoor_jacococli_report(data, classes, &stale, cancel, NULL) : NULL;
        /* A run of another build would show a figure that is too low. */
        if (lines != NULL && stale == 0)
            curve->lines = lines->count;
    }
}

/* Takes in a run, if it ran the build whose probes are `list`. */
static bool add_probes_run(SpoorLibrary *library, const SpoorRun *run, const char *list, SpoorProbes *probes)
{
    g_autofree char *own = spoor_library_attached_text(library, run->id, SPOOR_ATTACHED_PROBES);
    g_autofree char *log = g_strcmp0(own, list) == 0
                               ? spoor_library_attached_text(library, run->id, SPOOR_ATTACHED_PROBES_RUN)
                               : NULL;
    if (log != NULL)
        spoor_probes_read_log(probes, log, NULL);
    return log != NULL;
}

/* Of the build that the newest run had. False if that was not instrumented. */
static bool measure_probes(SpoorSurvey *survey, SpoorLibrary *library)
{
    const SpoorRun *newest = survey->curves->len > 0 ? ((SpoorCurve *)survey->curves->pdata[0])->run : NULL;
    g_autofree char *list =
        newest != NULL ? spoor_library_attached_text(library, newest->id, SPOOR_ATTACHED_PROBES) : NULL;
    g_autoptr(SpoorProbes) probes = list != NULL ? spoor_probes_new(list) : NULL;
    if (probes == NULL)
        return false;
    add_probes_run(library, newest, list, probes);
    for (guint i = 0; survey->run == NULL && i < survey->runs->len; i++)
        add_probes_run(library, survey->runs->pdata[i], list, probes);
    survey->code = spoor_code_counts_describe(spoor_probes_counts(probes));
    if (spoor_probes_counts(probes).lines > 0)
        survey->lines = spoor_lines_of_probes(probes);
    else
        survey->lines_note = g_strdup("this build has no line numbers");
    for (guint i = 0; i < survey->curves->len; i++) {
        SpoorCurve *curve = survey->curves->pdata[i];
        g_autoptr(SpoorProbes) own = spoor_probes_new(list);
        if (add_probes_run(library, curve->run, list, own))
            curve->lines =
                (SpoorLineCount){spoor_probes_counts(own).lines_run, spoor_probes_counts(own).lines};
    }
    return true;
}

static bool measure(SpoorSurvey *survey, SpoorLibrary *library, const SpoorLineSources *sources,
                    GCancellable *cancel, GError **error)
{
    for (const char *const *file = sources->jacoco; file != NULL && *file != NULL; file++)
        if (!add_file(survey, *file, sources->jacoco[1] == NULL, error))
            return false;
    if (survey->lines != NULL || (sources->jacoco == NULL && measure_probes(survey, library)))
        return true;

    SpoorJacocoCounts counts = {0};
    if (!add_runs(survey, library, error) || !spoor_jacoco_count(survey->execution, &counts, error))
        return false;
    if (counts.probes_hit == 0)
        return spoor_fail(error, SPOOR_ERROR_UNSUPPORTED,
                          "the app gave no JaCoCo data; run a copy that 'spoor instrument' has made, or a "
                          "JaCoCo build with --coverage");
    if (sources->classes == NULL)
        return spoor_fail(
            error, SPOOR_ERROR_UNSUPPORTED,
            "JaCoCo's data shows code run in %d of the app's classes, but only their class files "
            "turn that into lines; name them with --classes",
            counts.classes);

    int stale = 0;
    survey->lines = spoor_jacococli_report(survey->execution, sources->classes, &stale, cancel, error);
    if (survey->lines == NULL)
        return false;
    if (stale > 0)
        survey->lines_note = g_strdup_printf(
            "the figure is too low: %d of the classes ran as another build's, and count as not run", stale);
    measure_curves(survey, library, sources->classes, cancel);
    return !g_cancellable_set_error_if_cancelled(cancel, error);
}

bool spoor_survey_measure_lines(SpoorSurvey *survey, SpoorLibrary *library, const SpoorLineSources *sources,
                                GCancellable *cancel, GError **error)
{
    g_autoptr(GPtrArray) changed = NULL;
    if (sources->diff != NULL) {
        g_autofree char *text = spoor_read_text(sources->diff, SPOOR_MAX_IMPORT_BYTES, error);
        if (text == NULL || (changed = spoor_diff_parse(text, sources->diff, error)) == NULL)
            return false;
    }

    g_autoptr(GError) cause = NULL;
    if (measure(survey, library, sources, cancel, &cause)) {
        if (changed != NULL && survey->lines != NULL)
            survey->changed = spoor_lines_changed(survey->lines, changed, &survey->changed_count);
    } else if (spoor_error_is(cause, SPOOR_ERROR_UNSUPPORTED)) {
        survey->lines_note = g_strdup(cause->message);
    } else {
        return spoor_fail_with(error, cause);
    }
    return true;
}
