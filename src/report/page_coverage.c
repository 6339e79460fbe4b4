/* The sections on what was covered: pages, activities, and lines of code. */
#include <string.h>

#include "report/html.h"
#include "report/page.h"
#include "report/prose.h"
#include "screen/activity.h"

enum {
    FILES_SHOWN = 20,
    TOP_ACTIVITIES = 4,
};

static int by_activity(const void *a, const void *b)
{
    return strcmp((*(SpoorPageRecord *const *)a)->activity, (*(SpoorPageRecord *const *)b)->activity);
}

/* The pages from position `first` up to `end`, by their pictures, or else by their names. */
static void append_gallery(GString *out, const SpoorSurvey *survey, const char *title, guint first, guint end)
{
    if (first == end)
        return;
    g_autoptr(GString) names = g_string_new(NULL);
    spoor_html(out, "<h3>%s (%u)</h3><div class='gallery'>", title, end - first);
    for (guint i = first; i < end; i++) {
        const SpoorPageRecord *page = survey->pages->pdata[i];
        spoor_html_picture(out, g_hash_table_lookup(survey->pictures, page), page->name);
        if (!g_hash_table_contains(survey->pictures, page))
            spoor_html(names, "<li>%s</li>", page->name);
    }
    g_string_append_printf(out, "</div><ul class='names'>%s</ul>\n", names->str);
}

void spoor_page_append_pages(GString *out, const SpoorSurvey *survey)
{
    static const char headings[] = "Page|Activity|>Share||>Visits|>Steps|>Untried|Untried widgets";
    g_autoptr(GPtrArray) sorted = spoor_html_sorted(survey->pages, by_activity);
    gint64 total_ms = 0, longest_ms = 0;
    for (guint i = 0; i < sorted->len; i++) {
        total_ms += ((const SpoorPageRecord *)sorted->pdata[i])->time_ms;
        longest_ms = MAX(longest_ms, ((const SpoorPageRecord *)sorted->pdata[i])->time_ms);
    }
    spoor_html_note(out,
                    "%u of the %u that spoor knows. An app does not declare its pages, so it may have more.",
                    survey->pages_reached, sorted->len);
    spoor_html_open_table(out, headings);
    for (guint i = 0; i < sorted->len; i++) {
        const SpoorPageRecord *page = sorted->pdata[i];
        spoor_html_fold_table(out, i, sorted->len, headings);
        spoor_html(out, "<tr><td class='%s'>%s</td>", page->visits > 0 ? "" : "dim", page->name);
        spoor_html_activity_cell(out, page->activity);
        spoor_html_share_cell(out, page->time_ms, total_ms);
        spoor_html_bar_cell(out, page->time_ms, longest_ms);
        spoor_html_number_cell(out, page->visits);
        spoor_html_number_cell(out, page->steps);
        spoor_html_number_cell(out, page->untried);
        spoor_html(out, "<td class='wrap dim'>%s</td></tr>\n",
                   (char *)g_hash_table_lookup(survey->untried, GSIZE_TO_POINTER(page->id)));
    }
    spoor_html_close_folded_table(out, sorted->len);
    append_gallery(out, survey, "Seen, in this order", 0, survey->pages_reached);
    append_gallery(out, survey, "Known, but not seen", survey->pages_reached, survey->pages->len);
}

static int by_time(const void *a, const void *b)
{
    const SpoorActivityCoverage *first = *(SpoorActivityCoverage *const *)a;
    const SpoorActivityCoverage *second = *(SpoorActivityCoverage *const *)b;
    return (second->time_ms > first->time_ms) - (second->time_ms < first->time_ms);
}

static void append_times(GString *out, const SpoorSurvey *survey)
{
    static const char headings[] = "Activity|>Share||>Time|>Steps|>First reached";
    g_autoptr(GPtrArray) sorted = spoor_html_sorted(survey->activities, by_time);
    guint count = survey->counts.reached;
    g_string_append(out, "<h3>Time by activity</h3>\n");
    if (count > TOP_ACTIVITIES && survey->time_ms > 0) {
        gint64 top_ms = 0;
        for (guint i = 0; i < TOP_ACTIVITIES; i++)
            top_ms += ((SpoorActivityCoverage *)sorted->pdata[i])->time_ms;
        g_autofree char *share = spoor_prose_share(top_ms, survey->time_ms);
        spoor_html_note(out, "The top %d took %s of the time.", TOP_ACTIVITIES, share);
    }
    spoor_html_open_table(out, headings);
    for (guint i = 0; i < count; i++) {
        const SpoorActivityCoverage *activity = sorted->pdata[i];
        spoor_html_fold_table(out, i, count, headings);
        g_string_append(out, "<tr>");
        spoor_html_activity_cell(out, activity->name);
        spoor_html_share_cell(out, activity->time_ms, survey->time_ms);
        spoor_html_bar_cell(out, activity->time_ms, ((SpoorActivityCoverage *)sorted->pdata[0])->time_ms);
        spoor_html_duration_cell(out, activity->time_ms);
        spoor_html_number_cell(out, activity->steps);
        spoor_html(out, "<td class='n'>run %" G_GINT64_FORMAT ", step %d</td></tr>\n", activity->first_run,
                   activity->first_number);
    }
    spoor_html_close_folded_table(out, count);
}

static void append_unreached(GString *out, const SpoorSurvey *survey)
{
    spoor_html(out, "<h3>%s</h3>\n", survey->run != NULL ? "Not reached in this run" : "Never reached");
    if (survey->counts.declared == 0) {
        spoor_html_note(
            out, "Unknown: the app’s list of activities was not read, as the device did not give its APK.");
        return;
    }
    g_autoptr(GHashTable) elsewhere = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < survey->overall->len; i++) {
        SpoorActivityCoverage *activity = survey->overall->pdata[i];
        if (activity->reached)
            g_hash_table_add(elsewhere, activity->name);
    }
    spoor_html_note(out, "%d of the %d that the app declares.",
                    survey->counts.declared - survey->counts.reached_of_declared, survey->counts.declared);
    g_string_append(out, "<ul class='names'>\n");
    for (guint i = survey->counts.reached; i < survey->activities->len; i++) {
        const SpoorActivityCoverage *activity = survey->activities->pdata[i];
        spoor_html(out, "<li title='%s'>%s", activity->name, spoor_activity_short(activity->name));
        if (activity->opens_from != NULL)
            spoor_html(out, " <small>opens from %s</small>", activity->opens_from);
        if (g_hash_table_contains(elsewhere, activity->name))
            g_string_append(out, " <span class='tag'>other runs</span>");
        g_string_append(out, "</li>\n");
    }
    g_string_append(out, "</ul>\n");
}

void spoor_page_append_activities(GString *out, const SpoorSurvey *survey)
{
    if (survey->counts.reached > 0)
        append_times(out, survey);
    append_unreached(out, survey);
}

static void append_count_cells(GString *out, SpoorLineCount count)
{
    spoor_html_share_cell(out, count.covered, count.total);
    spoor_html_bar_cell(out, count.covered, count.total);
    spoor_html(out, "<td class='n'>%d of %d</td>", count.covered, count.total);
}

static void append_changed(GString *out, const SpoorSurvey *survey)
{
    g_string_append(out, "<h3>Changed lines</h3>\n");
    if (survey->changed->len == 0) {
        spoor_html_note(out, "The diff adds no line of Java or Kotlin.");
        return;
    }
    spoor_html_open_table(out, "File|>Covered||>Lines|Changed and never run");
    for (guint i = 0; i < survey->changed->len; i++) {
        const SpoorChangedLines *file = survey->changed->pdata[i];
        spoor_html(out, "<tr><td class='wrap'><code>%s</code></td>", file->name);
        if (file->count.total > 0) {
            append_count_cells(out, file->count);
            spoor_html(out, "<td class='wrap'>%s</td></tr>\n", file->missed);
        } else {
            spoor_html(out, "<td class='dim' colspan='4'>%s</td></tr>\n",
                       file->measured ? "no line of code changed"
                                      : "not measured: it is not among the classes");
        }
    }
    spoor_html_close_table(out);
}

static int by_missed(const void *a, const void *b)
{
    SpoorLineCount first = (*(SpoorSourceFile *const *)a)->count;
    SpoorLineCount second = (*(SpoorSourceFile *const *)b)->count;
    return (second.total - second.covered) - (first.total - first.covered);
}

static void append_files(GString *out, const SpoorLines *lines)
{
    g_autoptr(GPtrArray) files = spoor_html_sorted(lines->files, by_missed);
    g_string_append(out, "<h3>Files with the most lines that never ran</h3>\n");
    spoor_html_open_table(out, "File|>Covered||>Lines");
    for (guint i = 0; i < MIN(files->len, FILES_SHOWN); i++) {
        const SpoorSourceFile *file = files->pdata[i];
        spoor_html(out, "<tr><td class='wrap'><code><span class='dim'>%s/</span>%s</code></td>",
                   file->package, file->name);
        append_count_cells(out, file->count);
        g_string_append(out, "</tr>\n");
    }
    spoor_html_close_table(out);
}

void spoor_page_append_lines(GString *out, const SpoorSurvey *survey)
{
    if (survey->code != NULL)
        spoor_html_note(out, "The app ran %s.", survey->code);
    if (survey->lines == NULL) {
        spoor_html_note(out, "Not measured: %s.", spoor_prose_or_unknown(survey->lines_note));
    } else {
        spoor_html_note(out, "%d of %d lines ran. Every file is in lines.csv.", survey->lines->count.covered,
                        survey->lines->count.total);
        if (survey->lines_note != NULL)
            spoor_html(out, "<p class='repaired'>Take care, %s.</p>\n", survey->lines_note);
        if (survey->changed != NULL)
            append_changed(out, survey);
        append_files(out, survey->lines);
    }
}
