#include "tui/header.h"

#include "screen/activity.h"
#include "tui/panes/shown.h"
#include "tui/shell/live.h"
#include "tui/term/area.h"
#include "tui/term/chart.h"

enum {
    SPARK_WIDTH = 8,
    ROOMY = 100,
};

static const struct {
    const char *name;
    SpoorStyle style;
} modes[] = {
    [SPOOR_MODE_PAUSED] = {"PAUSED", SPOOR_STYLE_WARNING},
    [SPOOR_MODE_EXPLORING] = {"EXPLORING", SPOOR_STYLE_UNVISITED},
    [SPOOR_MODE_GOING] = {"GOING", SPOOR_STYLE_UNVISITED},
    [SPOOR_MODE_REPLAYING] = {"REPLAYING", SPOOR_STYLE_NEW_ACTIVITY},
    [SPOOR_MODE_REPLAY_PAUSED] = {"REPLAY PAUSED", SPOOR_STYLE_WARNING},
    [SPOOR_MODE_SHRINKING] = {"SHRINKING", SPOOR_STYLE_NEW_ACTIVITY},
};

/* The right part is whole, and the left gives way. Empties both. */
static void draw_row(int y, GString *left, GString *right)
{
    int width = spoor_area_of_terminal().width, right_width = spoor_line_width(right->str);
    spoor_line_draw(1, y, width - right_width - 4, left->str);
    spoor_line_draw(MAX(width - right_width - 1, 0), y, right_width, right->str);
    g_string_truncate(left, 0);
    g_string_truncate(right, 0);
}

static void add_identity(const SpoorSnapshot *snapshot, GString *line, bool roomy)
{
    spoor_line_add(line, SPOOR_STYLE_STRONG, "%s", snapshot->package);
    if (roomy && snapshot->build != NULL)
        spoor_line_add(line, SPOOR_STYLE_PLAIN, " %s", snapshot->build);
    spoor_line_add(line, SPOOR_STYLE_FAINT, "  %s", snapshot->serial);
}

static void add_state(const SpoorSnapshot *snapshot, GString *line)
{
    spoor_line_add(line, SPOOR_STYLE_PLAIN, "%s  ", spoor_strategy_name(snapshot->strategy));
    spoor_line_add(line, modes[snapshot->mode].style, "%s  ", modes[snapshot->mode].name);
    spoor_line_add(line, SPOOR_STYLE_BAD, "● ");
    spoor_line_add(line, SPOOR_STYLE_PLAIN, "run %" G_GINT64_FORMAT "  ", snapshot->run);
    spoor_line_add_count(line, SPOOR_STYLE_PLAIN, snapshot->steps, "step", NULL);
}

static void add_place(SpoorUi *ui, GString *line)
{
    const SpoorShown *shown = spoor_shown(ui);
    const SpoorScreen *screen = shown->screen;
    if (shown->past_step > 0)
        spoor_line_add(line, SPOOR_STYLE_WARNING, "After step %d: ", shown->past_step);
    if (screen == NULL)
        return;
    spoor_line_add(line, SPOOR_STYLE_STRONG, "%s",
                   *screen->activity != '\0' ? spoor_activity_short(screen->activity) : "(no activity)");
    if (*screen->package != '\0' && g_strcmp0(screen->package, spoor_live_snapshot(ui)->package) != 0)
        spoor_line_add(line, SPOOR_STYLE_WARNING, " in %s", screen->package);
    char **trail = shown->past_step == 0 ? spoor_live_snapshot(ui)->trail : NULL;
    for (int i = 1; trail != NULL && trail[0] != NULL && trail[i] != NULL; i++)
        spoor_line_add(line, SPOOR_STYLE_FAINT, " ‹ %s", spoor_activity_short(trail[i]));
}

static void add_progress(SpoorUi *ui, GString *line, bool roomy)
{
    const SpoorSnapshot *snapshot = spoor_live_snapshot(ui);
    if (snapshot->declared > 0)
        spoor_line_add(line, SPOOR_STYLE_PLAIN, "%d/%d activities", snapshot->activities, snapshot->declared);
    else
        spoor_line_add_count(line, SPOOR_STYLE_PLAIN, snapshot->activities, "activity", "activities");
    if (roomy) {
        g_string_append_c(line, ' ');
        spoor_chart_add_row(line, spoor_live_run(ui)->discoveries, spoor_live_run(ui)->last_step, SPARK_WIDTH,
                            0, 1);
    }
    g_string_append(line, "  ");
    spoor_line_add_count(line, SPOOR_STYLE_PLAIN, snapshot->screens, "screen", NULL);
    g_string_append(line, "  ");
    spoor_line_add_count(line, snapshot->crashes > 0 ? SPOOR_STYLE_BAD : SPOOR_STYLE_PLAIN, snapshot->crashes,
                         "crash", "crashes");
}

int spoor_header_draw(SpoorUi *ui)
{
    g_autoptr(GString) left = g_string_new(NULL);
    g_autoptr(GString) right = g_string_new(NULL);
    const SpoorSnapshot *snapshot = spoor_live_snapshot(ui);
    bool roomy = spoor_area_of_terminal().width >= ROOMY;
    spoor_line_add(left, SPOOR_STYLE_KEY, "spoor  ");
    if (spoor_ui_inspected(ui) != NULL) {
        spoor_line_add(left, SPOOR_STYLE_STRONG, "%s", spoor_ui_inspected(ui));
        spoor_line_add(right, SPOOR_STYLE_PLAIN, "%s  %d×%d", spoor_shown(ui)->screen->package,
                       spoor_shown(ui)->screen->width, spoor_shown(ui)->screen->height);
    } else if (snapshot == NULL) {
        spoor_line_add(left, SPOOR_STYLE_PLAIN, "%s", spoor_library_filename(spoor_ui_library(ui)));
        spoor_line_add(right, SPOOR_STYLE_WARNING, "%s", spoor_live_is_busy(ui) ? "CONNECTING" : "NO DEVICE");
    } else {
        add_identity(snapshot, left, roomy);
        add_state(snapshot, right);
    }
    draw_row(0, left, right);
    if (snapshot == NULL)
        return 1;
    add_place(ui, left);
    add_progress(ui, right, roomy);
    draw_row(1, left, right);
    return 2;
}
