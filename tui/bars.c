#include "tui/bars.h"

#include "tui/header.h"
#include "tui/shell/jobs.h"
#include "tui/shell/live.h"
#include "tui/shell/notices.h"
#include "tui/shell/run.h"
#include "tui/shell/view.h"

typedef struct {
    SpoorArea area;
    const SpoorUiAction *action;
} Button;

/* What the last frame drew that can be clicked. */
typedef struct {
    GArray *buttons;
} Bars;

static void init(void *state)
{
    ((Bars *)state)->buttons = g_array_new(FALSE, FALSE, sizeof(Button));
}

static void clear(void *state)
{
    g_array_unref(((Bars *)state)->buttons);
}

static Bars *bars_of(SpoorUi *ui)
{
    static const SpoorUiStateOps ops = {.size = sizeof(Bars), .init = init, .clear = clear};
    return spoor_ui_state(ui, &ops);
}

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
    int top = spoor_header_draw(ui);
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
