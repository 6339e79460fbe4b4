/* What the UI's styles and symbols look like on this terminal. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* The values stand in styled lines as control bytes, so they stay between 1 and 31. */
typedef enum {
    SPOOR_STYLE_PLAIN = 1,
    SPOOR_STYLE_FAINT,
    SPOOR_STYLE_STRONG,
    SPOOR_STYLE_ACCENT,
    SPOOR_STYLE_KEY,
    SPOOR_STYLE_GOOD,
    SPOOR_STYLE_WARNING,
    SPOOR_STYLE_BAD,
    SPOOR_STYLE_UNVISITED,
    SPOOR_STYLE_NEW_ACTIVITY,
    SPOOR_STYLE_REFRESH,
    SPOOR_STYLE_DEAD,
    SPOOR_STYLE_BLOCKED,
    SPOOR_STYLE_CURSOR,
    SPOOR_STYLE_CURSOR_AWAY, /* in a pane that lacks the focus */
    SPOOR_STYLE_RANGE,
    SPOOR_STYLE_PAPER, /* black on white, whatever the terminal's own colours */
    SPOOR_STYLE_INK,   /* the reverse */
    SPOOR_STYLE_COUNT,
} SpoorStyle;

/* Call once curses has started. */
void spoor_theme_start(void);

/* Draws in this style from now on. */
void spoor_theme_use(SpoorStyle style);

/* Gives this style to cells that are drawn already. */
void spoor_theme_paint(int x, int y, int width, SpoorStyle style);

bool spoor_theme_is_ascii(void);
bool spoor_theme_has_colour(void);

/* What to draw for a character: itself, its ASCII stand-in, '?' if the terminal has no cell for it, or 0 to
 * leave it out. */
gunichar spoor_theme_glyph(gunichar character);
