#include "tui/dialogs/menu.h"

#include <string.h>

#include "tui/term/line.h"

enum {
    MIN_WIDTH = 64,
    MAX_WIDTH = 100,
    DETAIL_ROWS = 2,
    /* A menu this short is not worth narrowing, so its letters are keys. */
    SHORT_MENU = 4,
};

typedef struct {
    char *value, *line, *detail;
} Item;

struct SpoorMenu {
    const SpoorUiRequest *request;
    GPtrArray *items;
    GString *filter;
    SpoorPane pane; /* borrows the items that match */
    int width;
    bool has_details;
};

static void item_free(void *data)
{
    Item *item = data;
    g_free(item->value);
    g_free(item->line);
    g_free(item->detail);
    g_free(item);
}

static void menu_free(void *state)
{
    SpoorMenu *menu = state;
    g_ptr_array_unref(menu->items);
    g_string_free(menu->filter, TRUE);
    spoor_pane_clear(&menu->pane);
    g_free(menu);
}

static void write_item(G_GNUC_UNUSED const SpoorPane *pane, const void *item, GString *line)
{
    g_string_append(line, ((const Item *)item)->line);
}

/* The cursor goes to the first item that starts with the filter. */
static void apply_filter(SpoorMenu *menu)
{
    g_autofree char *wanted = g_utf8_casefold(menu->filter->str, -1);
    g_ptr_array_set_size(menu->pane.items, 0);
    int best = -1;
    for (guint i = 0; i < menu->items->len; i++) {
        Item *item = menu->items->pdata[i];
        /* The value too, since the line may hold it cut short. */
        g_autofree char *both = g_strconcat(item->line, " ", item->value, NULL);
        g_autofree char *folded = spoor_line_fold(both);
        if (best < 0 && g_str_has_prefix(folded, wanted))
            best = (int)menu->pane.items->len;
        if (strstr(folded, wanted) != NULL)
            g_ptr_array_add(menu->pane.items, item);
    }
    menu->pane.cursor = MAX(best, 0);
}

static void draw_detail(const Item *item, SpoorArea area)
{
    g_autoptr(GPtrArray) lines = g_ptr_array_new();
    if (item != NULL && item->detail != NULL)
        g_ptr_array_add(lines, item->detail);
    g_autoptr(GPtrArray) rows = spoor_lines_wrap(lines, area.width);
    spoor_area_draw_lines(area, rows);
}

static void draw(SpoorUi *ui, void *state)
{
    SpoorMenu *menu = state;
    g_autoptr(GPtrArray) intro = spoor_dialog_intro(menu->request, spoor_dialog_width(menu->width));
    int below = menu->has_details ? DETAIL_ROWS + 1 : 0;
    int count = (int)menu->items->len;
    g_autofree char *title =
        g_strconcat(menu->request->title, menu->filter->len > 0 ? ": " : "", menu->filter->str, NULL);
    const char *keys = count > SHORT_MENU
                           ? "[Up] [Down] move  [Enter] choose  [Esc] cancel  Type to narrow the list"
                           : "[Up] [Down] move  [Enter] choose  [Esc] cancel";
    SpoorArea area = spoor_dialog_draw_box(ui, title, menu->width, (int)intro->len + count + below, keys);

    int above = MIN((int)intro->len, area.height - below - MIN(count, SHORT_MENU));
    spoor_area_draw_lines((SpoorArea){area.x, area.y, area.width, above}, intro);
    menu->pane.area =
        (SpoorArea){area.x - 2, area.y + above - 1, area.width + 4, area.height - above - below + 2};
    spoor_pane_draw_rows(ui, &menu->pane, spoor_area_inside(menu->pane.area), true);
    spoor_pane_draw_position(ui, &menu->pane, area.y - 1, area.width - spoor_line_width(title));
    if (menu->has_details)
        draw_detail(spoor_pane_item(&menu->pane),
                    (SpoorArea){area.x, area.y + area.height - DETAIL_ROWS, area.width, DETAIL_ROWS});
}

static int distance_of(const SpoorMenu *menu, const SpoorUiGesture *gesture)
{
    int page = MAX(menu->pane.area.height - 3, 1), all = (int)menu->items->len;
    int letter = all <= SHORT_MENU;
    const struct {
        const char *key;
        int distance;
    } moves[] = {{"Down", 1},    {"Ctrl-n", 1},     {"Tab", 1},     {"Up", -1},
                 {"Ctrl-p", -1}, {"Shift-Tab", -1}, {"PgDn", page}, {"PgUp", -page},
                 {"End", all},   {"Home", -all},    {"j", letter},  {"k", -letter}};
    for (gsize i = 0; i < G_N_ELEMENTS(moves); i++) {
        if (spoor_gesture_is(gesture, moves[i].key))
            return moves[i].distance;
    }
    return gesture->rows;
}

static void handle(SpoorUi *ui, void *state, const SpoorUiGesture *gesture)
{
    SpoorMenu *menu = state;
    GString *filter = menu->filter;
    bool is_short = menu->items->len <= SHORT_MENU;
    bool clicked =
        gesture->kind == SPOOR_GESTURE_CLICK && spoor_pane_click(ui, &menu->pane, gesture->x, gesture->y);
    const Item *item = spoor_pane_item(&menu->pane);
    if (spoor_gesture_cancels(gesture) || (is_short && g_ascii_strcasecmp(gesture->name, "q") == 0)) {
        spoor_dialog_cancel(ui);
    } else if ((clicked || spoor_gesture_is(gesture, "Enter")) && item != NULL) {
        spoor_dialog_reply(ui, item->value);
    } else if (distance_of(menu, gesture) != 0) {
        spoor_pane_move(ui, &menu->pane, distance_of(menu, gesture));
    } else if (gesture->is_text && !is_short) {
        g_string_append(filter, gesture->bytes);
        apply_filter(menu);
    } else if (spoor_gesture_is(gesture, "Backspace") && filter->len > 0) {
        g_string_truncate(filter, g_utf8_prev_char(filter->str + filter->len) - filter->str);
        apply_filter(menu);
    }
}

SpoorMenu *spoor_menu_open(SpoorUi *ui, const SpoorUiRequest *request)
{
    static const SpoorDialogOps ops = {.draw = draw, .handle = handle, .free = menu_free};
    static const SpoorPaneOps pane_ops = {.empty = "Nothing matches.", .item = write_item};
    SpoorMenu *menu = g_new0(SpoorMenu, 1);
    menu->items = g_ptr_array_new_with_free_func(item_free);
    menu->filter = g_string_new(NULL);
    menu->width = MIN_WIDTH;
    spoor_pane_init(&menu->pane, &pane_ops);
    menu->request = spoor_dialog_open(ui, &ops, request, menu, &menu->pane);
    return menu;
}

void spoor_menu_add(SpoorMenu *menu, const char *value, GString *line, const char *detail)
{
    Item *item = g_new(Item, 1);
    *item = (Item){g_strdup(value), g_strdup(line->str), g_strdup(detail)};
    g_string_truncate(line, 0);
    g_ptr_array_add(menu->items, item);
    g_ptr_array_add(menu->pane.items, item);
    menu->width = CLAMP(spoor_line_width(item->line), menu->width, MAX_WIDTH);
    menu->has_details = menu->has_details || detail != NULL;
}

void spoor_menu_add_text(SpoorMenu *menu, const char *value, const char *text)
{
    g_autoptr(GString) line = g_string_new(NULL);
    spoor_line_add(line, SPOOR_STYLE_PLAIN, "%s", text);
    spoor_menu_add(menu, value, line, NULL);
}

void spoor_menu_prefer_last(SpoorMenu *menu)
{
    menu->pane.cursor = (int)menu->items->len - 1;
}
