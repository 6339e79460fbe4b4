/* The sections that compare runs: their curves, their figures, and what a person added to them. */
#include <string.h>

#include "base/text.h"
#include "library/coverage.h"
#include "report/chart.h"
#include "report/gains.h"
#include "report/html.h"
#include "report/page.h"
#include "report/prose.h"

enum {
    HALF_WIDTH = 530,
    FULL_WIDTH = 1090,
    CHART_HEIGHT = 280,
    LOW_CHART_HEIGHT = 200,
    RUNS_SHOWN = 30,
    GAINS_SHOWN = 30,
};

static void append_curves(GString *out, const SpoorSurvey *survey, SpoorAxis axis, char **names)
{
    SpoorSeries series[SPOOR_SURVEY_CURVES] = {0};
    for (guint i = 0; i < survey->curves->len; i++) {
        const SpoorCurve *curve = survey->curves->pdata[i];
        series[i] =
            (SpoorSeries){.name = names[i],
                          .colour = (int)i,
                          .faint = survey->run != NULL && curve->run != survey->run,
                          .pages = curve->pages,
                          .gains = curve->gains,
                          .end = axis == SPOOR_AXIS_TIME ? curve->run->duration_ms : curve->run->last_number};
    }
    SpoorChart chart = {.title =
                            axis == SPOOR_AXIS_TIME ? "Pages reached, by time" : "Pages reached, by steps",
                        .axis = axis,
                        .width = HALF_WIDTH,
                        .height = CHART_HEIGHT,
                        .series = series,
                        .count = survey->curves->len};
    spoor_chart_append(out, &chart);
}

static void append_overall(GString *out, const SpoorSurvey *survey)
{
    SpoorSeries all = {.name = "All runs",
                       .colour = SPOOR_SURVEY_CURVES,
                       .pages = survey->all_pages,
                       .gains = survey->run == NULL ? survey->gains : NULL};
    for (guint i = 0; i < survey->runs->len; i++)
        all.end += ((SpoorRun *)survey->runs->pdata[i])->duration_ms;
    SpoorChart chart = {.title = "All runs together, one after another",
                        .axis = SPOOR_AXIS_TIME,
                        .width = FULL_WIDTH,
                        .height = LOW_CHART_HEIGHT,
                        .series = &all,
                        .count = 1};
    spoor_chart_append(out, &chart);
}

void spoor_page_append_growth(GString *out, const SpoorSurvey *survey)
{
    if (survey->curves->len == 0) {
        spoor_html_note(out, "No run has taken a step.");
        return;
    }
    g_auto(GStrv) names = g_new0(char *, survey->curves->len + 1);
    bool has_marks = false;
    g_string_append(out, "<p class='legend'>");
    for (guint i = 0; i < survey->curves->len; i++) {
        const SpoorCurve *curve = survey->curves->pdata[i];
        names[i] = g_strdup_printf("Run %" G_GINT64_FORMAT ", %s", curve->run->id, curve->run->kind);
        spoor_html(out, "<span class='c%u'><i class='key'></i>%s%s</span>", i, names[i],
                   curve->run == survey->run ? " (this run)" : "");
        has_marks |= curve->gains->len > 0;
    }
    if (has_marks)
        g_string_append(out, "<span class='dim'>◇ an intervention; point at it to see which</span>");
    g_string_append(out, "</p>\n<div class='pair'>\n");
    append_curves(out, survey, SPOOR_AXIS_TIME, names);
    append_curves(out, survey, SPOOR_AXIS_STEPS, names);
    g_string_append(out, "</div>\n");
    if (survey->runs->len > 1)
        append_overall(out, survey);
}

static int most_pages(const SpoorSurvey *survey)
{
    int most = 0;
    for (guint i = 0; i < survey->runs->len; i++)
        most = MAX(most, ((SpoorRun *)survey->runs->pdata[i])->pages);
    return most;
}

static void append_mean(GString *out, gint64 sum, int count)
{
    gint64 tenths = (sum * 10 + count / 2) / count;
    spoor_html(out, "<td class='n'>%" G_GINT64_FORMAT ".%d</td>", tenths / 10, (int)(tenths % 10));
}

static void append_strategy(GString *out, const SpoorSurvey *survey, const char *kind)
{
    gint64 steps = 0, ms = 0, pages = 0, activities = 0, crashes = 0;
    int count = 0, least = G_MAXINT, most = 0;
    for (guint i = 0; i < survey->runs->len; i++) {
        const SpoorRun *run = survey->runs->pdata[i];
        if (strcmp(run->kind, kind) != 0)
            continue;
        count++;
        steps += run->steps;
        ms += run->duration_ms;
        pages += run->pages;
        activities += run->activities;
        crashes += run->crashes;
        least = MIN(least, run->pages);
        most = MAX(most, run->pages);
    }
    if (count == 0)
        return;
    spoor_html(out, "<tr><td>%s</td>", kind);
    spoor_html_number_cell(out, count);
    spoor_html_number_cell(out, steps / count);
    spoor_html_duration_cell(out, ms / count);
    append_mean(out, pages, count);
    spoor_html_bar_cell(out, pages, (gint64)most_pages(survey) * count);
    if (least < most)
        spoor_html(out, "<td class='n'>%d to %d</td>", least, most);
    else
        spoor_html_number_cell(out, most);
    append_mean(out, activities, count);
    append_mean(out, crashes, count);
    g_string_append(out, "</tr>\n");
}

static void append_strategies(GString *out, const SpoorSurvey *survey)
{
    g_autoptr(GPtrArray) kinds = g_ptr_array_new();
    for (guint i = 0; i < survey->runs->len; i++) {
        const SpoorRun *run = survey->runs->pdata[i];
        if (!spoor_texts_have(kinds, run->kind))
            g_ptr_array_add(kinds, run->kind);
    }
    if (kinds->len < 2)
        return;
    g_string_append(out, "<h3>Strategies</h3>\n");
    spoor_html_note(out,
                    "Means over each one’s runs. They compare fairly only where the budgets were alike.");
    spoor_html_open_table(out, "Strategy|>Runs|>Steps|>Time|>Pages||>Range|>Activities|>Crashes");
    for (guint i = 0; i < kinds->len; i++)
        append_strategy(out, survey, kinds->pdata[i]);
    spoor_html_close_table(out);
}

static void append_run(GString *out, const SpoorSurvey *survey, const SpoorRun *run)
{
    int colour = SPOOR_SURVEY_CURVES; /* that of a run with no curve */
    SpoorLineCount lines = {0};
    for (guint i = 0; i < survey->curves->len; i++) {
        const SpoorCurve *curve = survey->curves->pdata[i];
        if (curve->run == run) {
            colour = (int)i;
            lines = curve->lines;
        }
    }
    g_autofree char *started = spoor_prose_time(run->started);
    spoor_html(out,
               "<tr class='c%d%s' title='Seed %u, on %s. Ended: %s'><td><i class='key'></i>%" G_GINT64_FORMAT
               "</td>",
               colour, run == survey->run ? " this" : "", run->seed, spoor_prose_or_unknown(run->device),
               spoor_prose_or_unknown(run->ending), run->id);
    spoor_html(out, "<td>%s</td><td>%s</td><td>%s</td>", run->kind, started,
               spoor_prose_or_unknown(run->build));
    spoor_html_number_cell(out, run->steps);
    spoor_html_duration_cell(out, run->duration_ms);
    spoor_html_number_cell(out, run->pages);
    spoor_html_bar_cell(out, run->pages, most_pages(survey));
    spoor_html_number_cell(out, run->activities);
    spoor_html_number_cell(out, run->crashes);
    if (survey->lines != NULL)
        spoor_html_share_cell(out, lines.covered, lines.total);
    g_string_append(out, "</tr>\n");
}

void spoor_page_append_runs(GString *out, const SpoorSurvey *survey)
{
    if (survey->runs->len == 0) {
        spoor_html_note(out, "There is none. <code>spoor explore %s</code> makes one.", survey->package);
        return;
    }
    if (survey->runs->len > RUNS_SHOWN)
        spoor_html_note(out, "The latest %d of %u. All are in runs.csv.", RUNS_SHOWN, survey->runs->len);
    g_autofree char *headings =
        g_strconcat("Run|Strategy|Started|Build|>Steps|>Time|>Pages||>Activities|>Crashes",
                    survey->lines != NULL ? "|>Lines" : NULL, NULL);
    spoor_html_open_table(out, headings);
    for (guint i = 0; i < survey->runs->len; i++)
        if (i < RUNS_SHOWN || survey->runs->pdata[i] == survey->run)
            append_run(out, survey, survey->runs->pdata[i]);
    spoor_html_close_table(out);
    append_strategies(out, survey);
}

static int by_gain(const void *a, const void *b)
{
    const SpoorGain *first = *(SpoorGain *const *)a;
    const SpoorGain *second = *(SpoorGain *const *)b;
    return first->pages != second->pages ? second->pages - first->pages : second->screens - first->screens;
}

static void append_gains(GString *out, const SpoorSurvey *survey)
{
    g_autoptr(GPtrArray) gains = spoor_html_sorted(survey->gains, by_gain);
    spoor_html_note(out,
                    "What a run reached for the first time through each intervention, rule or takeover.%s",
                    gains->len > GAINS_SHOWN ? " These gained most; all are in interventions.csv." : "");
    const char *code_unit = survey->lines != NULL ? "|>Lines" : "|>Methods";
    g_autofree char *columns = g_strconcat("Intervention|>Run|>Step|>Pages||>Activities|>Screens",
                                           survey->code != NULL ? code_unit : "", NULL);
    spoor_html_open_table(out, columns);
    for (guint i = 0; i < MIN(gains->len, GAINS_SHOWN); i++) {
        const SpoorGain *gain = gains->pdata[i];
        spoor_html(out, "<tr><td class='wrap'><code>%s</code></td>", gain->event);
        spoor_html_number_cell(out, gain->run);
        spoor_html_number_cell(out, gain->number);
        spoor_html_number_cell(out, gain->pages);
        spoor_html_bar_cell(out, gain->pages, ((SpoorGain *)gains->pdata[0])->pages);
        spoor_html_number_cell(out, gain->activities);
        spoor_html_number_cell(out, gain->screens);
        if (survey->code != NULL)
            spoor_html_number_cell(out, gain->code);
        g_string_append(out, "</tr>\n");
    }
    spoor_html_close_table(out);
}

void spoor_page_append_interventions(GString *out, const SpoorSurvey *survey)
{
    if (survey->gains->len > 0)
        append_gains(out, survey);
    else
        spoor_html_note(out, "There was none.");

    if (survey->places->len > 0) {
        g_string_append(out, "<h3>Where the explorer needs a person</h3>\n");
        spoor_html_open_table(out, "Page|Need|What to try");
        for (guint i = 0; i < survey->places->len; i++) {
            const SpoorPlace *place = survey->places->pdata[i];
            spoor_html(out, "<tr><td>%s</td><td>%s</td><td class='wrap'>%s</td></tr>\n", place->page_name,
                       place->need, place->suggestion);
        }
        spoor_html_close_table(out);
    }
}
