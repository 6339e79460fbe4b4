/* The Findings view: each distinct finding, of any kind, with its count, builds, rate, details and steps. */
#include "library/findings.h"
#include "library/target.h"
#include "screen/activity.h"
#include "tui/panes/track.h"
#include "tui/panes/wireframe.h"
#include "tui/shell/jobs.h"
#include "tui/shell/live.h"
#include "tui/shell/notices.h"
#include "tui/shell/view.h"
#include "tui/views/target.h"

enum {
    WIDTH_FOR_COLUMNS = 130,
    MIN_KIND_WIDTH = 6,
    /* A longer path is not read whole at each move of the cursor: its run is shown in its place. */
    MAX_READ_STEPS = 2000,
};

static const SpoorPaneOps list_pane;
static const SpoorPaneOps details_pane = {.title = "Details", .is_text = true};

static const SpoorFindingRecord *selected(SpoorUi *ui)
{
    return spoor_pane_item(spoor_pane_of(ui, &list_pane));
}

static void begin_fact(GString *line, const char *name)
{
    spoor_line_add_cell(line, SPOOR_STYLE_FAINT, 9, name);
    spoor_line_hang(line);
}

static void add_rate(GString *line, const SpoorFindingRecord *record)
{
    begin_fact(line, "Rate");
    if (record->attempts > 0)
        spoor_line_add(line, record->matched == record->attempts ? SPOOR_STYLE_GOOD : SPOOR_STYLE_WARNING,
                       "%d of %d replays %s", record->matched, record->attempts,
                       spoor_finding_is_bug(record->finding) ? "reached its page" : "reproduced it");
    else
        spoor_line_add(line, SPOOR_STYLE_PLAIN, "not measured");
}

static void describe(const SpoorFindingRecord *record, GPtrArray *lines)
{
    const SpoorFinding *finding = record->finding;
    g_autoptr(GString) line = g_string_new(NULL);
    begin_fact(line, "Signature");
    spoor_line_add(line, SPOOR_STYLE_PLAIN, "%s, in %s %s", finding->signature, record->package,
                   record->page != NULL ? record->page : spoor_activity_short(finding->activity));
    spoor_lines_take(lines, line);
    begin_fact(line, "Met");
    spoor_line_add_count(line, SPOOR_STYLE_PLAIN, record->count, "time", NULL);
    if (record->first_build != NULL)
        spoor_line_add(line, SPOOR_STYLE_PLAIN, ", on build %s", record->first_build);
    if (record->last_build != NULL && g_strcmp0(record->first_build, record->last_build) != 0)
        spoor_line_add(line, SPOOR_STYLE_PLAIN, " to %s", record->last_build);
    spoor_line_add(line, SPOOR_STYLE_PLAIN, ", last ");
    spoor_line_add_date(line, SPOOR_STYLE_PLAIN, record->last_seen);
    spoor_lines_take(lines, line);
    add_rate(line, record);
    spoor_lines_take(lines, line);
    spoor_lines_add_text(lines, SPOOR_STYLE_PLAIN, finding->details);
    if (*finding->log != '\0') {
        spoor_lines_add_text(lines, SPOOR_STYLE_STRONG, "\nThe log around it");
        spoor_lines_add_text(lines, SPOOR_STYLE_FAINT, finding->log);
    }
}

static void show_selected(SpoorUi *ui)
{
    const SpoorFindingRecord *record = selected(ui);
    SpoorPane *details = spoor_pane_of(ui, &details_pane);
    GPtrArray *lines = spoor_pane_rewrite(details);
    if (record == NULL) {
        spoor_track_show_path(ui, NULL);
        return;
    }
    describe(record, lines);
    g_autofree char *target =
        g_strdup_printf("%s:%" G_GINT64_FORMAT, spoor_finding_noun(record->finding), record->id);
    bool is_new = spoor_track(ui)->finding != record->id;
    bool too_long = !record->verified && record->run != 0 && record->steps > MAX_READ_STEPS;
    if (record->steps < 0 || too_long)
        spoor_track_show_run(ui, target, record->run, record->steps < 0 ? 0 : record->number);
    else
        spoor_track_show_path(ui, target);
    spoor_track_show_finding_picture(ui, record->package, record->finding->signature);
    if (is_new) {
        spoor_pane_rewind(details);
        spoor_pane_of(ui, &spoor_steps_pane)->cursor = MAX(spoor_track(ui)->count - 1, 0);
    }
}

static int kind_width(const SpoorPane *pane)
{
    int width = MIN_KIND_WIDTH;
    for (guint i = 0; i < pane->items->len; i++)
        width = MAX(width, spoor_line_width(((SpoorFindingRecord *)pane->items->pdata[i])->finding->kind));
    return width;
}

static void write_heading(const SpoorPane *pane, GString *line)
{
    spoor_line_add(line, SPOOR_STYLE_PLAIN, "  Id  %-*s  Count  Steps   Rate   Title", kind_width(pane),
                   "Kind");
}

static void write_row(const SpoorPane *pane, const void *item, GString *line)
{
    const SpoorFindingRecord *record = item;
    g_autofree char *steps = record->steps >= 0 ? g_strdup_printf("%d", record->steps) : g_strdup("-");
    g_autofree char *rate =
        record->attempts > 0 ? g_strdup_printf("%d/%d", record->matched, record->attempts) : g_strdup("-");
    SpoorStyle alarm = record->finding->fatal ? SPOOR_STYLE_BAD : SPOOR_STYLE_WARNING;
    spoor_line_add(line, SPOOR_STYLE_STRONG, "%4" G_GINT64_FORMAT "  ", record->id);
    spoor_line_add_cell(line, record->known ? SPOOR_STYLE_FAINT : alarm, kind_width(pane),
                        record->finding->kind);
    spoor_line_add(line, SPOOR_STYLE_PLAIN, "%5d  %5s", record->count, steps);
    spoor_line_add(line, SPOOR_STYLE_GOOD, "%s", record->verified ? "✓" : " ");
    spoor_line_add(line, SPOOR_STYLE_PLAIN, "  %-5s  ", rate);
    spoor_line_add(line, record->known ? SPOOR_STYLE_FAINT : SPOOR_STYLE_PLAIN, "%s%s",
                   record->known ? "(known) " : "", record->finding->title);
}

static const SpoorPaneOps list_pane = {
    .title = "Crashes and other findings",
    .empty = "No crash or other finding has been met.",
    .item = write_row,
    .heading = write_heading,
    .moved = show_selected,
};

static void load(SpoorUi *ui)
{
    g_autoptr(GError) error = NULL;
    spoor_pane_set_items(ui, &list_pane,
                         spoor_library_findings(spoor_ui_library(ui), spoor_live_package(ui), 0, &error));
    spoor_notify_error(ui, error);
    show_selected(ui);
}

/* A job, whose words are the finding's target and "known" or "new". */
static bool mark(SpoorLibrary *library, const char *const *words, GString *out, GError **error)
{
    gint64 id = 0;
    spoor_target_finding_id(words[0], &id);
    bool known = g_str_equal(words[1], "known");
    if (!spoor_library_mark_known(library, id, known, error))
        return false;
    g_string_printf(out, "Finding %" G_GINT64_FORMAT " is %s known.", id, known ? "marked as" : "no longer");
    return true;
}

static void toggle_known(SpoorUi *ui)
{
    spoor_job_run(
        ui, mark,
        (const char *const[]){spoor_track(ui)->target, selected(ui)->known ? "new" : "known", NULL});
}

static void arrange(SpoorUi *ui, SpoorArea area)
{
    int list_height = CLAMP((int)spoor_pane_of(ui, &list_pane)->items->len + 3, 4,
                            MAX(spoor_area_of_terminal().height / 3 - 1, 4));
    SpoorArea lower = spoor_area_cut_bottom(&area, area.height - list_height + 1);
    spoor_pane_place(ui, &list_pane, area);
    if (lower.width >= WIDTH_FOR_COLUMNS) {
        spoor_pane_place(ui, &spoor_recorded_pane,
                         spoor_area_cut_right(&lower, spoor_wireframe_width(lower) * 3 / 4));
        spoor_pane_place(ui, &spoor_steps_pane, spoor_area_cut_right(&lower, lower.width * 9 / 20));
    } else {
        bool walks = spoor_view_has_focus(ui, &spoor_steps_pane);
        if (walks || spoor_track(ui)->picture != NULL)
            spoor_pane_place(ui, &spoor_recorded_pane,
                             spoor_area_cut_right(&lower, spoor_wireframe_width(lower)));
        spoor_pane_place(ui, &spoor_steps_pane,
                         spoor_area_cut_bottom(&lower, lower.height * (walks ? 7 : 4) / 10));
    }
    spoor_pane_place(ui, &details_pane, lower);
}

static void guide(SpoorUi *ui, GString *line)
{
    const SpoorFindingRecord *record = selected(ui);
    if (spoor_live_is_running(ui) && spoor_live_snapshot(ui)->status != NULL)
        spoor_line_add(line, SPOOR_STYLE_WARNING, "%s", spoor_live_snapshot(ui)->status);
    else if (record != NULL && spoor_finding_is_bug(record->finding))
        spoor_keymap_add_hint(
            ui, line, SPOOR_STYLE_FAINT,
            "{replay} takes the phone to its page. {report} shrinks the steps and writes the ticket.");
    else if (record != NULL && record->verified)
        spoor_keymap_add_hint(ui, line, SPOOR_STYLE_FAINT,
                              "These steps have reproduced it. {report} writes the bug ticket.");
    else if (record != NULL && record->steps >= 0)
        spoor_keymap_add_hint(ui, line, SPOOR_STYLE_FAINT,
                              "These steps led to it. {shrink} looks for the fewest that reproduce it.");
}

/* clang-format off */
static const SpoorKeyRow keys[] = {
    {IN(&list_pane), &spoor_open_action},
    {IN(&list_pane), &spoor_cut_action},
    {NULL, &spoor_replay_action},
    {NULL, &spoor_export_action},
    {NULL, &spoor_replay_paused_action},
    {NULL, &spoor_shrink_action},
    {NULL, &spoor_report_action},
    {NULL, &spoor_measure_action},
    {NULL, &spoor_picture_action},
    {NULL, ACTION("known", "K", "known", "Mark it as known, or as new again",
     spoor_needs_target, DO(toggle_known))},
    {0},
};
/* clang-format on */

const SpoorView spoor_findings_view = {
    .name = "Findings",
    .opener = {.name = "view-crashes",
               .keys = "3",
               .summary = "Open the Findings view",
               .obstacle = spoor_needs_library,
               ON(spoor_view_open, "Findings")},
    .panes = IN(&list_pane, &details_pane, &spoor_steps_pane, &spoor_recorded_pane),
    .keys = {{.heading = "Findings", .rows = keys}},
    .arrange = arrange,
    .guide = guide,
    .load = load,
};
