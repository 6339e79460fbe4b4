#include "report/tables.h"

#include <string.h>

#include "base/text.h"
#include "report/gains.h"

/* Each cell ends in a comma, and end_row() takes the last one back. */
static void text_cell(GString *out, const char *text)
{
    g_autofree char *printable = spoor_text_printable(text != NULL ? text : "");
    g_autoptr(GString) cell = g_string_new(printable);
    char first = printable[strspn(printable, " ")];
    if (first != '\0' && strchr("=+-@", first) != NULL)
        g_string_prepend_c(cell, '\'');
    /* Spreadsheets split at semicolons in many locales, which would give a formula a cell of its own. */
    bool quoted = strpbrk(cell->str, "\",;") != NULL;
    g_string_replace(cell, "\"", "\"\"", 0);
    g_string_append_printf(out, quoted ? "\"%s\"," : "%s,", cell->str);
}

/* What is not known is empty, never 0. */
static void known_cell(GString *out, bool known, gint64 number)
{
    if (known)
        g_string_append_printf(out, "%" G_GINT64_FORMAT, number);
    g_string_append_c(out, ',');
}

static void number_cell(GString *out, gint64 number)
{
    known_cell(out, true, number);
}

static void time_cell(GString *out, gint64 seconds)
{
    g_autoptr(GDateTime) time = g_date_time_new_from_unix_utc(seconds);
    g_autofree char *text = time != NULL ? g_date_time_format_iso8601(time) : NULL;
    text_cell(out, text);
}

static void end_row(GString *out)
{
    g_string_truncate(out, out->len - 1);
    g_string_append_c(out, '\n');
}

static void append_runs(GString *out, const SpoorSurvey *survey)
{
    for (guint i = 0; i < survey->runs->len; i++) {
        const SpoorRun *run = survey->runs->pdata[i];
        number_cell(out, run->id);
        text_cell(out, run->kind);
        number_cell(out, run->seed);
        time_cell(out, run->started);
        text_cell(out, run->build);
        text_cell(out, run->device);
        number_cell(out, run->steps);
        number_cell(out, run->duration_ms);
        number_cell(out, run->activities);
        number_cell(out, run->screens);
        number_cell(out, run->crashes);
        text_cell(out, run->ending);
        end_row(out);
    }
}

static void append_growth(GString *out, const SpoorSurvey *survey)
{
    for (guint i = 0; i < survey->curves->len; i++) {
        const SpoorCurve *curve = survey->curves->pdata[i];
        for (guint j = 0; j < curve->activities->len; j++) {
            const SpoorActivityCoverage *activity = curve->activities->pdata[j];
            if (!activity->reached)
                break;
            number_cell(out, curve->run->id);
            text_cell(out, curve->run->kind);
            number_cell(out, activity->first_ms);
            number_cell(out, activity->first_number);
            number_cell(out, j + 1);
            text_cell(out, activity->name);
            end_row(out);
        }
    }
}

static void append_activities(GString *out, const SpoorSurvey *survey)
{
    for (guint i = 0; i < survey->activities->len; i++) {
        const SpoorActivityCoverage *activity = survey->activities->pdata[i];
        text_cell(out, activity->name);
        number_cell(out, activity->reached);
        number_cell(out, activity->time_ms);
        number_cell(out, activity->steps);
        known_cell(out, activity->reached, activity->first_run);
        known_cell(out, activity->reached, activity->first_number);
        known_cell(out, activity->reached, activity->first_ms);
        end_row(out);
    }
}

static void append_gains(GString *out, const SpoorSurvey *survey)
{
    for (guint i = 0; i < survey->gains->len; i++) {
        const SpoorGain *gain = survey->gains->pdata[i];
        number_cell(out, gain->run);
        number_cell(out, gain->number);
        number_cell(out, gain->at_ms);
        text_cell(out, gain->event);
        number_cell(out, gain->activities);
        number_cell(out, gain->screens);
        end_row(out);
    }
}

static void append_crashes(GString *out, const SpoorSurvey *survey)
{
    for (guint i = 0; i < survey->crashes->len; i++) {
        const SpoorFindingRecord *crash = survey->crashes->pdata[i];
        number_cell(out, crash->id);
        text_cell(out, crash->finding->kind);
        text_cell(out, crash->finding->crash.exception);
        text_cell(out, crash->finding->message);
        text_cell(out, crash->finding->crash.frame);
        text_cell(out, crash->finding->activity);
        number_cell(out, crash->count);
        text_cell(out, crash->first_build);
        text_cell(out, crash->last_build);
        known_cell(out, crash->steps >= 0, crash->steps);
        known_cell(out, crash->attempts > 0, crash->attempts);
        known_cell(out, crash->attempts > 0, crash->matched);
        number_cell(out, crash->known);
        end_row(out);
    }
}

static void append_causes(GString *out, const SpoorSurvey *survey)
{
    for (guint i = 0; i < survey->causes->len; i++) {
        text_cell(out, g_array_index(survey->causes, SpoorCauseCount, i).name);
        number_cell(out, g_array_index(survey->causes, SpoorCauseCount, i).count);
        end_row(out);
    }
}

static void append_lines(GString *out, const SpoorSurvey *survey)
{
    for (guint i = 0; survey->lines != NULL && i < survey->lines->files->len; i++) {
        const SpoorSourceFile *file = survey->lines->files->pdata[i];
        text_cell(out, file->package);
        text_cell(out, file->name);
        number_cell(out, file->count.covered);
        number_cell(out, file->count.total);
        end_row(out);
    }
}

static void append_changed(GString *out, const SpoorSurvey *survey)
{
    for (guint i = 0; survey->changed != NULL && i < survey->changed->len; i++) {
        const SpoorChangedLines *file = survey->changed->pdata[i];
        text_cell(out, file->name);
        known_cell(out, file->measured, file->count.covered);
        known_cell(out, file->measured, file->count.total);
        text_cell(out, file->missed);
        end_row(out);
    }
}

const SpoorTable *spoor_table(guint position)
{
    static const SpoorTable tables[] = {
        {"runs.csv", "run,strategy,seed,started,build,device,steps,time_ms,activities,screens,crashes,ending",
         append_runs},
        {"growth.csv", "run,strategy,time_ms,step,activities,activity", append_growth},
        {"activities.csv", "activity,reached,time_ms,steps,first_run,first_step,first_ms", append_activities},
        {"interventions.csv", "run,step,time_ms,event,activities,screens", append_gains},
        {"crashes.csv",
         "crash,kind,exception,message,frame,activity,count,first_build,last_build,steps,attempts,matched,"
         "known",
         append_crashes},
        {"causes.csv", "cause,attempts", append_causes},
        {"lines.csv", "package,file,covered,total", append_lines},
        {"changed-lines.csv", "file,covered,total,missed", append_changed},
    };
    return position < G_N_ELEMENTS(tables) ? &tables[position] : NULL;
}

char *spoor_table_format(const SpoorTable *table, const SpoorSurvey *survey)
{
    GString *out = g_string_new(table->headings);
    g_string_append_c(out, '\n');
    table->append_rows(out, survey);
    return g_string_free(out, FALSE);
}
