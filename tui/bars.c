#include "tui/bars.h"

#include <string.h>

#include "screen/activity.h"
#include "tui/panes/shown.h"
#include "tui/shell/jobs.h"
#include "tui/shell/live.h"
#include "tui/shell/notices.h"
#include "tui/shell/run.h"
#include "tui/shell/view.h"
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

static void add_agent(SpoorUi *ui, const SpoorSnapshot *snapshot, GString *line)
{
    if (snapshot->agent == NULL && !snapshot->holds_agents)
        return;
    SpoorStyle style = snapshot->holds_agents ? SPOOR_STYLE_WARNING : SPOOR_STYLE_GOOD;
    spoor_line_add(line, style, "%s", snapshot->agent != NULL ? snapshot->agent : "agents");
    spoor_keymap_add_hint(ui, line, style,
                          snapshot->holds_agents ? " paused: {hold-agent} hands back  "
                                                 : " joined: {hold-agent} pauses  ");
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
    char **trail = shown->past_step == 0 ? spoor_live_snapshot(ui)->trail : NULL;
    const char *page = trail != NULL ? trail[0] : NULL;
    const char *activity =
        *screen->activity != '\0' ? spoor_activity_short(screen->activity) : "(no activity)";
    if (page != NULL && strcmp(page, activity) != 0 && spoor_live_snapshot(ui)->declared != 1)
        spoor_line_add(line, SPOOR_STYLE_PLAIN, "%s: ", activity);
    spoor_line_add(line, SPOOR_STYLE_STRONG, "%s", page != NULL ? page : activity);
    if (*screen->package != '\0' && g_strcmp0(screen->package, spoor_live_snapshot(ui)->package) != 0)
        spoor_line_add(line, SPOOR_STYLE_WARNING, " in %s", screen->package);
    for (int i = 1; trail != NULL && trail[0] != NULL && trail[i] != NULL; i++)
        spoor_line_add(line, SPOOR_STYLE_FAINT, " ‹ %s", trail[i]);
}

static void add_progress(SpoorUi *ui, GString *line, bool roomy)
{
    const SpoorSnapshot *snapshot = spoor_live_snapshot(ui);
    spoor_line_add_count(line, SPOOR_STYLE_PLAIN, snapshot->pages, "page", NULL);
    if (roomy) {
        g_string_append_c(line, ' ');
        spoor_chart_add_row(line, spoor_live_run(ui)->discoveries, spoor_live_run(ui)->last_step, SPARK_WIDTH,
                            0, 1);
    }
    /* All of one activity would read as all of the app. */
    if (snapshot->declared > 1)
        spoor_line_add(line, SPOOR_STYLE_PLAIN, "  %d/%d activities", snapshot->activities,
                       snapshot->declared);
    else if (snapshot->activities > 1)
        spoor_line_add(line, SPOOR_STYLE_PLAIN, "  %d activities", snapshot->activities);
    g_string_append(line, "  ");
    spoor_line_add_count(line, snapshot->crashes > 0 ? SPOOR_STYLE_BAD : SPOOR_STYLE_PLAIN, snapshot->crashes,
                         "crash", "crashes");
    if (snapshot->findings > snapshot->crashes)
        spoor_line_add(line, SPOOR_STYLE_WARNING, " +%d", snapshot->findings - snapshot->crashes);
}

/* Returns how many rows it took. */
static int draw_header(SpoorUi *ui)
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
        add_agent(ui, snapshot, left);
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

typedef struct {
    SpoorArea area;
    const SpoorUiAction *action;
} Button;

/* What the last frame drew that can be clicked. */
typedef struct {
    GArray *buttons;
} Bars;

static void init(Bars *bars)
{
    bars->buttons = g_array_new(FALSE, FALSE, sizeof(Button));
}

static void clear(Bars *bars)
{
    g_array_unref(bars->buttons);
}

SPOOR_UI_STATE(Bars, bars_of, init, clear)

static int draw_button(SpoorUi *ui, int x, int y, const char *line, const SpoorUiAction *action)
{
    int width = spoor_line_draw(x, y, spoor_area_of_terminal().width - x, line);
    Button button = {.area = {x, y, width, 1}, .action = action};
    g_array_append_val(bars_of(ui)->buttons, button);
    return width;
}

bool spoor_bars_click(SpoorUi *ui, int x, int y)
{
    for (guint i = 0; i < bars_of(ui)->buttons->len; i++) {
        const Button *button = &g_array_index(bars_of(ui)->buttons, Button, i);
        if (spoor_area_contains(button->area, x, y)) {
            spoor_ui_action_run(ui, button->action);
            return true;
        }
    }
    return false;
}

/* Caller frees. */
static char *key_and_label(SpoorUi *ui, const SpoorUiAction *action, const char *label)
{
    g_autofree char *hint = g_strdup_printf("{%s} %s", action->name, label);
    GString *line = g_string_new(NULL);
    spoor_keymap_add_hint(ui, line, SPOOR_STYLE_PLAIN, hint);
    return g_string_free(line, FALSE);
}

/* The focused pane's main keys, as many as fit before the one for help. */
static void draw_key_bar(SpoorUi *ui, int y, int width)
{
    const SpoorUiAction *help = spoor_keymap_find_action(ui, "help");
    g_autoptr(GPtrArray) actions = spoor_view_actions(ui);
    g_autofree char *last = key_and_label(ui, help, "help");
    int x = 1, end = width - spoor_line_width(last) - 2;
    for (guint i = 0; i < actions->len; i++) {
        const SpoorUiAction *action = actions->pdata[i];
        if (action->label == NULL)
            continue;
        bool available = spoor_ui_action_obstacle(ui, action) == NULL;
        const char *label = action->relabel != NULL ? action->relabel(ui) : action->label;
        g_autofree char *line = key_and_label(ui, action, label);
        bool never_available = !available && spoor_ui_inspected(ui) != NULL;
        if (never_available || x + spoor_line_width(line) > end)
            continue;
        int used = draw_button(ui, x, y, line, action);
        if (!available)
            spoor_theme_paint(x, y, used, SPOOR_STYLE_FAINT);
        x += used + 2;
    }
    draw_button(ui, x, y, last, help);
}

/* The notices or else the view's alert, and then the guide, in a third of the terminal at most. Caller
 * unrefs. */
static GPtrArray *footer_lines(SpoorUi *ui, SpoorArea whole)
{
    const SpoorView *view = spoor_view_current(ui);
    const GPtrArray *notices = spoor_notices_current(ui);
    g_autoptr(GString) line = g_string_new(NULL);
    g_autoptr(GPtrArray) alert = spoor_lines_new();
    if (view->alert != NULL)
        view->alert(ui, line);
    if (line->len > 0)
        spoor_lines_take(alert, line);
    GPtrArray *lines = spoor_lines_wrap(notices->len > 0 ? notices : alert, whole.width - 2);
    int most = whole.height / 3 - 1;
    if ((int)lines->len > most) {
        spoor_line_add(line, SPOOR_STYLE_FAINT, "… and %d more lines: ", (int)lines->len - most + 1);
        spoor_keymap_add_hint(ui, line, SPOOR_STYLE_FAINT, "{messages} shows all");
        g_ptr_array_set_size(lines, most - 1);
        spoor_lines_take(lines, line);
    }
    if (spoor_jobs_current(ui) != NULL)
        spoor_line_add(line, SPOOR_STYLE_WARNING, "%s…  ", spoor_jobs_current(ui));
    if (!spoor_live_add_wait(ui, line))
        view->guide(ui, line);
    spoor_lines_take(lines, line);
    return lines;
}

SpoorArea spoor_bars_draw(SpoorUi *ui)
{
    SpoorArea whole = spoor_area_of_terminal();
    g_array_set_size(bars_of(ui)->buttons, 0);
    int top = draw_header(ui);
    g_autoptr(GPtrArray) footer = footer_lines(ui, whole);
    int bottom = whole.height - 1 - (int)footer->len;
    spoor_area_draw_lines((SpoorArea){1, bottom, whole.width - 1, (int)footer->len}, footer);
    draw_key_bar(ui, whole.height - 1, whole.width);
    return (SpoorArea){0, top, whole.width, bottom - top};
}

void spoor_bars_draw_tabs(SpoorUi *ui, SpoorArea body)
{
    int x = body.x + 1, y = body.y + body.height - 1;
    for (const SpoorView *const *view = spoor_views(ui); *view != NULL; view++) {
        const SpoorUiAction *action = &(*view)->opener;
        g_autofree char *tab = key_and_label(ui, action, (*view)->name);
        g_autofree char *padded = g_strdup_printf(" %s ", tab);
        int used = draw_button(ui, x, y, padded, action);
        if (*view == spoor_view_current(ui))
            spoor_theme_paint(x, y, used, SPOOR_STYLE_CURSOR);
        x += used;
    }
}
