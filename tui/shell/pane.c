#include "tui/shell/pane.h"

#include <string.h>

#include "tui/shell/keymap.h"

void spoor_pane_init(SpoorPane *pane, const SpoorPaneOps *ops)
{
    *pane = (SpoorPane){.ops = ops, .items = g_ptr_array_new(), .lines = spoor_lines_new()};
    spoor_pane_rewind(pane);
}

void spoor_pane_clear(SpoorPane *pane)
{
    g_clear_pointer(&pane->items, g_ptr_array_unref);
    g_clear_pointer(&pane->lines, g_ptr_array_unref);
    g_clear_pointer(&pane->wrapped, g_ptr_array_unref);
}

/* To the UI, a view's pane is one more private state, which its operations name. */
SpoorPane *spoor_pane_of(SpoorUi *ui, const SpoorPaneOps *ops)
{
    SpoorPane *pane = spoor_ui_state(ui, ops, sizeof(SpoorPane), NULL, (GDestroyNotify)spoor_pane_clear);
    if (pane->ops == NULL)
        spoor_pane_init(pane, ops);
    return pane;
}

void spoor_pane_place(SpoorUi *ui, const SpoorPaneOps *ops, SpoorArea area)
{
    spoor_pane_of(ui, ops)->area = area;
    spoor_pane_of(ui, ops)->placed = true;
}

GPtrArray *spoor_pane_rewrite(SpoorPane *pane)
{
    g_clear_pointer(&pane->wrapped, g_ptr_array_unref);
    g_ptr_array_set_size(pane->lines, 0);
    return pane->lines;
}

void spoor_pane_rewind(SpoorPane *pane)
{
    pane->cursor = pane->ops->is_text ? -1 : 0;
    pane->top = pane->shift = 0;
    pane->anchor = -1;
    pane->following = pane->ops->follows;
}

static const GPtrArray *stored_rows(SpoorPane *pane)
{
    if (!pane->ops->is_text)
        return pane->lines;
    int width = pane->area.width - 4;
    if (pane->wrapped == NULL || pane->wrapped_width != width) {
        g_clear_pointer(&pane->wrapped, g_ptr_array_unref);
        pane->wrapped = spoor_lines_wrap(pane->lines, width);
        pane->wrapped_width = width;
    }
    return pane->wrapped;
}

int spoor_pane_count(SpoorUi *ui, SpoorPane *pane)
{
    if (pane->ops->item != NULL)
        return (int)pane->items->len;
    return pane->ops->count != NULL ? pane->ops->count(ui) : (int)stored_rows(pane)->len;
}

static void get_row(SpoorUi *ui, SpoorPane *pane, int index, GString *line)
{
    g_string_truncate(line, 0);
    if (pane->ops->item != NULL)
        pane->ops->item(pane, pane->items->pdata[index], line);
    else if (pane->ops->row != NULL)
        pane->ops->row(ui, index, line);
    else
        g_string_append(line, stored_rows(pane)->pdata[index]);
}

GPtrArray *spoor_pane_set_items(SpoorUi *ui, const SpoorPaneOps *ops, GPtrArray *items)
{
    SpoorPane *pane = spoor_pane_of(ui, ops);
    g_ptr_array_unref(pane->items);
    pane->items = items != NULL ? items : g_ptr_array_new();
    return pane->items;
}

void *spoor_pane_item(const SpoorPane *pane)
{
    int count = (int)pane->items->len;
    return count > 0 ? pane->items->pdata[CLAMP(pane->cursor, 0, count - 1)] : NULL;
}

int spoor_pane_cell(const SpoorPane *pane, int width)
{
    return pane->searching ? 0 : width + pane->shift;
}

void spoor_pane_range(const SpoorPane *pane, int *first, int *last)
{
    int other = pane->anchor >= 0 ? pane->anchor : pane->cursor;
    *first = MIN(pane->cursor, other);
    *last = MAX(pane->cursor, other);
}

void spoor_pane_go_to(SpoorUi *ui, SpoorPane *pane, int row)
{
    int last = spoor_pane_count(ui, pane) - 1;
    pane->cursor = MAX(MIN(row, last), 0);
    pane->following = pane->ops->follows && pane->cursor >= last && pane->anchor < 0;
    if (pane->ops->moved != NULL)
        pane->ops->moved(ui);
}

void spoor_pane_move(SpoorUi *ui, SpoorPane *pane, int distance)
{
    if (pane->ops->move != NULL) {
        pane->ops->move(ui, distance);
    } else if (pane->ops->is_text) {
        int last_top = spoor_pane_count(ui, pane) - (pane->area.height - 2);
        pane->top = MAX(MIN(pane->top + distance, last_top), 0);
        pane->cursor = -1;
    } else {
        int from = pane->following ? spoor_pane_count(ui, pane) - 1 : pane->cursor;
        spoor_pane_go_to(ui, pane, from + distance);
    }
}

void spoor_pane_toggle_range(SpoorUi *ui, SpoorPane *pane)
{
    pane->anchor = pane->anchor < 0 ? pane->cursor : -1;
    spoor_pane_go_to(ui, pane, pane->cursor);
}

static bool shows_heading(const SpoorPane *pane)
{
    return pane->ops->heading != NULL && pane->area.height >= 4;
}

bool spoor_pane_click(SpoorUi *ui, SpoorPane *pane, int x, int y)
{
    SpoorArea inside = spoor_area_inside(pane->area);
    if (!spoor_area_contains(inside, x, y) || pane->ops->is_text)
        return false;
    if (pane->ops->click != NULL) {
        pane->ops->click(ui, x, y);
        return true;
    }
    int offset = y - inside.y - shows_heading(pane);
    if (offset < 0 || pane->top + offset >= spoor_pane_count(ui, pane))
        return false;
    spoor_pane_go_to(ui, pane, pane->top + offset);
    return true;
}

static bool row_holds(SpoorUi *ui, SpoorPane *pane, int index, const char *wanted)
{
    g_autoptr(GString) line = g_string_new(NULL);
    pane->searching = true;
    if (pane->ops->searched != NULL)
        pane->ops->searched(ui, index, line);
    else
        get_row(ui, pane, index, line);
    pane->searching = false;
    g_autofree char *folded = spoor_line_fold(line->str);
    return strstr(folded, wanted) != NULL;
}

bool spoor_pane_find(SpoorUi *ui, SpoorPane *pane, const char *text, int start, int direction, int most)
{
    int count = spoor_pane_count(ui, pane);
    g_autofree char *wanted = g_utf8_casefold(text, -1);
    for (int tried = 0; tried < MIN(count, most); tried++) {
        int index = ((start + tried * direction) % count + count) % count;
        if (row_holds(ui, pane, index, wanted)) {
            spoor_pane_go_to(ui, pane, index);
            return true;
        }
    }
    return false;
}

static void scroll_to_cursor(SpoorPane *pane, int count, int height)
{
    if (pane->following || pane->cursor >= count)
        pane->cursor = pane->ops->is_text ? -1 : MAX(count - 1, 0);
    pane->anchor = MIN(pane->anchor, count - 1);
    if (pane->cursor >= 0) {
        int margin = MIN(height / 4, 2);
        pane->top = MAX(MIN(pane->top, pane->cursor - margin), pane->cursor + margin - height + 1);
    }
    pane->top = MAX(MIN(pane->top, count - height), 0);
}

/* The style that covers the whole row, or 0. */
static SpoorStyle highlight(const SpoorPane *pane, int index, bool focused)
{
    int first = 0, last = 0;
    spoor_pane_range(pane, &first, &last);
    if (index == pane->cursor && focused)
        return SPOOR_STYLE_CURSOR;
    if (pane->anchor >= 0 && index >= first && index <= last)
        return SPOOR_STYLE_RANGE;
    bool keeps_cursor = !pane->following && !pane->ops->is_aside;
    return index == pane->cursor && keeps_cursor ? SPOOR_STYLE_CURSOR_AWAY : 0;
}

static void draw_row(const SpoorPane *pane, SpoorArea inside, int y, const char *line, SpoorStyle bar)
{
    g_autofree char *shifted = spoor_line_skip(line, pane->shift);
    if (bar != 0) {
        spoor_line_draw_bar(inside.x, y, 1, "", bar);
        spoor_line_draw_bar(inside.x + 1, y, inside.width - 1, shifted, bar);
    } else {
        spoor_line_draw(inside.x + 1, y, inside.width - 1, shifted);
    }
}

static void draw_empty(SpoorUi *ui, const char *text, SpoorArea inside)
{
    g_autoptr(GString) line = g_string_new(NULL);
    g_autoptr(GPtrArray) lines = spoor_lines_new();
    spoor_keymap_add_hint(ui, line, SPOOR_STYLE_FAINT, text);
    spoor_lines_take(lines, line);
    g_autoptr(GPtrArray) rows = spoor_lines_wrap(lines, inside.width - 2);
    spoor_area_draw_lines((SpoorArea){inside.x + 1, inside.y, inside.width - 2, inside.height}, rows);
}

void spoor_pane_draw_rows(SpoorUi *ui, SpoorPane *pane, SpoorArea inside, bool focused)
{
    int count = spoor_pane_count(ui, pane);
    if (count == 0 && pane->ops->empty != NULL)
        draw_empty(ui, pane->ops->empty, inside);
    g_autoptr(GString) line = g_string_new(NULL);
    if (count > 0 && shows_heading(pane)) {
        pane->ops->heading(pane, line);
        draw_row(pane, inside, inside.y++, line->str, SPOOR_STYLE_FAINT);
        inside.height--;
    }
    scroll_to_cursor(pane, count, inside.height);
    for (int row = 0; row < MIN(inside.height, count - pane->top); row++) {
        get_row(ui, pane, pane->top + row, line);
        draw_row(pane, inside, inside.y + row, line->str, highlight(pane, pane->top + row, focused));
    }
}

void spoor_pane_draw_position(SpoorUi *ui, SpoorPane *pane, int y, int room)
{
    int count = pane->ops->draw == NULL ? spoor_pane_count(ui, pane) : 0;
    int height = pane->area.height - 2 - shows_heading(pane);
    g_autoptr(GString) place = g_string_new(NULL);
    spoor_line_add(place, SPOOR_STYLE_FAINT, " %d/%d ",
                   pane->cursor >= 0 ? pane->cursor + 1 : pane->top + height, count);
    int width = spoor_line_width(place->str);
    if (count > height && width < room)
        spoor_line_draw(pane->area.x + pane->area.width - 2 - width, y, width, place->str);
}

static void draw_title(SpoorUi *ui, SpoorPane *pane, bool focused)
{
    g_autoptr(GString) title = g_string_new(NULL);
    g_autoptr(GString) caption = g_string_new(NULL);
    if (pane->ops->title != NULL)
        spoor_line_add(title, focused ? SPOOR_STYLE_RANGE : SPOOR_STYLE_STRONG, " %s ", pane->ops->title);
    if (pane->ops->caption != NULL)
        pane->ops->caption(ui, caption);
    if (caption->len > 0)
        g_string_append_printf(title, "%c%s%s ", SPOOR_STYLE_PLAIN, focused ? " " : "", caption->str);
    int room = pane->area.width - 2;
    room -= spoor_line_draw(pane->area.x + 1, pane->area.y, room, title->str);
    spoor_pane_draw_position(ui, pane, pane->area.y, room);
}

void spoor_pane_draw(SpoorUi *ui, SpoorPane *pane, bool focused)
{
    SpoorArea inside = spoor_area_inside(pane->area);
    if (inside.width > 0 && inside.height > 0) {
        if (pane->ops->draw != NULL)
            pane->ops->draw(ui, inside);
        else
            spoor_pane_draw_rows(ui, pane, inside, focused);
    }
    draw_title(ui, pane, focused);
}
