#include "tui/panes/marks.h"

static const struct {
    const char *letter, *name, *meaning;
    SpoorStyle style;
} sets[] = {
    [SPOOR_SET_UNVISITED] = {"U", "UnVisited", "Not tried yet", SPOOR_STYLE_UNVISITED},
    [SPOOR_SET_NEW_ACTIVITY] = {"N", "NewAct", "Led to another page", SPOOR_STYLE_NEW_ACTIVITY},
    [SPOOR_SET_REFRESH] = {"R", "Refresh", "Changed the screen within its page", SPOOR_STYLE_REFRESH},
    [SPOOR_SET_DEAD] = {"D", "Dead", "Did nothing", SPOOR_STYLE_DEAD},
    [SPOOR_SET_BLOCKED] = {"B", "Blocked", "Kept off by a block or by the guard", SPOOR_STYLE_BLOCKED},
};

void spoor_marks_add_letter(GString *line, SpoorSet set)
{
    if (set != SPOOR_SET_NONE)
        spoor_line_add(line, sets[set].style, "%s ", sets[set].letter);
}

void spoor_marks_add_heading(GString *line, SpoorSet set, int size)
{
    spoor_line_add(line, sets[set].style, "%s %-9s %d", sets[set].letter, sets[set].name, size);
}

void spoor_marks_add_legend(GPtrArray *lines)
{
    g_autoptr(GString) line = g_string_new(NULL);
    for (SpoorSet set = SPOOR_SET_UNVISITED; set < G_N_ELEMENTS(sets); set++) {
        g_string_append(line, "  ");
        spoor_marks_add_letter(line, set);
        spoor_line_add(line, SPOOR_STYLE_PLAIN, "%-11s%s", sets[set].name, sets[set].meaning);
        spoor_lines_take(lines, line);
    }
    spoor_lines_add_text(lines, SPOOR_STYLE_PLAIN, "  →            The explorer's next choice");
    spoor_lines_add_text(lines, SPOOR_STYLE_PLAIN, "  +            New or changed since the last step");
}
