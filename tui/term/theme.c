#include "tui/term/theme.h"

#include <curses.h>
#include <string.h>
#include <wchar.h>

enum {
    OWN = -1 /* the terminal's own colour */
};

/* The 256-colour values are mid-tones that read on white and on black alike, so the background need not be
 * known. */
static const struct {
    short rich, basic;
    attr_t coloured, colourless;
} looks[SPOOR_STYLE_COUNT] = {
    [SPOOR_STYLE_PLAIN] = {OWN, OWN, A_NORMAL, A_NORMAL},
    [SPOOR_STYLE_FAINT] = {244, OWN, A_NORMAL, A_DIM},
    [SPOOR_STYLE_STRONG] = {OWN, OWN, A_BOLD, A_BOLD},
    [SPOOR_STYLE_ACCENT] = {31, COLOR_CYAN, A_NORMAL, A_NORMAL},
    [SPOOR_STYLE_KEY] = {31, COLOR_CYAN, A_BOLD, A_BOLD},
    [SPOOR_STYLE_GOOD] = {64, COLOR_GREEN, A_NORMAL, A_NORMAL},
    [SPOOR_STYLE_WARNING] = {166, COLOR_MAGENTA, A_NORMAL, A_BOLD},
    [SPOOR_STYLE_BAD] = {196, COLOR_RED, A_BOLD, A_BOLD},
    [SPOOR_STYLE_UNVISITED] = {64, COLOR_GREEN, A_BOLD, A_BOLD},
    [SPOOR_STYLE_NEW_ACTIVITY] = {33, COLOR_CYAN, A_BOLD, A_BOLD},
    [SPOOR_STYLE_REFRESH] = {166, COLOR_MAGENTA, A_BOLD, A_BOLD},
    [SPOOR_STYLE_DEAD] = {244, OWN, A_BOLD, A_DIM},
    [SPOOR_STYLE_BLOCKED] = {196, COLOR_RED, A_BOLD, A_BOLD},
    [SPOOR_STYLE_CURSOR] = {OWN, OWN, A_REVERSE, A_REVERSE},
    [SPOOR_STYLE_CURSOR_AWAY] = {244, OWN, A_REVERSE, A_BOLD | A_UNDERLINE},
    [SPOOR_STYLE_RANGE] = {31, COLOR_CYAN, A_REVERSE, A_REVERSE | A_DIM},
    [SPOOR_STYLE_PAPER] = {OWN, OWN, A_REVERSE, A_REVERSE},
    [SPOOR_STYLE_INK] = {OWN, OWN, A_NORMAL, A_NORMAL},
};

/* Every symbol that the UI draws, and below it the character that stands for it. */
static const char symbols[] = "─│┌┐└┘├┤┬┴┼▾▸◀‹→←…·×●✓▁▂▃▄▅▆▇█░▲↕";
static const char stand_ins[] = "-|+++++++++v><<><~-x*x__..::##.^|";

static attr_t attributes[SPOOR_STYLE_COUNT];
static bool ascii, coloured;

static bool is_set(const char *variable)
{
    const char *value = g_getenv(variable);
    return value != NULL && *value != '\0';
}

/* A camera needs dark modules on a light ground, so this holds under NO_COLOR too. */
static void define_paper(void)
{
    short black = COLORS >= 256 ? 16 : COLOR_BLACK;
    short white = COLORS >= 256 ? 231 : COLOR_WHITE;
    init_pair(SPOOR_STYLE_PAPER, black, white);
    attributes[SPOOR_STYLE_PAPER] = COLOR_PAIR(SPOOR_STYLE_PAPER);
    init_pair(SPOOR_STYLE_INK, white, black);
    attributes[SPOOR_STYLE_INK] = COLOR_PAIR(SPOOR_STYLE_INK);
}

void spoor_theme_start(void)
{
    ascii = !g_get_charset(NULL) || is_set("SPOOR_ASCII");
    bool has_colour = has_colors() && start_color() == OK && use_default_colors() == OK;
    coloured = has_colour && !is_set("NO_COLOR");
    for (int style = SPOOR_STYLE_PLAIN; style < SPOOR_STYLE_COUNT; style++) {
        int colour = COLORS >= 256 ? looks[style].rich : looks[style].basic;
        if (!coloured || colour == OWN) {
            attributes[style] = looks[style].colourless;
        } else {
            init_pair((short)style, (short)colour, OWN);
            attributes[style] = looks[style].coloured | COLOR_PAIR(style);
        }
    }
    if (has_colour)
        define_paper();
}

void spoor_theme_use(SpoorStyle style)
{
    attrset(attributes[style]);
}

void spoor_theme_paint(int x, int y, int width, SpoorStyle style)
{
    mvchgat(y, x, width, attributes[style] & ~A_COLOR, (short)PAIR_NUMBER(attributes[style]), NULL);
}

bool spoor_theme_is_ascii(void)
{
    return ascii;
}

bool spoor_theme_has_colour(void)
{
    return coloured;
}

/* Terminals disagree on the width of an emoji that has been joined, toned or varied, so its parts are drawn
 * alone. */
static bool modifies_emoji(gunichar character)
{
    return character == 0x200d || (character >= 0xfe00 && character <= 0xfe0f) ||
           (character >= 0x1f3fb && character <= 0x1f3ff);
}

gunichar spoor_theme_glyph(gunichar character)
{
    if (character < 0x80)
        return character;
    if (modifies_emoji(character))
        return 0;
    const char *symbol = ascii ? g_utf8_strchr(symbols, -1, character) : NULL;
    if (symbol != NULL)
        return (gunichar)stand_ins[g_utf8_pointer_to_offset(symbols, symbol)];
    return wcwidth((wchar_t)character) < 0 ? '?' : character;
}
