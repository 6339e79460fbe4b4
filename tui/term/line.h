/* Styled lines: printable UTF-8 in which a control byte, a SpoorStyle, sets the style of what follows. Text
 * enters a line only through these calls, which make it printable, so no app can send the terminal an escape.
 * Widths are in cells. */
#pragma once

#include "tui/term/theme.h"

/* Appends formatted text. */
void spoor_line_add(GString *line, SpoorStyle style, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Appends `text`, cut to `width` if it is wider, and returns the width that it took. */
int spoor_line_add_fitted(GString *line, SpoorStyle style, int width, const char *text);

/* Appends a table's cell: `text` (nullable) cut or padded to `width`, then two spaces. A width of 0 is the
 * text's own. */
void spoor_line_add_cell(GString *line, SpoorStyle style, int width, const char *text);

/* Appends "1 step" or "2 steps". `plural` may be NULL, for the noun with an s. */
void spoor_line_add_count(GString *line, SpoorStyle style, int count, const char *noun, const char *plural);

/* Appends a moment, given in Unix seconds, as a cell: "today 14:05", "Mon 03:10" or "2026-03-01". */
void spoor_line_add_date(GString *line, SpoorStyle style, gint64 seconds);

/* When the line is wrapped, its further rows start under this point. */
void spoor_line_hang(GString *line);

int spoor_line_width(const char *line);

/* The text without its styles. Caller frees. */
char *spoor_line_plain(const char *line);

/* The same in folded case, to be searched. */
char *spoor_line_fold(const char *line);

/* The line without its first `cells`. Caller frees. */
char *spoor_line_skip(const char *line, int cells);

/* Draws at most `width` cells, with an ellipsis if there are more, and returns how many. */
int spoor_line_draw(int x, int y, int width, const char *line);

/* Fills `width` cells with the line's text, all in one style. */
void spoor_line_draw_bar(int x, int y, int width, const char *line, SpoorStyle style);

/* An array that owns its styled lines. */
GPtrArray *spoor_lines_new(void);

/* Moves the content of `line` to the end of `lines`. */
void spoor_lines_take(GPtrArray *lines, GString *line);

/* Appends each line of `text`. */
void spoor_lines_add_text(GPtrArray *lines, SpoorStyle style, const char *text);

/* The lines, broken at spaces where possible so that none is wider than `width`. Caller unrefs. */
GPtrArray *spoor_lines_wrap(const GPtrArray *lines, int width);
