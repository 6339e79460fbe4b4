#include "tui/views/crashes.h"

#include "library/findings.h"
#include "screen/activity.h"
#include "tui/panes/track.h"
#include "tui/panes/wireframe.h"
#include "tui/shell/keymap.h"
#include "tui/shell/live.h"
#include "tui/shell/notices.h"

enum {
    WIDTH_FOR_COLUMNS = 130,
    /* A longer path is not read whole at each move of the cursor: its run is shown in its place. */
    MAX_READ_STEPS = 2000,
};

typedef struct SpoorCrashesView {
    GPtrArray *crashes; /* nullable */
    gint64 described;   /* the crash in the details */
} SpoorCrashesView;

static const SpoorFindingRecord *selected(SpoorUi *ui)
{
    return spoor_pane_item(&ui->panes[SPOOR_PANE_CRASHES], ui->crashes->crashes);
}

static void begin_fact(GString *line, const char *name)
{
    spoor_line_add_cell(line, SPOOR_STYLE_FAINT, 9, name);
    spoor_line_hang(line);
}

static void add_rate(GString *line, const SpoorFindingRecord *crash)
{
    begin_fact(line, "Rate");
    if (crash->attempts > 0)
        spoor_line_add(line, crash->matched == crash->attempts ? SPOOR_STYLE_GOOD : SPOOR_STYLE_WARNING,
                       "%d of %d replays reproduced it", crash->matched, crash->attempts);
    else
        spoor_line_add(line, SPOOR_STYLE_PLAIN, "not measured");
}

static void describe(const SpoorFindingRecord *crash, GPtrArray *lines)
{
    const SpoorFinding *failure = crash->finding;
    g_autoptr(GString) line = g_string_new(NULL);
    begin_fact(line, "Signature");
    spoor_line_add(line, SPOOR_STYLE_PLAIN, "%s, in %s %s", failure->signature, crash->package,
                   spoor_activity_short(failure->activity));
    spoor_lines_take(lines, line);
    begin_fact(line, "Met");
    spoor_line_add_count(line, SPOOR_STYLE_PLAIN, crash->count, "time", NULL);
    if (crash->first_build != NULL)
        spoor_line_add(line, SPOOR_STYLE_PLAIN, ", on build %s", crash->first_build);
    if (crash->last_build != NULL && g_strcmp0(crash->first_build, crash->last_build) != 0)
        spoor_line_add(line, SPOOR_STYLE_PLAIN, " to %s", crash->last_build);
    spoor_line_add(line, SPOOR_STYLE_PLAIN, ", last ");
    spoor_line_add_date(line, SPOOR_STYLE_PLAIN, crash->last_seen);
    spoor_lines_take(lines, line);
    add_rate(line, crash);
    spoor_lines_take(lines, line);
    spoor_lines_add_text(lines, SPOOR_STYLE_PLAIN, failure->details);
    if (*failure->log != '\0') {
        spoor_lines_add_text(lines, SPOOR_STYLE_STRONG, "\nThe log around it");
        spoor_lines_add_text(lines, SPOOR_STYLE_FAINT, failure->log);
    }
}

static void show_selected(SpoorUi *ui)
{
    const SpoorFindingRecord *crash = selected(ui);
    SpoorPane *details = &ui->panes[SPOOR_PANE_STACK];
    GPtrArray *lines = spoor_pane_rewrite(details);
    if (crash == NULL) {
        spoor_track_show_path(ui, SPOOR_PANE_CRASH_STEPS, NULL);
        return;
    }
    describe(crash, lines);
    g_autofree char *target = g_strdup_printf("crash:%" G_GINT64_FORMAT, crash->id);
    bool is_new = ui->crashes->described != crash->id || ui->track->pane != SPOOR_PANE_CRASH_STEPS;
    if (crash->steps < 0 || (!crash->verified && crash->run != 0 && crash->steps > MAX_READ_STEPS))
        spoor_track_show_run(ui, SPOOR_PANE_CRASH_STEPS, target, crash->run,
                             crash->steps < 0 ? 0 : crash->number);
    else
        spoor_track_show_path(ui, SPOOR_PANE_CRASH_STEPS, target);
    if (is_new) {
        spoor_pane_rewind(details);
        ui->panes[SPOOR_PANE_CRASH_STEPS].cursor = MAX(ui->track->count - 1, 0);
    }
    ui->crashes->described = crash->id;
}

static int count_rows(SpoorUi *ui)
{
    return ui->crashes->crashes != NULL ? (int)ui->crashes->crashes->len : 0;
}

static void write_heading(G_GNUC_UNUSED SpoorUi *ui, GString *line)
{
    spoor_line_add(line, SPOOR_STYLE_PLAIN, " Id  Kind    Count  Steps   Rate   Failure");
}

static void write_row(SpoorUi *ui, int index, GString *line)
{
    const SpoorFindingRecord *crash = ui->crashes->crashes->pdata[index];
    const char *title = crash->finding->title;
    g_autofree char *steps = crash->steps >= 0 ? g_strdup_printf("%d", crash->steps) : g_strdup("-");
    g_autofree char *rate =
        crash->attempts > 0 ? g_strdup_printf("%d/%d", crash->matched, crash->attempts) : g_strdup("-");
    spoor_line_add(line, SPOOR_STYLE_STRONG, "%3" G_GINT64_FORMAT "  ", crash->id);
    spoor_line_add_cell(line, crash->known ? SPOOR_STYLE_FAINT : SPOOR_STYLE_BAD, 6, crash->finding->kind);
    spoor_line_add(line, SPOOR_STYLE_PLAIN, "%5d  %5s", crash->count, steps);
    spoor_line_add(line, SPOOR_STYLE_GOOD, "%s", crash->verified ? "✓" : " ");
    spoor_line_add(line, SPOOR_STYLE_PLAIN, "  %-5s  ", rate);
    spoor_line_add(line, crash->known ? SPOOR_STYLE_FAINT : SPOOR_STYLE_PLAIN, "%s%s",
                   crash->known ? "(known) " : "", title);
}

static void init(SpoorUi *ui)
{
    static const SpoorPaneOps list = {
        "Crashes",        "No crash or hang has been met.", .count = count_rows,
        .row = write_row, .heading = write_heading,         .moved = show_selected};
    static const SpoorPaneOps details = {"Details", .is_text = true};
    ui->crashes = g_new0(SpoorCrashesView, 1);
    spoor_pane_init(&ui->panes[SPOOR_PANE_CRASHES], SPOOR_PANE_CRASHES, &list);
    spoor_pane_init(&ui->panes[SPOOR_PANE_STACK], SPOOR_PANE_STACK, &details);
}

static void clear(SpoorUi *ui)
{
    g_clear_pointer(&ui->crashes->crashes, g_ptr_array_unref);
    g_clear_pointer(&ui->crashes, g_free);
}

static void load(SpoorUi *ui)
{
    g_autoptr(GError) error = NULL;
    g_clear_pointer(&ui->crashes->crashes, g_ptr_array_unref);
    ui->crashes->crashes = spoor_library_crashes(ui->library, spoor_live_package(ui), 0, &error);
    spoor_notify_error(ui, error);
    show_selected(ui);
}

void spoor_crashes_view_toggle_known(SpoorUi *ui)
{
    const SpoorFindingRecord *crash = selected(ui);
    g_autoptr(GError) error = NULL;
    if (spoor_library_mark_known(ui->library, crash->id, !crash->known, &error))
        spoor_notify(ui, SPOOR_STYLE_PLAIN, "Crash %" G_GINT64_FORMAT " is %s known.", crash->id,
                     crash->known ? "no longer" : "marked as");
    spoor_notify_error(ui, error);
    ui->stale = true;
}

static void arrange(SpoorUi *ui, SpoorArea area)
{
    int list_height = CLAMP(count_rows(ui) + 3, 4, MAX(spoor_area_of_terminal().height / 3 - 1, 4));
    SpoorArea lower = spoor_area_cut_bottom(&area, area.height - list_height + 1);
    ui->panes[SPOOR_PANE_CRASHES].area = area;
    if (lower.width >= WIDTH_FOR_COLUMNS) {
        ui->panes[SPOOR_PANE_RECORDED].area =
            spoor_area_cut_right(&lower, spoor_wireframe_width(lower) * 3 / 4);
        ui->panes[SPOOR_PANE_CRASH_STEPS].area = spoor_area_cut_right(&lower, lower.width * 9 / 20);
    } else {
        bool walks = ui->focus[SPOOR_VIEW_CRASHES] == SPOOR_PANE_CRASH_STEPS;
        if (walks)
            ui->panes[SPOOR_PANE_RECORDED].area = spoor_area_cut_right(&lower, spoor_wireframe_width(lower));
        ui->panes[SPOOR_PANE_CRASH_STEPS].area =
            spoor_area_cut_bottom(&lower, lower.height * (walks ? 7 : 4) / 10);
    }
    ui->panes[SPOOR_PANE_STACK].area = lower;
}

static void guide(SpoorUi *ui, GString *line)
{
    const SpoorFindingRecord *crash = selected(ui);
    if (spoor_live_is_running(ui) && ui->snapshot->status != NULL)
        spoor_line_add(line, SPOOR_STYLE_WARNING, "%s", ui->snapshot->status);
    else if (crash != NULL && crash->verified)
        spoor_keymap_add_hint(ui, line, SPOOR_STYLE_FAINT,
                              "These steps have reproduced it. {report} writes the bug ticket.");
    else if (crash != NULL && crash->steps >= 0)
        spoor_keymap_add_hint(ui, line, SPOOR_STYLE_FAINT,
                              "These steps led to it. {shrink} looks for the fewest that reproduce it.");
}

const SpoorUiView spoor_crashes_view = {
    "Crashes", "view-crashes", SPOOR_PANE_CRASHES, init, clear, load, arrange, NULL, guide};
