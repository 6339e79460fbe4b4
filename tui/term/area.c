#include "tui/term/area.h"

#include <curses.h>
#include <string.h>

#include "tui/term/line.h"

enum {
    UP = 1,
    DOWN = 2,
    LEFT = 4,
    RIGHT = 8
};

/* For each cell of the terminal, the directions in which a border leaves it. */
static GByteArray *arms;

SpoorArea spoor_area_of_terminal(void)
{
    return (SpoorArea){0, 0, COLS, LINES};
}

bool spoor_area_contains(SpoorArea area, int x, int y)
{
    return x >= area.x && x < area.x + area.width && y >= area.y && y < area.y + area.height;
}

SpoorArea spoor_area_inside(SpoorArea area)
{
    return (SpoorArea){area.x + 1, area.y + 1, MAX(area.width - 2, 0), MAX(area.height - 2, 0)};
}

SpoorArea spoor_area_cut_right(SpoorArea *area, int width)
{
    width = MAX(MIN(width, area->width - 1), 2);
    area->width -= width - 1;
    return (SpoorArea){area->x + area->width - 1, area->y, width, area->height};
}

SpoorArea spoor_area_cut_bottom(SpoorArea *area, int height)
{
    height = MAX(MIN(height, area->height - 1), 2);
    area->height -= height - 1;
    return (SpoorArea){area->x, area->y + area->height - 1, area->width, height};
}

void spoor_area_clear(SpoorArea area)
{
    for (int row = 0; row < area.height; row++)
        spoor_line_draw_bar(area.x, area.y + row, area.width, "", SPOOR_STYLE_PLAIN);
}

void spoor_area_draw_lines(SpoorArea area, const GPtrArray *lines)
{
    for (int row = 0; row < MIN(area.height, (int)lines->len); row++)
        spoor_line_draw(area.x, area.y + row, area.width, lines->pdata[row]);
}

void spoor_area_forget_borders(void)
{
    if (arms == NULL)
        arms = g_byte_array_new();
    g_byte_array_set_size(arms, COLS * LINES);
    memset(arms->data, 0, arms->len);
}

static void join(int x, int y, int directions)
{
    static const wchar_t pieces[] = L" │││─┘┐┤─└┌├─┴┬┼";
    if (!spoor_area_contains(spoor_area_of_terminal(), x, y))
        return;
    guint8 *cell = &arms->data[y * COLS + x];
    *cell |= directions;
    wchar_t glyph = (wchar_t)spoor_theme_glyph(pieces[*cell]);
    mvaddnwstr(y, x, &glyph, 1);
}

void spoor_area_draw_border(SpoorArea area, SpoorStyle style)
{
    int right = area.x + area.width - 1, bottom = area.y + area.height - 1;
    spoor_theme_use(style);
    for (int x = area.x; x <= right; x++) {
        int directions = (x > area.x ? LEFT : 0) | (x < right ? RIGHT : 0);
        join(x, area.y, directions);
        join(x, bottom, directions);
    }
    for (int y = area.y; y <= bottom; y++) {
        int directions = (y > area.y ? UP : 0) | (y < bottom ? DOWN : 0);
        join(area.x, y, directions);
        join(right, y, directions);
    }
}
