#include "tui/panes/attributes.h"

#include "screen/widget.h"
#include "tui/panes/shown.h"
#include "tui/term/line.h"

const SpoorPaneOps spoor_attributes_pane = {
    .title = "Attributes", .empty = "No widget is selected.", .is_text = true};

static void add_attribute(GPtrArray *lines, const char *name, const char *value)
{
    if (*value == '\0')
        return;
    g_autoptr(GString) line = g_string_new(NULL);
    spoor_line_add(line, SPOOR_STYLE_FAINT, "%-8s ", name);
    spoor_line_hang(line);
    spoor_line_add(line, lines->len == 0 ? SPOOR_STYLE_STRONG : SPOOR_STYLE_PLAIN, "%s", value);
    spoor_lines_take(lines, line);
}

void spoor_attributes_write(SpoorUi *ui)
{
    GPtrArray *lines = spoor_pane_rewrite(spoor_pane_of(ui, &spoor_attributes_pane));
    const SpoorWidget *widget = spoor_shown(ui)->selected;
    if (widget == NULL)
        return;
    SpoorRect at = widget->bounds;
    g_autofree char *bounds = g_strdup_printf("[%d,%d][%d,%d]", at.left, at.top, at.right, at.bottom);
    g_autoptr(GString) flags = g_string_new(NULL);
    for (int bit = 0; bit < SPOOR_WIDGET_FLAG_COUNT; bit++) {
        if (widget->flags & 1U << bit)
            g_string_append_printf(flags, "%s%s", flags->len > 0 ? " " : "", spoor_widget_flag_name(bit));
    }
    const char *const rows[][2] = {{"selector", spoor_tree_selector(ui)},
                                   {"class", widget->class_name},
                                   {"id", widget->id},
                                   {"text", widget->text},
                                   {"desc", widget->desc},
                                   {"hint", widget->hint},
                                   {"bounds", bounds},
                                   {"flags", flags->str},
                                   {"package", widget->package}};
    for (gsize i = 0; i < G_N_ELEMENTS(rows); i++)
        add_attribute(lines, rows[i][0], rows[i][1]);
    for (const char *const *extra = widget->extras; extra != NULL && *extra != NULL; extra += 2)
        add_attribute(lines, extra[0], extra[1]);
}
