/* The sections on notes, on findings, and on how replays went. */
#include "base/duration.h"
#include "base/text.h"
#include "library/paths.h"
#include "path/event_text.h"
#include "report/html.h"
#include "report/page.h"
#include "report/prose.h"
#include "screen/activity.h"

enum {
    STEPS_SHOWN = 12
};

static void append_steps(GString *out, const SpoorPath *path)
{
    guint count = path->events->len;
    guint first = count > STEPS_SHOWN ? count - STEPS_SHOWN : 0;
    if (first > 0)
        spoor_html_note(out, "The last %d of %u:", STEPS_SHOWN, count);
    spoor_html(out, "<ol start='%u'>\n", first + 1);
    for (guint i = first; i < count; i++) {
        g_autofree char *words = spoor_prose_event(path->events->pdata[i]);
        g_autofree char *line = spoor_event_format(path->events->pdata[i]);
        spoor_html(out, "<li>%s<code>%s</code></li>\n", words, line);
    }
    g_string_append(out, "</ol>\n");
}

static void append_heading(GString *out, const SpoorFindingRecord *record)
{
    const SpoorFinding *finding = record->finding;
    const char *noun = spoor_finding_noun(finding);
    spoor_html(out,
               "<h3><span class='dim'>%s:%" G_GINT64_FORMAT "</span> %s <span class='tag crashed'>%s</span> ",
               noun, record->id, finding->title, finding->kind);
    g_autofree char *rate = spoor_prose_rate(record);
    if (spoor_finding_is_bug(finding))
        g_string_append(out, "<span class='tag'>Judged by a person</span>");
    else if (record->attempts == 0)
        g_string_append(out, "<span class='tag'>Rate not measured</span>");
    else
        spoor_html(out, "<span class='tag %s'>%s</span>",
                   record->matched == record->attempts ? "intact" : "repaired", rate);
    if (record->known)
        g_string_append(out, " <span class='tag'>known</span>");
    g_string_append(out, "</h3>\n");
}

static void append_facts(GString *out, const SpoorFindingRecord *record)
{
    const SpoorFinding *finding = record->finding;
    g_autofree char *count = spoor_prose_count(record->count, "time");
    spoor_html(out, "<p class='dim'>Seen %s", count);
    if (record->page != NULL)
        spoor_html(out, " · on %s", record->page);
    else if (*finding->activity != '\0')
        spoor_html(out, " · in %s", spoor_activity_short(finding->activity));
    spoor_html(out, " · build %s", spoor_prose_or_unknown(record->first_build));
    if (g_strcmp0(record->first_build, record->last_build) != 0)
        spoor_html(out, " to %s", spoor_prose_or_unknown(record->last_build));
    spoor_html(out, " · <code>spoor report %s:%" G_GINT64_FORMAT " -o DIR</code> writes its ticket</p>\n",
               spoor_finding_noun(finding), record->id);
}

static void append_finding(GString *out, const SpoorSurvey *survey, const SpoorFindingRecord *record)
{
    const SpoorPath *path = g_hash_table_lookup(survey->finding_paths, record);
    const SpoorFinding *finding = record->finding;
    spoor_html(out, "<article id='%s-%" G_GINT64_FORMAT "'>", spoor_finding_noun(finding), record->id);
    spoor_html_picture(out, g_hash_table_lookup(survey->pictures, record),
                       spoor_finding_is_crash(finding) ? "Where it happened" : "");
    append_heading(out, record);
    if (*finding->message != '\0')
        spoor_html(out, "<p>%s</p>\n", finding->message);
    append_facts(out, record);

    if (path != NULL) {
        g_autofree char *steps = spoor_prose_count(spoor_path_length(path), "step");
        g_string_append(out, path->events->len <= STEPS_SHOWN ? "<details open='open'>" : "<details>");
        spoor_html(out, "<summary>%s after %s, %s</summary>\n", steps,
                   path->reset == SPOOR_RESET_CLEAR ? "a launch with cleared data" : "the launch",
                   record->verified ? "confirmed by a replay" : "as recorded");
        append_steps(out, path);
        g_string_append(out, "</details>\n");
    } else {
        spoor_html_note(out, "No steps are known: it was read from a log.");
    }
    if (*finding->details != '\0')
        spoor_html(out, "<details><summary>%s</summary><pre>%s</pre></details>\n",
                   spoor_prose_details_name(finding), finding->details);
    g_string_append(out, "</article>\n");
}

/* Crashes come before other findings, and among each the new ones before the known. */
static int rank_of(const void *item)
{
    const SpoorFindingRecord *record = *(SpoorFindingRecord *const *)item;
    return (spoor_finding_is_crash(record->finding) ? 0 : 2) + record->known;
}

static int by_rank(const void *a, const void *b)
{
    return rank_of(a) - rank_of(b);
}

void spoor_page_append_findings(GString *out, const SpoorSurvey *survey)
{
    if (survey->crashes->len == 0)
        spoor_html_note(out, "None was seen.");
    g_autoptr(GPtrArray) records = spoor_html_sorted(survey->findings, by_rank);
    for (guint i = 0; i < records->len; i++) {
        if (i == survey->crashes->len)
            g_string_append(out, "<h2>Other findings</h2>\n");
        append_finding(out, survey, records->pdata[i]);
    }
}

void spoor_page_append_remarks(GString *out, const SpoorSurvey *survey)
{
    for (guint i = 0; i < survey->remarks->len; i++) {
        const SpoorRemark *remark = survey->remarks->pdata[i];
        g_autofree char *time = spoor_duration_format(remark->at_ms);
        g_string_append(out, "<article>");
        spoor_html_picture(out, g_hash_table_lookup(survey->pictures, remark), "");
        spoor_html(out, "<h3>%s ", remark->text);
        if (remark->bug != 0)
            spoor_html(out, "<a class='tag crashed' href='#finding-%" G_GINT64_FORMAT "'>bug</a>",
                       remark->bug);
        spoor_html(out,
                   "</h3><p class='dim'>On %s · %s into run %" G_GINT64_FORMAT
                   " · after step %d</p></article>\n",
                   remark->place, time, remark->run, remark->number);
    }
}

static void append_causes(GString *out, const SpoorSurvey *survey)
{
    int total = 0;
    for (guint i = 0; i < survey->causes->len; i++)
        total += ((const SpoorCauseCount *)survey->causes->pdata[i])->count;
    if (total == 0) {
        spoor_html_note(out, "No replay of this app has failed.");
        return;
    }
    spoor_html_note(out, "Why attempts did not end as recorded, over all replays of this app.");
    spoor_html_open_table(out, "Cause|>Attempts|>Share|");
    for (guint i = 0; i < survey->causes->len; i++) {
        const SpoorCauseCount *cause = survey->causes->pdata[i];
        spoor_html(out, "<tr><td>%s</td>", cause->name);
        spoor_html_number_cell(out, cause->count);
        spoor_html_share_cell(out, cause->count, total);
        spoor_html_bar_cell(out, cause->count, total);
        g_string_append(out, "</tr>\n");
    }
    spoor_html_close_table(out);
}

static void append_path(GString *out, const SpoorPathInfo *path)
{
    g_autofree char *tags = g_strjoinv(", ", path->tags);
    g_autofree char *replayed = path->replayed != 0 ? spoor_prose_time(path->replayed) : g_strdup("never");
    spoor_html(out, "<tr><td class='wrap'>%s</td><td class='wrap'>%s</td>", path->name, tags);
    spoor_html_number_cell(out, path->steps);
    spoor_html(out, "<td><span class='tag %s'>%s</span></td><td>%s</td><td>%s</td></tr>\n", path->health,
               path->health, replayed, path->build != NULL ? path->build : "");
}

static int urgency_of(const void *item)
{
    static const char *const healths[] = {"untried", "intact", "repaired", "diverged", "crashed"};
    return spoor_name_index(healths, G_N_ELEMENTS(healths), (*(SpoorPathInfo *const *)item)->health);
}

static int by_urgency(const void *a, const void *b)
{
    return urgency_of(b) - urgency_of(a);
}

static void append_paths(GString *out, const SpoorSurvey *survey)
{
    static const char headings[] = "Path|Tags|>Steps|Health|Last replayed|Build";
    g_autoptr(GPtrArray) paths = spoor_html_sorted(survey->paths, by_urgency);
    g_string_append(out, "<h3>Saved paths</h3>\n");
    spoor_html_open_table(out, headings);
    for (guint i = 0; i < paths->len; i++) {
        spoor_html_fold_table(out, i, paths->len, headings);
        append_path(out, paths->pdata[i]);
    }
    spoor_html_close_folded_table(out, paths->len);
    for (guint i = 0; i < paths->len; i++) {
        const SpoorPathInfo *path = paths->pdata[i];
        if (!g_hash_table_contains(survey->pictures, path))
            continue;
        spoor_html(out, "<h3>Where %s diverged</h3><div class='gallery'>", path->name);
        spoor_html_picture(out, g_hash_table_lookup(survey->expected_pictures, path), "The expected page");
        spoor_html_picture(out, g_hash_table_lookup(survey->pictures, path), "What showed");
        g_string_append(out, "</div>\n");
    }
}

void spoor_page_append_replays(GString *out, const SpoorSurvey *survey)
{
    append_causes(out, survey);
    if (survey->paths->len > 0)
        append_paths(out, survey);
}
