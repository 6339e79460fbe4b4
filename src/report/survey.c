#include "report/survey.h"

#include <string.h>

#include "library/coverage.h"
#include "library/paths.h"
#include "library/replays.h"
#include "library/target.h"
#include "report/gains.h"

static void curve_free(void *data)
{
    SpoorCurve *curve = data;
    g_clear_pointer(&curve->activities, g_ptr_array_unref);
    g_clear_pointer(&curve->pages, g_ptr_array_unref);
    g_clear_pointer(&curve->gains, g_ptr_array_unref);
    g_free(curve);
}

void spoor_survey_free(SpoorSurvey *survey)
{
    GPtrArray *arrays[] = {survey->runs,   survey->curves,    survey->overall,  survey->activities,
                           survey->gains,  survey->crashes,   survey->findings, survey->links,
                           survey->places, survey->paths,     survey->changed,  survey->causes,
                           survey->pages,  survey->all_pages, survey->remarks};
    for (gsize i = 0; i < G_N_ELEMENTS(arrays); i++)
        g_clear_pointer(&arrays[i], g_ptr_array_unref);
    g_clear_pointer(&survey->pictures, g_hash_table_unref);
    g_clear_pointer(&survey->expected_pictures, g_hash_table_unref);
    g_clear_pointer(&survey->finding_paths, g_hash_table_unref);
    g_hash_table_unref(survey->untried);
    g_hash_table_unref(survey->page_crashes);
    g_clear_pointer(&survey->lines, spoor_lines_free);
    g_bytes_unref(survey->execution);
    g_free(survey->lines_note);
    g_free(survey->code);
    g_free(survey->package);
    g_free(survey);
}

static bool read_runs(SpoorSurvey *survey, SpoorLibrary *library, gint64 chosen, GError **error)
{
    survey->runs = spoor_library_runs(library, survey->package, 0, error);
    if (survey->runs == NULL)
        return false;
    for (guint i = survey->runs->len; i-- > 0;) {
        const SpoorRun *run = survey->runs->pdata[i];
        if (run->id == chosen)
            survey->run = run;
        else if (strcmp(run->kind, "replay") == 0)
            g_ptr_array_remove_index(survey->runs, i);
    }
    return true;
}

static bool add_curve(SpoorSurvey *survey, SpoorLibrary *library, const SpoorRun *run, GError **error)
{
    SpoorCurve *curve = g_new0(SpoorCurve, 1);
    g_ptr_array_add(survey->curves, curve);
    curve->run = run;
    curve->activities = spoor_library_activities(library, run->package, run->id, NULL, error);
    if (curve->activities != NULL)
        curve->pages = spoor_library_pages(library, run->package, run->id, error);
    if (curve->pages != NULL)
        curve->gains = spoor_gains_read(library, run->package, run->id, error);
    return curve->gains != NULL;
}

static bool read_curves(SpoorSurvey *survey, SpoorLibrary *library, GError **error)
{
    survey->curves = g_ptr_array_new_with_free_func(curve_free);
    if (survey->run != NULL && !add_curve(survey, library, survey->run, error))
        return false;
    for (guint i = 0; i < survey->runs->len && survey->curves->len < SPOOR_SURVEY_CURVES; i++) {
        const SpoorRun *run = survey->runs->pdata[i];
        if (run != survey->run && run->steps > 0 && !add_curve(survey, library, run, error))
            return false;
    }
    return true;
}

static bool read_untried(SpoorSurvey *survey, SpoorLibrary *library, gint64 page, GError **error)
{
    g_autoptr(GPtrArray) widgets = spoor_library_page_widgets(library, page, NULL, error);
    GString *labels = g_string_new(NULL);
    for (guint i = 0; widgets != NULL && i < widgets->len; i++) {
        const SpoorPageWidget *widget = widgets->pdata[i];
        if (!widget->tried)
            g_string_append_printf(labels, "%s%s", labels->len > 0 ? " · " : "", widget->label);
    }
    g_hash_table_insert(survey->untried, GSIZE_TO_POINTER(page), g_string_free(labels, FALSE));
    return widgets != NULL;
}

static bool read_pages(SpoorSurvey *survey, SpoorLibrary *library, gint64 run, GError **error)
{
    survey->pages = spoor_library_pages(library, survey->package, run, error);
    for (guint i = 0; survey->pages != NULL && i < survey->pages->len; i++) {
        const SpoorPageRecord *page = survey->pages->pdata[i];
        survey->pages_reached += page->visits > 0;
        if (!read_untried(survey, library, page->id, error))
            return false;
    }
    if (survey->pages != NULL)
        survey->all_pages = spoor_library_pages(library, survey->package, 0, error);
    return survey->all_pages != NULL;
}

static void add_crash(SpoorSurvey *survey, SpoorLibrary *library, SpoorFindingRecord *record)
{
    void *page = GSIZE_TO_POINTER(spoor_library_finding_page(library, record->id));
    int count = GPOINTER_TO_INT(g_hash_table_lookup(survey->page_crashes, page));
    g_hash_table_insert(survey->page_crashes, page, GINT_TO_POINTER(count + 1));
    g_ptr_array_add(survey->crashes, record);
}

static bool read_coverage(SpoorSurvey *survey, SpoorLibrary *library, gint64 run, GError **error)
{
    survey->activities = spoor_library_activities(library, survey->package, run, &survey->counts, error);
    if (survey->activities == NULL)
        return false;
    for (guint i = 0; i < survey->activities->len; i++)
        survey->time_ms += ((const SpoorActivityCoverage *)survey->activities->pdata[i])->time_ms;
    survey->gains = spoor_gains_read(library, survey->package, run, error);
    return survey->gains != NULL;
}

static bool read_findings(SpoorSurvey *survey, SpoorLibrary *library, gint64 run, GError **error)
{
    survey->crashes = g_ptr_array_new();
    survey->finding_paths = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)spoor_path_free);
    survey->findings = spoor_library_findings(library, survey->package, run, error);
    if (survey->findings == NULL)
        return false;
    for (guint i = 0; i < survey->findings->len; i++) {
        SpoorFindingRecord *record = survey->findings->pdata[i];
        if (spoor_finding_is_crash(record->finding))
            add_crash(survey, library, record);
        if (record->steps < 0)
            continue;
        SpoorPath *path = spoor_library_finding_path(library, record->id, error);
        if (path == NULL)
            return false;
        g_hash_table_insert(survey->finding_paths, record, path);
    }
    return true;
}

/* What holds for the app, whichever run the survey is about. */
static bool read_app(SpoorSurvey *survey, SpoorLibrary *library, GError **error)
{
    const char *package = survey->package;
    if ((survey->overall = spoor_library_activities(library, package, 0, NULL, error)) == NULL)
        return false;
    if ((survey->links = spoor_library_page_graph(library, package, error)) == NULL)
        return false;
    if ((survey->places = spoor_library_places(library, package, error)) == NULL)
        return false;
    if ((survey->causes = spoor_library_replay_causes(library, package, error)) == NULL)
        return false;
    survey->paths = spoor_library_paths(library, &(SpoorPathFilter){.package = package}, error);
    return survey->paths != NULL;
}

/* Takes `subject`. */
static void read_picture(const SpoorSurvey *survey, SpoorLibrary *library, GHashTable *into,
                         const void *record, char *subject)
{
    GBytes *png = survey->run != NULL
                      ? spoor_library_picture(library, survey->package, subject, survey->run->build)
                      : NULL;
    if (png != NULL || (png = spoor_library_picture(library, survey->package, subject, NULL)) != NULL)
        g_hash_table_insert(into, (void *)record, png);
    g_free(subject);
}

static bool read_remarks_and_pictures(SpoorSurvey *survey, SpoorLibrary *library, gint64 run, GError **error)
{
    GHashTable *pictures = survey->pictures =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_bytes_unref);
    survey->expected_pictures = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_bytes_unref);
    if ((survey->remarks = spoor_library_remarks(library, survey->package, run, error)) == NULL)
        return false;
    for (guint i = 0; i < survey->remarks->len; i++) {
        const SpoorRemark *remark = survey->remarks->pdata[i];
        g_autoptr(SpoorFindingRecord) bug =
            remark->bug != 0 ? spoor_library_finding(library, remark->bug, NULL) : NULL;
        read_picture(survey, library, pictures, remark,
                     bug != NULL ? spoor_subject_finding(bug->finding->signature)
                                 : spoor_subject_note(remark->key));
    }
    for (guint i = 0; i < survey->findings->len; i++) {
        const SpoorFindingRecord *record = survey->findings->pdata[i];
        read_picture(survey, library, pictures, record, spoor_subject_finding(record->finding->signature));
    }
    for (guint i = 0; i < survey->pages->len; i++) {
        const SpoorPageRecord *page = survey->pages->pdata[i];
        read_picture(survey, library, pictures, page, spoor_subject_page((guint64)page->key));
    }
    for (guint i = 0; i < survey->paths->len; i++) {
        const SpoorPathInfo *path = survey->paths->pdata[i];
        read_picture(survey, library, pictures, path, spoor_subject_divergence(path->name, false));
        read_picture(survey, library, survey->expected_pictures, path,
                     spoor_subject_divergence(path->name, true));
    }
    return true;
}

SpoorSurvey *spoor_survey_read(SpoorLibrary *library, const char *package, gint64 run, GError **error)
{
    g_autoptr(SpoorSurvey) survey = g_new0(SpoorSurvey, 1);
    survey->package = g_strdup(package);
    survey->untried = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    survey->page_crashes = g_hash_table_new(NULL, NULL);
    bool read = read_runs(survey, library, run, error) && read_curves(survey, library, error) &&
                read_pages(survey, library, run, error) && read_coverage(survey, library, run, error) &&
                read_findings(survey, library, run, error) && read_app(survey, library, error) &&
                read_remarks_and_pictures(survey, library, run, error);
    return read ? g_steal_pointer(&survey) : NULL;
}
