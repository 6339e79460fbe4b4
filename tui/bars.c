#include "tui/bars.h"

#include "tui/header.h"
#include "tui/shell/keymap.h"
#include "tui/shell/live.h"
#include "tui/shell/notices.h"

typedef struct {
    SpoorArea area;
    const SpoorUiAction *action;
} Button;

void spoor_bars_init(SpoorUi *ui)
{
    ui->buttons = g_array_new(FALSE, FALSE, sizeof(Button));
}

static int draw_button(SpoorUi *ui, int x, int y, const char *line, const SpoorUiAction *action)
{
    Button button = {{x, y, spoor_line_draw(x, y, spoor_area_of_terminal().width - x, line), 1}, action};
    g_array_append_val(ui->buttons, button);
    return button.area.width;
}

bool spoor_bars_click(SpoorUi *ui, int x, int y)
{
    for (guint i = 0; i < ui->buttons->len; i++) {
        const Button *button = &g_array_index(ui->buttons, Button, i);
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
    const SpoorUiAction *help = spoor_ui_action_find("help"), *action = NULL;
    g_autofree char *last = key_and_label(ui, help, "help");
    int x = 1, end = width - spoor_line_width(last) - 2;
    for (guint i = 0; (action = spoor_ui_action_at(i)) != NULL; i++) {
        if (action->label == NULL || !(action->scope & SPOOR_IN(ui->focus[ui->view])))
            continue;
        bool available = spoor_ui_action_obstacle(ui, action) == NULL;
        const char *label = action->relabel != NULL ? action->relabel(ui) : action->label;
        g_autofree char *line = key_and_label(ui, action, label);
        if ((!available && ui->inspected != NULL) || x + spoor_line_width(line) > end)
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
    const SpoorUiView *view = spoor_ui_view(ui->view);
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
    if (!spoor_live_add_wait(ui, line))
        view->guide(ui, line);
    spoor_lines_take(lines, line);
    return lines;
}

SpoorArea spoor_bars_draw(SpoorUi *ui)
{
    SpoorArea whole = spoor_area_of_terminal();
    g_array_set_size(ui->buttons, 0);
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
    for (SpoorViewId id = 0; ui->inspected == NULL && id < SPOOR_VIEW_COUNT; id++) {
        const SpoorUiAction *action = spoor_ui_action_find(spoor_ui_view(id)->action);
        g_autofree char *tab = key_and_label(ui, action, spoor_ui_view(id)->name);
        g_autofree char *padded = g_strdup_printf(" %s ", tab);
        int used = draw_button(ui, x, y, padded, action);
        if (id == ui->view)
            spoor_theme_paint(x, y, used, SPOOR_STYLE_CURSOR);
        x += used;
    }
}
