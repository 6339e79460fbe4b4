#include "report/report.h"

#include <string.h>

#include "base/output.h"
#include "base/text.h"
#include "report/gains.h"
#include "report/map.h"
#include "report/page.h"

/* A CSV cell. One with neither text nor number is empty, as what is not known must be. */
typedef struct {
    const char *text;
    bool is_number;
    gint64 number;
} Cell;

#define TEXT(value) ((Cell){.text = (value)})
#define NUMBER_IF(known, value) ((Cell){.is_number = (known), .number = (value)})
#define NUMBER(value) NUMBER_IF(true, value)
#define ROW(out, ...) append_row(out, (Cell[]){__VA_ARGS__}, G_N_ELEMENTS(((Cell[]){__VA_ARGS__})))

/* No spreadsheet may take it for a formula. */
static void append_text(GString *out, const char *text)
{
    g_autofree char *printable = spoor_text_printable(text);
    g_autoptr(GString) cell = g_string_new(printable);
    char first = printable[strspn(printable, " ")];
    if (first != '\0' && strchr("=+-@", first) != NULL)
        g_string_prepend_c(cell, '\'');
    /* Spreadsheets split at semicolons in many locales, which would give a formula a cell of its own. */
    bool quoted = strpbrk(cell->str, "\",;") != NULL;
    g_string_replace(cell, "\"", "\"\"", 0);
    g_string_append_printf(out, quoted ? "\"%s\"" : "%s", cell->str);
}

static void append_row(GString *out, const Cell *cells, gsize count)
{
    for (gsize i = 0; i < count; i++) {
        if (cells[i].is_number)
            g_string_append_printf(out, "%" G_GINT64_FORMAT, cells[i].number);
        else if (cells[i].text != NULL)
            append_text(out, cells[i].text);
        g_string_append_c(out, i + 1 < count ? ',' : '\n');
    }
}

static void append_runs(GString *out, const SpoorSurvey *survey)
{
    g_string_append(
        out,
        "run,strategy,seed,started,build,device,steps,time_ms,activities,screens,crashes,ending,pages\n");
    for (guint i = 0; i < survey->runs->len; i++) {
        const SpoorRun *run = survey->runs->pdata[i];
        g_autoptr(GDateTime) time = g_date_time_new_from_unix_utc(run->started);
        g_autofree char *started = time != NULL ? g_date_time_format_iso8601(time) : NULL;
        ROW(out, NUMBER(run->id), TEXT(run->kind), NUMBER(run->seed), TEXT(started), TEXT(run->build),
            TEXT(run->device), NUMBER(run->steps), NUMBER(run->duration_ms), NUMBER(run->activities),
            NUMBER(run->screens), NUMBER(run->crashes), TEXT(run->ending), NUMBER(run->pages));
    }
}

static void append_growth(GString *out, const SpoorSurvey *survey)
{
    g_string_append(out, "run,strategy,time_ms,step,activities,activity\n");
    for (guint i = 0; i < survey->curves->len; i++) {
        const SpoorCurve *curve = survey->curves->pdata[i];
        for (guint j = 0; j < curve->activities->len; j++) {
            const SpoorActivityCoverage *activity = curve->activities->pdata[j];
            if (activity->reached)
                ROW(out, NUMBER(curve->run->id), TEXT(curve->run->kind), NUMBER(activity->first_ms),
                    NUMBER(activity->first_number), NUMBER(j + 1), TEXT(activity->name));
        }
    }
}

static void append_activities(GString *out, const SpoorSurvey *survey)
{
    g_string_append(out, "activity,reached,time_ms,steps,first_run,first_step,first_ms\n");
    for (guint i = 0; i < survey->activities->len; i++) {
        const SpoorActivityCoverage *activity = survey->activities->pdata[i];
        bool reached = activity->reached;
        ROW(out, TEXT(activity->name), NUMBER(reached), NUMBER(activity->time_ms), NUMBER(activity->steps),
            NUMBER_IF(reached, activity->first_run), NUMBER_IF(reached, activity->first_number),
            NUMBER_IF(reached, activity->first_ms));
    }
}

static void append_pages(GString *out, const SpoorSurvey *survey)
{
    g_string_append(out, "page,name,activity,visits,time_ms,steps,untried,first_run,first_step,first_ms\n");
    for (guint i = 0; i < survey->pages->len; i++) {
        const SpoorPageRecord *page = survey->pages->pdata[i];
        bool reached = page->visits > 0;
        ROW(out, NUMBER(page->id), TEXT(page->name), TEXT(page->activity), NUMBER(page->visits),
            NUMBER(page->time_ms), NUMBER(page->steps), NUMBER(page->untried),
            NUMBER_IF(reached, page->first_run), NUMBER_IF(reached, page->first_number),
            NUMBER_IF(reached, page->first_ms));
    }
}

static void append_gains(GString *out, const SpoorSurvey *survey)
{
    g_string_append(out, "run,step,time_ms,event,activities,screens,pages,code\n");
    for (guint i = 0; i < survey->gains->len; i++) {
        const SpoorGain *gain = survey->gains->pdata[i];
        ROW(out, NUMBER(gain->run), NUMBER(gain->number), NUMBER(gain->at_ms), TEXT(gain->event),
            NUMBER(gain->activities), NUMBER(gain->screens), NUMBER(gain->pages), NUMBER(gain->code));
    }
}

static void append_findings(GString *out, const SpoorSurvey *survey)
{
    g_string_append(out, "finding,kind,title,state,activity,count,first_build,last_build\n");
    for (guint i = 0; i < survey->findings->len; i++) {
        const SpoorFindingRecord *record = survey->findings->pdata[i];
        const SpoorFinding *finding = record->finding;
        ROW(out, NUMBER(record->id), TEXT(finding->kind), TEXT(finding->title),
            TEXT(record->known ? "known" : "new"), TEXT(finding->activity), NUMBER(record->count),
            TEXT(record->first_build), TEXT(record->last_build));
    }
}

static void append_crashes(GString *out, const SpoorSurvey *survey)
{
    g_string_append(out, "crash,kind,exception,message,frame,activity,count,first_build,last_build,steps,"
                         "attempts,matched,known\n");
    for (guint i = 0; i < survey->crashes->len; i++) {
        const SpoorFindingRecord *record = survey->crashes->pdata[i];
        const SpoorFinding *finding = record->finding;
        bool measured = record->attempts > 0;
        ROW(out, NUMBER(record->id), TEXT(finding->kind), TEXT(finding->crash.exception),
            TEXT(finding->message), TEXT(finding->crash.frame), TEXT(finding->activity),
            NUMBER(record->count), TEXT(record->first_build), TEXT(record->last_build),
            NUMBER_IF(record->steps >= 0, record->steps), NUMBER_IF(measured, record->attempts),
            NUMBER_IF(measured, record->matched), NUMBER(record->known));
    }
}

static void append_causes(GString *out, const SpoorSurvey *survey)
{
    g_string_append(out, "cause,attempts\n");
    for (guint i = 0; i < survey->causes->len; i++) {
        const SpoorCauseCount *cause = survey->causes->pdata[i];
        ROW(out, TEXT(cause->name), NUMBER(cause->count));
    }
}

static void append_lines(GString *out, const SpoorSurvey *survey)
{
    g_string_append(out, "package,file,covered,total\n");
    for (guint i = 0; survey->lines != NULL && i < survey->lines->files->len; i++) {
        const SpoorSourceFile *file = survey->lines->files->pdata[i];
        ROW(out, TEXT(file->package), TEXT(file->name), NUMBER(file->count.covered),
            NUMBER(file->count.total));
    }
}

static void append_changed(GString *out, const SpoorSurvey *survey)
{
    g_string_append(out, "file,covered,total,missed\n");
    for (guint i = 0; survey->changed != NULL && i < survey->changed->len; i++) {
        const SpoorChangedLines *file = survey->changed->pdata[i];
        ROW(out, TEXT(file->name), NUMBER_IF(file->measured, file->count.covered),
            NUMBER_IF(file->measured, file->count.total), TEXT(file->missed));
    }
}

static void append_dot(GString *out, const SpoorSurvey *survey)
{
    g_autoptr(SpoorMap) graph = spoor_map_new(survey);
    g_autofree char *dot = spoor_map_format_dot(graph, survey->package);
    g_string_append(out, dot);
}

static const struct {
    const char *name;
    void (*append)(GString *out, const SpoorSurvey *survey);
} files[] = {
    {SPOOR_REPORT_PAGE, spoor_page_append},
    {"graph.dot", append_dot},
    {"runs.csv", append_runs},
    {"growth.csv", append_growth},
    {"pages.csv", append_pages},
    {"activities.csv", append_activities},
    {"interventions.csv", append_gains},
    {"crashes.csv", append_crashes},
    {"findings.csv", append_findings},
    {"causes.csv", append_causes},
    {"lines.csv", append_lines},
    {"changed-lines.csv", append_changed},
};

bool spoor_report_write(const SpoorSurvey *survey, const char *folder, GError **error)
{
    static const SpoorFolderKind kind = {
        .noun = "report", .main = SPOOR_REPORT_PAGE, .mark = ": spoor report</title>", .optional = "^$"};
    g_autoptr(GHashTable) contents =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_bytes_unref);
    for (gsize i = 0; i < G_N_ELEMENTS(files); i++) {
        GString *text = g_string_new(NULL);
        files[i].append(text, survey);
        g_hash_table_insert(contents, (gpointer)files[i].name, g_string_free_to_bytes(text));
    }
    if (survey->execution != NULL)
        g_hash_table_insert(contents, (gpointer) "jacoco.exec", g_bytes_ref(survey->execution));
    return spoor_write_folder(folder, &kind, contents, error);
}
