#include "report/page.h"

#include "base/duration.h"
#include "base/text.h"
#include "report/html.h"
#include "report/map.h"
#include "report/prose.h"

static void append_subtitle(GString *out, const SpoorSurvey *survey)
{
    const SpoorRun *run = survey->run;
    if (run != NULL) {
        g_autofree char *started = spoor_prose_time(run->started);
        spoor_html_note(out, "Run %" G_GINT64_FORMAT " · %s · build %s · %s · %s", run->id, run->kind,
                        spoor_prose_or_unknown(run->build), spoor_prose_or_unknown(run->device), started);
    } else if (survey->runs->len > 0) {
        run = survey->runs->pdata[0];
        g_autofree char *count = spoor_prose_count(survey->runs->len, "run");
        g_autofree char *started = spoor_prose_time(run->started);
        spoor_html_note(out, "%s · the latest on %s, with build %s", count, started,
                        spoor_prose_or_unknown(run->build));
    } else {
        spoor_html_note(out, "No run yet");
    }
}

static void append_tile(GString *out, const char *style, const char *name, const char *figure,
                        const char *detail)
{
    spoor_html(out, "<div class='tile %s'>%s<b>%s</b>%s</div>\n", style, name, figure, detail);
}

static void append_lines_tile(GString *out, const char *name, SpoorLineCount count, const char *why_absent)
{
    g_autofree char *share = spoor_prose_share(count.covered, count.total);
    g_autofree char *detail = g_strdup_printf("%d of %d lines", count.covered, count.total);
    append_tile(out, count.total == 0 ? "absent" : "", name, share, count.total == 0 ? why_absent : detail);
}

static void append_effort_tile(GString *out, const SpoorSurvey *survey)
{
    gint64 steps = 0;
    gint64 ms = 0;
    for (guint i = 0; i < survey->runs->len; i++) {
        const SpoorRun *run = survey->runs->pdata[i];
        if (survey->run == NULL || run == survey->run) {
            steps += run->steps;
            ms += run->duration_ms;
        }
    }
    g_autofree char *figure = g_strdup_printf("%" G_GINT64_FORMAT, steps);
    g_autofree char *time = spoor_duration_format(ms);
    g_autofree char *detail = g_strconcat("in ", time, NULL);
    append_tile(out, "", "Steps", figure, detail);
}

static void append_crashes_tile(GString *out, const SpoorSurvey *survey)
{
    guint known = 0;
    guint verified = 0;
    for (guint i = 0; i < survey->crashes->len; i++) {
        known += ((SpoorFindingRecord *)survey->crashes->pdata[i])->known;
        verified += ((SpoorFindingRecord *)survey->crashes->pdata[i])->verified;
    }
    g_autofree char *figure = g_strdup_printf("%u", survey->crashes->len);
    g_autofree char *detail = g_strdup_printf("%u reproduced, %u known", verified, known);
    append_tile(out, known < survey->crashes->len ? "bad" : "", "Distinct crashes", figure,
                survey->crashes->len > 0 ? detail : "none was seen");
}

static void append_activities_tile(GString *out, SpoorActivityCounts counts)
{
    g_autofree char *reached = g_strdup_printf("%d", counts.reached);
    g_autofree char *share = spoor_prose_share(counts.reached_of_declared, counts.declared);
    g_autofree char *detail = counts.reached == counts.reached_of_declared
                                  ? g_strdup_printf("%s of the %d declared", share, counts.declared)
                                  : spoor_prose_activity_counts(counts);
    append_tile(out, "", "Activities reached", reached,
                counts.declared > 0 ? detail : "of an unknown number");
}

static void append_pages_tile(GString *out, const SpoorSurvey *survey)
{
    int untried = 0;
    for (guint i = 0; i < survey->pages_reached; i++)
        untried += ((const SpoorPageRecord *)survey->pages->pdata[i])->untried;
    g_autofree char *figure = g_strdup_printf("%u", survey->pages_reached);
    g_autofree char *detail = g_strdup_printf("with %d untried widget%s", untried, spoor_plural(untried));
    append_tile(out, "", "Pages reached", figure, detail);
}

static void append_tiles(GString *out, const SpoorSurvey *survey)
{
    g_string_append(out, "<div class='tiles'>\n");
    append_pages_tile(out, survey);
    /* All of one activity would read as all of the app. */
    if (survey->counts.declared != 1)
        append_activities_tile(out, survey->counts);
    append_effort_tile(out, survey);
    append_crashes_tile(out, survey);
    g_autofree char *others = g_strdup_printf("%u", survey->findings->len - survey->crashes->len);
    if (survey->findings->len > survey->crashes->len)
        append_tile(out, "", "Other findings", others, "listed after the crashes");
    append_lines_tile(out, "Line coverage",
                      survey->lines != NULL ? survey->lines->count : (SpoorLineCount){0},
                      "it needs an instrumented app");
    if (survey->changed != NULL)
        append_lines_tile(out, "Changed lines", survey->changed_count, "no measured code changed");
    g_string_append(out, "</div>\n");
}

static void append_graph(GString *out, const SpoorSurvey *survey)
{
    g_autoptr(SpoorMap) graph = spoor_map_new(survey);
    if (graph->nodes->len == 0) {
        spoor_html_note(out, "No page has been reached.");
        return;
    }
    spoor_html_note(out,
                    "A short way to each page, over all runs. A stronger tint means more time, "
                    "and a red border a crash.%s Point at a page to see where else it leads.",
                    survey->run != NULL ? " Dashed ones were reached by other runs only." : "");
    spoor_map_append_svg(out, graph);
}

static void append_changes(GString *out, const SpoorSurvey *survey)
{
    if (survey->comparison != NULL)
        spoor_comparison_append_html(out, survey->comparison);
    else
        spoor_html_note(out, "No earlier build is in the library.");
}

static const struct {
    const char *id, *title;
    void (*append)(GString *out, const SpoorSurvey *survey);
} sections[] = {
    {"session", "Notes and bugs", spoor_page_append_remarks},
    {"changes", "What changed", append_changes},
    {"growth", "Coverage over time", spoor_page_append_growth},
    {"runs", "Runs", spoor_page_append_runs},
    {"crashes", "Crashes", spoor_page_append_findings},
    {"replays", "Replays", spoor_page_append_replays},
    {"pages", "Pages", spoor_page_append_pages},
    {"activities", "Activities", spoor_page_append_activities},
    {"interventions", "Interventions", spoor_page_append_interventions},
    {"graph", "Graph", append_graph},
    {"lines", "Line coverage", spoor_page_append_lines},
};

void spoor_page_append(GString *out, const SpoorSurvey *survey)
{
    spoor_html(
        out,
        "<!DOCTYPE html>\n<html lang='en'>\n<head>\n<meta charset='utf-8'/>\n"
        "<meta http-equiv='Content-Security-Policy' content=\"default-src 'none'; img-src data:; style-src "
        "'unsafe-inline'\"/>\n<meta name='viewport' content='width=device-width, initial-scale=1'/>\n"
        "<title>%s: spoor report</title>\n",
        survey->package);
    g_string_append_printf(out, "<style>\n%s</style>\n</head>\n<body><main>\n", spoor_html_style());
    spoor_html(out, "<h1>%s</h1>\n", survey->package);
    append_subtitle(out, survey);
    g_string_append(out, "<nav>");
    gsize first = survey->remarks->len > 0 ? 0 : 1;
    for (gsize i = first; i < G_N_ELEMENTS(sections); i++)
        spoor_html(out, "<a href='#%s'>%s</a>", sections[i].id, sections[i].title);
    g_string_append(out, "</nav>\n");
    append_tiles(out, survey);
    for (gsize i = first; i < G_N_ELEMENTS(sections); i++) {
        spoor_html(out, "<section id='%s'>\n<h2>%s</h2>\n", sections[i].id, sections[i].title);
        sections[i].append(out, survey);
        g_string_append(out, "</section>\n");
    }

    g_autofree char *now = spoor_prose_time(g_get_real_time() / G_USEC_PER_SEC);
    spoor_html(
        out,
        "<footer>Written by spoor %s on %s. Pictures, steps and stacks show the app’s screens.</footer>\n"
        "</main></body>\n</html>\n",
        PACKAGE_VERSION, now);
    g_autofree char *printable = spoor_text_printable_lines(out->str);
    g_string_assign(out, printable);
}
