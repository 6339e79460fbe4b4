#include "tui/term/picture.h"

#include <chafa.h>
#include <curses.h>

enum {
    BASIC_COLOURS = 8,
    FIRST_FIXED_COLOUR = 16, /* of 256; a terminal's theme changes those below */
    FIXED_COLOURS = 240,
};

/* The last one drawn. */
static struct {
    SpoorPicture *picture;
    ChafaCanvas *canvas;
    int width, height;
} drawn;

/* Two colours share a pair in either order, which lets all fit after the theme's. */
static int pair_of(int low, int high)
{
    return SPOOR_STYLE_COUNT + high * (high + 1) / 2 + low;
}

static ChafaCanvasMode colour_mode(void)
{
    if (!spoor_theme_has_colour() || COLORS < BASIC_COLOURS || COLOR_PAIRS < pair_of(0, BASIC_COLOURS))
        return CHAFA_CANVAS_MODE_FGBG;
    return COLORS == 256 && COLOR_PAIRS >= pair_of(0, FIXED_COLOURS) ? CHAFA_CANVAS_MODE_INDEXED_240
                                                                     : CHAFA_CANVAS_MODE_INDEXED_8;
}

/* A cell is twice as high as it is wide. */
SpoorArea spoor_picture_fit(SpoorArea area, const SpoorPicture *picture)
{
    int width = CLAMP(area.height * 2 * picture->width / picture->height, 1, area.width);
    int height = CLAMP((width * picture->height + picture->width) / (2 * picture->width), 1, area.height);
    return (SpoorArea){area.x + (area.width - width) / 2, area.y, width, height};
}

static ChafaCanvas *convert(const SpoorPicture *picture, SpoorArea cells)
{
    ChafaSymbolMap *symbols = chafa_symbol_map_new();
    chafa_symbol_map_add_by_tags(symbols, spoor_theme_is_ascii()
                                              ? CHAFA_SYMBOL_TAG_ASCII
                                              : CHAFA_SYMBOL_TAG_SPACE | CHAFA_SYMBOL_TAG_BLOCK);
    /* Few fonts have these. */
    chafa_symbol_map_remove_by_range(symbols, 0x25a0, 0x1ffff);
    ChafaCanvasConfig *config = chafa_canvas_config_new();
    chafa_canvas_config_set_geometry(config, cells.width, cells.height);
    chafa_canvas_config_set_canvas_mode(config, colour_mode());
    chafa_canvas_config_set_symbol_map(config, symbols);
    ChafaCanvas *canvas = chafa_canvas_new(config);
    chafa_canvas_draw_all_pixels(canvas, CHAFA_PIXEL_RGB8, picture->pixels, picture->width, picture->height,
                                 picture->width * 3);
    chafa_canvas_config_unref(config);
    chafa_symbol_map_unref(symbols);
    return canvas;
}

static void use_colours(int x, int y, ChafaCanvasMode mode)
{
    int ink = 0, paper = 0, first = mode == CHAFA_CANVAS_MODE_INDEXED_240 ? FIRST_FIXED_COLOUR : 0;
    chafa_canvas_get_raw_colors_at(drawn.canvas, x, y, &ink, &paper);
    /* A blank cell may have no ink. */
    int low = MAX(MIN(ink, paper), first), high = MAX(MAX(ink, paper), first);
    short pair = (short)pair_of(low - first, high - first);
    init_pair(pair, (short)low, (short)high);
    attr_set(ink > paper ? A_REVERSE : A_NORMAL, pair, NULL);
}

void spoor_picture_draw(SpoorArea area, SpoorPicture *picture)
{
    if (area.width < 1 || area.height < 1)
        return;
    SpoorArea cells = spoor_picture_fit(area, picture);
    if (picture != drawn.picture || cells.width != drawn.width || cells.height != drawn.height) {
        G_GNUC_UNUSED g_autoptr(SpoorPicture) old = drawn.picture;
        g_clear_pointer(&drawn.canvas, chafa_canvas_unref);
        drawn.picture = spoor_picture_ref(picture);
        drawn.canvas = convert(picture, cells);
        drawn.width = cells.width;
        drawn.height = cells.height;
    }
    ChafaCanvasMode mode = colour_mode();
    spoor_theme_use(SPOOR_STYLE_PLAIN);
    for (int y = 0; y < cells.height; y++) {
        for (int x = 0; x < cells.width; x++) {
            wchar_t glyph = (wchar_t)chafa_canvas_get_char_at(drawn.canvas, x, y);
            if (mode != CHAFA_CANVAS_MODE_FGBG)
                use_colours(x, y, mode);
            mvaddnwstr(cells.y + y, cells.x + x, &glyph, 1);
        }
    }
    spoor_theme_use(SPOOR_STYLE_PLAIN);
}
