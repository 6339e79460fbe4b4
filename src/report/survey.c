#include "report/survey.h"

#include <string.h>

#include "library/knowledge.h"
#include "library/paths.h"

static void curve_free(void *data)
{
    SpoorCurve *curve = data;
    g_clear_pointer(&curve->activities, g_ptr_array_unref);
    g_clear_pointer(&curve->gains, g_ptr_array_unref);
    g_free(curve);
}

void spoor_survey_free(SpoorSurvey *survey)
{
    GPtrArray *arrays[] = {survey->runs,   survey->curves,  survey->overall,     survey->activities,
                           survey->gains,  survey->crashes, survey->crash_paths, survey->links,
                           survey->places, survey->paths,   survey->changed};
    for (gsize i = 0; i < G_N_ELEMENTS(arrays); i++)
        g_clear_pointer(&arrays[i], g_ptr_array_unref);
    g_clear_pointer(&survey->causes, g_array_unref);
    g_clear_pointer(&survey->lines, spoor_lines_free);
    g_bytes_unref(survey->execution);
    g_free(survey->lines_note);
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

static bool read_curves(SpoorSurvey *survey, SpoorLibrary *library, GError **error)
{
    survey->curves = g_ptr_array_new_with_free_func(curve_free);
    int others = SPOOR_SURVEY_CURVES - (survey->run != NULL);
    for (guint i = 0; i < survey->runs->len; i++) {
        const SpoorRun *run = survey->runs->pdata[i];
        if ((survey->run == NULL || run->id != survey->run->id) && (run->steps == 0 || others-- <= 0))
            continue;
        SpoorCurve *curve = g_new0(SpoorCurve, 1);
        g_ptr_array_insert(survey->curves, run == survey->run ? 0 : -1, curve);
        curve->run = run;
        if ((curve->activities = spoor_library_activities(library, survey->package, run->id, NULL, error)) ==
                NULL ||
            (curve->gains = spoor_library_gains(library, run->package, run->id, error)) == NULL)
            return false;
    }
    return true;
}

static bool read_coverage(SpoorSurvey *survey, SpoorLibrary *library, gint64 run, GError **error)
{
    const char *package = survey->package;
    if ((survey->overall = spoor_library_activities(library, package, 0, NULL, error)) == NULL ||
        (survey->activities = spoor_library_activities(library, package, run, &survey->counts, error)) ==
            NULL ||
        (survey->gains = spoor_library_gains(library, package, run, error)) == NULL)
        return false;
    for (guint i = 0; i < survey->activities->len; i++)
        survey->time_ms += ((const SpoorActivityCoverage *)survey->activities->pdata[i])->time_ms;
    return true;
}

static bool read_crashes(SpoorSurvey *survey, SpoorLibrary *library, gint64 run, GError **error)
{
    survey->crash_paths = g_ptr_array_new_with_free_func((GDestroyNotify)spoor_path_free);
    survey->crashes = spoor_library_crashes(library, survey->package, run, error);
    if (survey->crashes == NULL)
        return false;
    for (guint i = 0; i < survey->crashes->len; i++) {
        const SpoorFindingRecord *crash = survey->crashes->pdata[i];
        SpoorPath *path = NULL;
        if (crash->steps >= 0 && (path = spoor_library_finding_path(library, crash->id, error)) == NULL)
            return false;
        g_ptr_array_add(survey->crash_paths, path);
    }
    return true;
}

static void cause_clear(void *cause)
{
    g_free(((SpoorCauseCount *)cause)->name);
}

static int by_count(const void *a, const void *b)
{
    const SpoorCauseCount *first = a;
    const SpoorCauseCount *second = b;
    return first->count != second->count ? second->count - first->count : strcmp(first->name, second->name);
}

static bool read_causes(SpoorSurvey *survey, SpoorLibrary *library, GError **error)
{
    g_autoptr(GHashTable) counts = spoor_library_replay_causes(library, survey->package, error);
    if (counts == NULL)
        return false;
    survey->causes = g_array_new(FALSE, FALSE, sizeof(SpoorCauseCount));
    g_array_set_clear_func(survey->causes, cause_clear);
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, counts);
    for (void *name = NULL, *count = NULL; g_hash_table_iter_next(&iterator, &name, &count);) {
        SpoorCauseCount cause = {g_strdup(name), GPOINTER_TO_INT(count)};
        g_array_append_val(survey->causes, cause);
    }
    g_array_sort(survey->causes, by_count);
    return true;
}

SpoorSurvey *spoor_survey_read(SpoorLibrary *library, const char *package, gint64 run, GError **error)
{
    g_autoptr(SpoorSurvey) survey = g_new0(SpoorSurvey, 1);
    survey->package = g_strdup(package);
    SpoorPathFilter of_app = {.package = package};
    if (!read_runs(survey, library, run, error) || !read_curves(survey, library, error) ||
        !read_coverage(survey, library, run, error) || !read_crashes(survey, library, run, error) ||
        (survey->links = spoor_library_activity_graph(library, package, error)) == NULL ||
        (survey->places = spoor_library_places(library, package, error)) == NULL ||
        (survey->paths = spoor_library_paths(library, &of_app, error)) == NULL ||
        !read_causes(survey, library, error))
        return NULL;
    return g_steal_pointer(&survey);
}
