#include "tui/term/chart.h"

#include <math.h>

static const char *const levels[] = {" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
enum {
    FULL = G_N_ELEMENTS(levels) - 1
};

void spoor_chart_add_row(GString *line, const GArray *moments, gint64 end, int width, int row, int height)
{
    guint passed = 0;
    for (int column = 1; column <= width; column++) {
        while (passed < moments->len && g_array_index(moments, gint64, passed) * width <= end * column)
            passed++;
        int level = passed == 0 ? 0 : (int)ceil((double)passed * height * FULL / moments->len) - row * FULL;
        spoor_line_add(line, SPOOR_STYLE_ACCENT, "%s", levels[CLAMP(level, 0, (int)FULL)]);
    }
}

void spoor_chart_add_bar(GString *line, double share, int width)
{
    int filled = (int)lround(share * width);
    for (int column = 0; column < width; column++)
        spoor_line_add(line, SPOOR_STYLE_ACCENT, "%s", column < filled ? "▇" : " ");
}
