#include "tui/term/line.h"

#include <curses.h>
#include <string.h>
#include <wchar.h>

#include "base/text.h"

enum {
    HANG = SPOOR_STYLE_COUNT,
    DATE_WIDTH = 11,
    UNBOUNDED = G_MAXINT / 2,
};

static bool is_mark(char byte)
{
    return (guchar)byte < ' ';
}

static int width_at(const char *at)
{
    if (is_mark(*at))
        return 0;
    gunichar glyph = spoor_theme_glyph(g_utf8_get_char(at));
    return glyph == 0 ? 0 : MAX(wcwidth((wchar_t)glyph), 0);
}

/* The end of the longest start of `line` that fits in `width`. */
static const char *fit(const char *line, int width, int *used)
{
    *used = 0;
    for (; *line != '\0' && *used + width_at(line) <= width; line = g_utf8_next_char(line))
        *used += width_at(line);
    return line;
}

/* The same, but with a cell spared for an ellipsis if the whole does not fit. */
static const char *fit_or_cut(const char *line, int width, int *used)
{
    const char *end = fit(line, width, used);
    return *end == '\0' ? end : fit(line, width - 1, used);
}

int spoor_line_width(const char *line)
{
    int width = 0;
    fit(line, UNBOUNDED, &width);
    return width;
}

void spoor_line_add(GString *line, SpoorStyle style, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *printable = spoor_text_printable(text);
    g_string_append_c(line, (char)style);
    g_string_append(line, printable);
}

int spoor_line_add_fitted(GString *line, SpoorStyle style, int width, const char *text)
{
    g_autofree char *printable = spoor_text_printable(text);
    int used = 0;
    const char *end = fit_or_cut(printable, width, &used);
    bool cut = *end != '\0';
    spoor_line_add(line, style, "%.*s%s", (int)(end - printable), printable, cut ? "…" : "");
    return used + cut;
}

void spoor_line_add_cell(GString *line, SpoorStyle style, int width, const char *text)
{
    int used = spoor_line_add_fitted(line, style, width > 0 ? width : UNBOUNDED, text != NULL ? text : "");
    g_string_append_printf(line, "%*s", MAX(width - used, 0) + 2, "");
}

void spoor_line_add_count(GString *line, SpoorStyle style, int count, const char *noun, const char *plural)
{
    if (count != 1 && plural != NULL)
        spoor_line_add(line, style, "%d %s", count, plural);
    else
        spoor_line_add(line, style, "%d %s%s", count, noun, count == 1 ? "" : "s");
}

void spoor_line_add_date(GString *line, SpoorStyle style, gint64 seconds)
{
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autoptr(GDateTime) then = seconds > 0 ? g_date_time_new_from_unix_local(seconds) : NULL;
    g_autofree char *text = NULL;
    if (then == NULL)
        text = g_strdup("never");
    else if (ABS(g_date_time_difference(now, then)) > 6 * G_TIME_SPAN_DAY)
        text = g_date_time_format(then, "%F");
    else if (g_date_time_get_day_of_year(now) == g_date_time_get_day_of_year(then))
        text = g_date_time_format(then, "today %H:%M");
    else
        text = g_date_time_format(then, "%a %H:%M");
    spoor_line_add_cell(line, style, DATE_WIDTH, text);
}

void spoor_line_hang(GString *line)
{
    g_string_append_c(line, HANG);
}

char *spoor_line_plain(const char *line)
{
    GString *plain = g_string_new(NULL);
    for (; *line != '\0'; line++) {
        if (!is_mark(*line))
            g_string_append_c(plain, *line);
    }
    return g_string_free(plain, FALSE);
}

char *spoor_line_fold(const char *line)
{
    g_autofree char *plain = spoor_line_plain(line);
    return g_utf8_casefold(plain, -1);
}

/* The style in force at `end`, given the one in force at `at`. */
static char style_after(const char *at, const char *end, char style)
{
    for (; at < end; at++) {
        if (is_mark(*at) && *at != HANG)
            style = *at;
    }
    return style;
}

char *spoor_line_skip(const char *line, int cells)
{
    int used = 0;
    const char *rest = fit(line, cells, &used);
    bool splits_wide = used < cells && *rest != '\0';
    return g_strdup_printf("%c%s%s", style_after(line, rest, SPOOR_STYLE_PLAIN), splits_wide ? " " : "",
                           splits_wide ? g_utf8_next_char(rest) : rest);
}

static void put(gunichar character)
{
    wchar_t glyph = (wchar_t)spoor_theme_glyph(character);
    if (glyph != 0)
        addnwstr(&glyph, 1);
}

static int draw(int x, int y, int width, const char *line, bool obeys_styles)
{
    if (width <= 0 || move(y, x) == ERR)
        return 0;
    int used = 0;
    const char *end = fit_or_cut(line, MIN(width, COLS - x), &used);
    bool has_base = false;
    for (; line < end; line = g_utf8_next_char(line)) {
        has_base = has_base || width_at(line) > 0;
        if (!is_mark(*line) && has_base)
            put(g_utf8_get_char(line));
        else if (is_mark(*line) && obeys_styles && *line != HANG)
            spoor_theme_use((SpoorStyle)*line);
    }
    if (*end == '\0')
        return used;
    put(g_utf8_get_char("…"));
    return used + 1;
}

int spoor_line_draw(int x, int y, int width, const char *line)
{
    spoor_theme_use(SPOOR_STYLE_PLAIN);
    return draw(x, y, width, line, true);
}

void spoor_line_draw_bar(int x, int y, int width, const char *line, SpoorStyle style)
{
    spoor_theme_use(style);
    for (int column = draw(x, y, width, line, false); column < width; column++)
        mvaddch(y, x + column, ' ');
}

GPtrArray *spoor_lines_new(void)
{
    return g_ptr_array_new_with_free_func(g_free);
}

void spoor_lines_take(GPtrArray *lines, GString *line)
{
    g_ptr_array_add(lines, g_strdup(line->str));
    g_string_truncate(line, 0);
}

void spoor_lines_add_text(GPtrArray *lines, SpoorStyle style, const char *text)
{
    g_autoptr(GString) copy = g_string_new(text);
    g_string_replace(copy, "\t", "  ", 0);
    g_autoptr(GString) line = g_string_new(NULL);
    char *cursor = copy->str;
    for (const char *part; (part = spoor_text_next_line(&cursor)) != NULL;) {
        spoor_line_add(line, style, "%s", part);
        spoor_lines_take(lines, line);
    }
}

/* Where further rows start: under the hang mark, or else under the first word. */
static int hanging_indent(const char *line)
{
    const char *end = strchr(line, HANG);
    if (end == NULL) {
        for (end = line; *end != '\0' && (guchar)*end <= ' ';)
            end++;
    }
    g_autofree char *lead = g_strndup(line, end - line);
    return spoor_line_width(lead);
}

/* At the last space that fits, unless the word after it would not fit in a row of `next_width` either. */
static const char *break_point(const char *rest, int width, int next_width)
{
    int used = 0;
    const char *end = fit(rest, width, &used);
    const char *space = end;
    while (*end != '\0' && space > rest && *space != ' ')
        space--;
    if (*space == ' ' && space > rest &&
        fit(space + 1, next_width, &used) >= space + 1 + strcspn(space + 1, " "))
        return space;
    return end > rest || *end == '\0' ? end : g_utf8_next_char(rest);
}

static void wrap(const char *line, int width, GPtrArray *rows)
{
    int hang = MIN(hanging_indent(line), width / 2);
    int indent = 0;
    char style = SPOOR_STYLE_PLAIN;
    do {
        const char *end = break_point(line, width - indent, width - hang);
        spoor_texts_add(rows, "%*s%c%.*s", indent, "", style, (int)(end - line), line);
        style = style_after(line, end, style);
        line = end + strspn(end, " ");
        indent = hang;
    } while (*line != '\0');
}

GPtrArray *spoor_lines_wrap(const GPtrArray *lines, int width)
{
    GPtrArray *rows = spoor_lines_new();
    for (guint i = 0; i < lines->len; i++)
        wrap(lines->pdata[i], MAX(width, 2), rows);
    return rows;
}
