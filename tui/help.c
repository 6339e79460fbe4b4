#include "tui/help.h"

#include "command/language.h"
#include "curate/curate.h"
#include "tui/dialogs/pager.h"
#include "tui/panes/marks.h"
#include "tui/shell/view.h"

enum {
    KEYS_WIDTH = 11,
    NAME_WIDTH = 15,
};

static void add_heading(GPtrArray *lines, const char *heading)
{
    if (lines->len > 0)
        g_ptr_array_add(lines, g_strdup(""));
    spoor_lines_add_text(lines, SPOOR_STYLE_STRONG, heading);
}

static void add_key(GPtrArray *lines, const char *keys, const char *name, const char *summary)
{
    g_autoptr(GString) line = g_string_new(NULL);
    spoor_line_add(line, SPOOR_STYLE_KEY, "  %-*s ", KEYS_WIDTH, keys);
    spoor_line_add(line, SPOOR_STYLE_FAINT, "%-*s ", NAME_WIDTH, name);
    spoor_line_hang(line);
    spoor_line_add(line, SPOOR_STYLE_PLAIN, "%s", summary);
    spoor_lines_take(lines, line);
}

static void add_action(SpoorUi *ui, GPtrArray *lines, const SpoorUiAction *action)
{
    g_autofree char *keys = spoor_keymap_keys(ui, action);
    add_key(lines, keys, action->name, action->summary);
}

static void add_table(SpoorUi *ui, GPtrArray *lines, const SpoorKeyTable *table)
{
    add_heading(lines, table->heading);
    for (const SpoorKeyRow *row = table->rows; row->action != NULL; row++)
        add_action(ui, lines, row->action);
}

static void add_view(SpoorUi *ui, GPtrArray *lines, const SpoorView *view)
{
    for (const SpoorKeyTable *table = view->keys; table->rows != NULL; table++)
        add_table(ui, lines, table);
}

static void add_own_bindings(SpoorUi *ui, GPtrArray *lines)
{
    add_heading(lines, "Your own keys: key-bind KEY ACTION|COMMAND, in the rc file or at the prompt");
    const GPtrArray *bindings = spoor_keymap_bindings(ui);
    for (guint i = 0; i < bindings->len; i++) {
        const SpoorKeyBinding *binding = bindings->pdata[i];
        if (binding->line != NULL)
            add_key(lines, binding->key, "", binding->line);
    }
}

static void add_command(GPtrArray *lines, const char *prefix, const char *name, const char *usage,
                        const char *summary)
{
    g_autoptr(GString) line = g_string_new(NULL);
    spoor_line_add(line, SPOOR_STYLE_KEY, "  %s%s ", prefix, name);
    spoor_line_hang(line);
    spoor_line_add(line, SPOOR_STYLE_PLAIN, "%s", usage);
    spoor_lines_take(lines, line);
    spoor_line_add(line, SPOOR_STYLE_FAINT, "      %s", summary);
    spoor_lines_take(lines, line);
}

static void add_commands(GPtrArray *lines)
{
    g_autoptr(GArray) commands = spoor_language_help();
    for (guint i = 0; i < commands->len; i++) {
        const SpoorCommandHelp *command = &g_array_index(commands, SpoorCommandHelp, i);
        if (i == 0 || command[-1].is_event != command->is_event)
            add_heading(lines, command->is_event ? "Commands that are recorded; a SELECTOR is any of id= "
                                                   "text= desc= class= near= in= index="
                                                 : "Commands that control spoor");
        add_command(lines, "", command->name, command->usage, command->summary);
    }
    add_heading(lines, "Commands that curate");
    const SpoorCurationHelp *row = NULL;
    for (guint i = 0; (row = spoor_curate_help(i)) != NULL; i++)
        add_command(lines, "path ", row->name, row->usage, row->summary);
}

void spoor_help_open(SpoorUi *ui)
{
    g_autoptr(GPtrArray) lines = spoor_lines_new();
    add_view(ui, lines, spoor_view_current(ui));
    add_table(ui, lines, spoor_views_common_keys(ui));
    for (const SpoorView *const *view = spoor_views(ui); *view != NULL; view++)
        add_action(ui, lines, &(*view)->opener);
    add_heading(lines, "Marks in the tree");
    spoor_marks_add_legend(lines);
    for (const SpoorView *const *view = spoor_views(ui); *view != NULL; view++) {
        if (*view != spoor_view_current(ui))
            add_view(ui, lines, *view);
    }
    add_own_bindings(ui, lines);
    add_commands(lines);
    spoor_pager_open(ui, "Help", lines);
}

void spoor_help_welcome(SpoorUi *ui, const char *text)
{
    static const char *const tour[] = {
        "{step} has the explorer take one step; {run} runs it and pauses it.",
        "Take over: {up} and {down} select a widget, {tap} taps it, {type} types into it.",
        "{back} goes back, and {launch} restarts the app.",
        "Log in by hand. {save} then saves your steps as a path, and {pick-replay} replays it.",
        "{view-paths}, {view-crashes} and {view-coverage} show the paths, the findings and the coverage.",
    };
    g_autoptr(GPtrArray) lines = spoor_lines_new();
    g_autoptr(GString) line = g_string_new(NULL);
    spoor_lines_add_text(lines, SPOOR_STYLE_PLAIN, text);
    spoor_lines_take(lines, line);
    for (gsize i = 0; i < G_N_ELEMENTS(tour); i++) {
        spoor_line_add(line, SPOOR_STYLE_FAINT, "· ");
        spoor_line_hang(line);
        spoor_keymap_add_hint(ui, line, SPOOR_STYLE_PLAIN, tour[i]);
        spoor_lines_take(lines, line);
    }
    spoor_pager_open_briefly(ui, "Welcome", lines);
}
