/* The Paths view: the library's paths and runs, with the steps and screens of the selected one. Its keys ask
 * for what they lack, and then run a `path` command. */
#include "curate/curate.h"
#include "library/pages.h"
#include "library/runs.h"
#include "path/words.h"
#include "screen/activity.h"
#include "screen/field.h"
#include "screen/widget.h"
#include "tui/dialogs/ask.h"
#include "tui/dialogs/form.h"
#include "tui/dialogs/menu.h"
#include "tui/dialogs/pager.h"
#include "tui/dialogs/path_picker.h"
#include "tui/panes/path_list.h"
#include "tui/panes/track.h"
#include "tui/panes/wireframe.h"
#include "tui/shell/live.h"
#include "tui/shell/notices.h"
#include "tui/shell/run.h"
#include "tui/shell/view.h"
#include "tui/views/target.h"

enum {
    WIDTH_FOR_COLUMNS = 170,
    MAX_OFFERED_WIDGETS = 200,
};

static SpoorPane *steps_pane(SpoorUi *ui)
{
    return spoor_pane_of(ui, &spoor_steps_pane);
}

static const char *path_name(SpoorUi *ui)
{
    return spoor_track(ui)->target;
}

static int step_number(SpoorUi *ui)
{
    return MIN(steps_pane(ui)->cursor + 1, spoor_track(ui)->count);
}

static const char *needs_path(SpoorUi *ui)
{
    if (spoor_path_list_shows_run(ui))
        return "a run cannot be changed, so cut a path from it first";
    return spoor_path_list_selected(ui) == NULL ? "no path is selected" : NULL;
}

static const char *needs_step(SpoorUi *ui)
{
    return needs_path(ui) != NULL ? needs_path(ui) : spoor_needs_rows(ui);
}

static const char *needs_range(SpoorUi *ui)
{
    if (needs_step(ui) != NULL)
        return needs_step(ui);
    return steps_pane(ui)->anchor < 0 ? "start a range first, and move to its other end" : NULL;
}

static void on_path(SpoorUi *ui, const char *command)
{
    spoor_ui_runf(ui, "path %s %s", command, path_name(ui));
}

static void on_steps(SpoorUi *ui, const char *command)
{
    SpoorPane *pane = steps_pane(ui);
    int first = 0, last = 0;
    spoor_pane_range(pane, &first, &last);
    if (spoor_ui_runf(ui, "path %s %s %d-%d", command, path_name(ui), first + 1, last + 1)) {
        pane->cursor = g_str_equal(command, "trim") ? last - first : first;
        pane->anchor = -1;
    }
}

static void show_output(SpoorUi *ui, const char *command)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GString) out = g_string_new(NULL);
    if (!spoor_curate(spoor_ui_library(ui), (const char *const[]){command, NULL}, out, &error)) {
        spoor_notify_error(ui, error);
        return;
    }
    g_autoptr(GPtrArray) lines = spoor_lines_new();
    g_autofree char *title = g_strconcat("path ", command, NULL);
    spoor_lines_add_text(lines, SPOOR_STYLE_PLAIN, out->len > 0 ? out->str : "There are none.");
    spoor_pager_open(ui, title, lines);
}

static void move_steps(SpoorUi *ui, int distance)
{
    SpoorPane *pane = steps_pane(ui);
    int first = 0, last = 0;
    spoor_pane_range(pane, &first, &last);
    if (first + distance >= 0 && last + distance < spoor_track(ui)->count &&
        spoor_ui_runf(ui, "path move %s %d-%d %d", path_name(ui), first + 1, last + 1,
                      first + 1 + distance)) {
        pane->cursor += distance;
        if (pane->anchor >= 0)
            pane->anchor += distance;
    }
}

static void rename_to(SpoorUi *ui, const char *name, const char *old_name)
{
    if (spoor_ui_runf(ui, "path rename %s %s", old_name, name))
        spoor_path_list_prefer(ui, name);
}

static void ask_to_rename(SpoorUi *ui)
{
    spoor_path_picker_ask_name(ui,
                               &(SpoorUiRequest){.title = "Rename",
                                                 .text = "Includes and rules that name it follow.",
                                                 .reply = rename_to,
                                                 .context = path_name(ui)},
                               spoor_path_bare_name(path_name(ui)));
}

/* Runs `command` on the path with those of `tags` that `others` lacks, if there are any. */
static bool change_tags(SpoorUi *ui, const char *command, char **tags, char **others)
{
    g_autoptr(GString) line = g_string_new(command);
    spoor_word_append(line, path_name(ui), false);
    gsize bare_length = line->len;
    for (char **tag = tags; *tag != NULL; tag++) {
        if (**tag != '\0' && !g_strv_contains((const char *const *)others, *tag))
            spoor_word_append(g_string_append_c(line, ' '), *tag, false);
    }
    return line->len == bare_length || spoor_ui_try(ui, line->str);
}

static void set_tags(SpoorUi *ui, const char *reply, const char *before)
{
    g_auto(GStrv) old = g_strsplit(before, " ", -1);
    g_auto(GStrv) new = g_strsplit_set(reply, " ,", -1);
    if (change_tags(ui, "path tag ", new, old))
        change_tags(ui, "path untag ", old, new);
}

static void ask_tags(SpoorUi *ui)
{
    g_autofree char *tags = g_strjoinv(" ", spoor_path_list_selected(ui)->tags);
    g_autofree char *initial = g_strconcat(tags, *tags != '\0' ? " " : "", NULL);
    SpoorUiRequest request = {
        .title = "Tags",
        .text = "Separate them with spaces. 'spoor replay --tag TAG' replays every path that has one.",
        .reply = set_tags,
        .context = tags};
    spoor_form_open(ui, &request, &(SpoorField){.label = "Tags", .value = initial}, 1, NULL);
}

static void set_note(SpoorUi *ui, const char *note, const char *name)
{
    if (*note != '\0')
        spoor_ui_runf(ui, "path note %s %s", name, note);
    else
        spoor_ui_runf(ui, "path note %s", name);
}

static void ask_note(SpoorUi *ui)
{
    spoor_form_open(ui, &(SpoorUiRequest){.title = "Annotate", .reply = set_note, .context = path_name(ui)},
                    &(SpoorField){.label = "Note", .value = spoor_path_list_selected(ui)->note}, 1, NULL);
}

static void insert_event(SpoorUi *ui, const char *event, G_GNUC_UNUSED const char *context)
{
    if (spoor_ui_runf(ui, "path insert %s %d %s", path_name(ui), step_number(ui), event))
        steps_pane(ui)->cursor++;
}

static void ask_event(SpoorUi *ui, const char *initial)
{
    g_autofree char *title = g_strdup_printf("Insert after step %d", step_number(ui));
    SpoorUiRequest request = {.title = title,
                              .text = "Any event, such as: back, wait 500, expect text=\"Sent\"",
                              .reply = insert_event};
    spoor_form_open(ui, &request, &(SpoorField){.label = "Event", .value = initial}, 1, NULL);
}

static void ask_to_insert(SpoorUi *ui)
{
    ask_event(ui, NULL);
}

static void insert_expectation(SpoorUi *ui, const char *event, const char *context)
{
    if (*event != '\0')
        insert_event(ui, event, context);
    else
        ask_event(ui, "expect ");
}

static void offer_widgets(SpoorMenu *menu, const SpoorScreen *screen)
{
    g_autoptr(GHashTable) offered = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (int i = 0; i < screen->count && g_hash_table_size(offered) < MAX_OFFERED_WIDGETS; i++) {
        const SpoorWidget *widget = &screen->widgets[i];
        if (*spoor_widget_own_label(widget) == '\0' || spoor_widget_is_password(widget))
            continue;
        GString *line = g_string_new(*widget->text != '\0' ? "expect text=" : "expect desc=");
        spoor_word_append(line, spoor_widget_own_label(widget), true);
        char *event = g_string_free(line, FALSE);
        if (g_hash_table_add(offered, event))
            spoor_menu_add_text(menu, event, event);
    }
}

/* From the list of paths, the expectation goes at the end. */
static void ask_expectation(SpoorUi *ui)
{
    if (!spoor_view_has_focus(ui, &spoor_steps_pane))
        steps_pane(ui)->cursor = MAX(spoor_track(ui)->count - 1, 0);
    const SpoorEvent *event = spoor_track_event(ui);
    g_autofree char *title = g_strdup_printf("Expect after step %d", step_number(ui));
    SpoorMenu *menu = spoor_menu_open(
        ui, &(SpoorUiRequest){.title = title,
                              .text = "A replay waits for it, and diverges if it does not come.",
                              .reply = insert_expectation});
    const char *activity = event != NULL ? event->hints.after.activity : NULL;
    if (activity != NULL && *activity != '\0') {
        g_autoptr(GString) line = g_string_new("expect activity=");
        spoor_word_append(line, spoor_activity_short(activity), false);
        spoor_menu_add_text(menu, line->str, line->str);
    }
    g_autoptr(SpoorScreen) screen =
        event != NULL ? spoor_library_screen(spoor_ui_library(ui), event->hints.after.digest) : NULL;
    g_autoptr(SpoorPageRecord) page =
        screen != NULL ? spoor_library_page_of_screen(spoor_ui_library(ui), screen->package, screen->digest)
                       : NULL;
    if (page != NULL) {
        g_autoptr(GString) line = g_string_new("expect page=");
        spoor_word_append(line, page->name, true);
        spoor_menu_add_text(menu, line->str, line->str);
    }
    if (screen != NULL)
        offer_widgets(menu, screen);
    spoor_menu_add_text(menu, "", "Something else…");
}

static void include_path(SpoorUi *ui, const char *other, G_GNUC_UNUSED const char *context)
{
    spoor_ui_runf(ui, "path include %s %d %s", path_name(ui), step_number(ui), other);
}

static void ask_to_include(SpoorUi *ui)
{
    g_autofree char *title = g_strdup_printf("Call another path after step %d", step_number(ui));
    spoor_path_picker_open(ui, &(SpoorUiRequest){.title = title, .reply = include_path},
                           spoor_path_list_selected(ui)->package);
}

static void split_as(SpoorUi *ui, const char *name, G_GNUC_UNUSED const char *context)
{
    spoor_ui_runf(ui, "path split %s %d %s", path_name(ui), step_number(ui), name);
}

static void ask_to_split(SpoorUi *ui)
{
    g_autofree char *text = g_strdup_printf("The steps after step %d become a new path.", step_number(ui));
    spoor_path_picker_ask_name(ui, &(SpoorUiRequest){.title = "Split", .text = text, .reply = split_as},
                               NULL);
}

static void join_as(SpoorUi *ui, const char *name, const char *other)
{
    if (spoor_ui_runf(ui, "path join %s %s %s", name, path_name(ui), other))
        spoor_path_list_prefer(ui, name);
}

static void join_with(SpoorUi *ui, const char *other, G_GNUC_UNUSED const char *context)
{
    g_autofree char *text =
        g_strdup_printf("The new path gets the steps of %s, then those of %s.", path_name(ui), other);
    spoor_path_picker_ask_name(
        ui, &(SpoorUiRequest){.title = "Join", .text = text, .reply = join_as, .context = other}, NULL);
}

static void ask_to_join(SpoorUi *ui)
{
    spoor_path_picker_open(ui, &(SpoorUiRequest){.title = "Join: which path follows?", .reply = join_with},
                           spoor_path_list_selected(ui)->package);
}

static void prune(SpoorUi *ui, G_GNUC_UNUSED const char *reply, const char *target)
{
    spoor_ui_runf(ui, "path prune %s --yes", target);
}

static void ask_to_prune(SpoorUi *ui)
{
    if (spoor_live_has_device(ui) && spoor_track(ui)->run == spoor_live_run(ui)->id) {
        spoor_notify(ui, SPOOR_STYLE_WARNING, "That run is still being recorded.");
        return;
    }
    g_autofree char *text = g_strdup_printf(
        "Remove %s? Paths and crashes keep their steps. This cannot be undone.", spoor_track(ui)->target);
    spoor_ask_yes_no(ui,
                     &(SpoorUiRequest){
                         .title = "Prune", .text = text, .reply = prune, .context = spoor_track(ui)->target});
}

static void arrange(SpoorUi *ui, SpoorArea area)
{
    bool in_columns = area.width >= WIDTH_FOR_COLUMNS;
    int lists_height = (spoor_area_of_terminal().height - 4) * 11 / 20;
    spoor_pane_place(ui, &spoor_recorded_pane, spoor_area_cut_right(&area, spoor_wireframe_width(area)));
    spoor_pane_place(ui, &spoor_steps_pane,
                     in_columns ? spoor_area_cut_right(&area, area.width * 9 / 20)
                                : spoor_area_cut_bottom(&area, MAX(area.height - lists_height + 1, 3)));
    spoor_pane_place(ui, &spoor_runs_pane, spoor_area_cut_bottom(&area, (area.height + 1) / 2));
    spoor_pane_place(ui, &spoor_paths_pane, area);
}

static void guide(SpoorUi *ui, GString *line)
{
    if (!spoor_view_has_focus(ui, &spoor_steps_pane))
        spoor_path_list_describe(ui, line);
    else if (spoor_path_list_selected(ui) != NULL)
        spoor_keymap_add_hint(
            ui, line, SPOOR_STYLE_FAINT,
            "{range} starts a range; {trim} keeps only that, {drop} drops it. {undo} undoes any change.");
    else
        spoor_keymap_add_hint(ui, line, SPOOR_STYLE_FAINT,
                              "{cut} cuts a path: up to the cursor, or the range that {range} starts.");
}

static bool back(SpoorUi *ui)
{
    spoor_view_set_focus(ui, spoor_path_list_shows_run(ui) ? &spoor_runs_pane : &spoor_paths_pane);
    return true;
}

static SpoorPaneList lists = {&spoor_paths_pane, &spoor_runs_pane, NULL},
                     path = {&spoor_paths_pane, &spoor_steps_pane, NULL}, steps = {&spoor_steps_pane, NULL};

/* clang-format off */
static const SpoorKeyRow keys[] = {
    {lists, &spoor_open_action},
    {steps, &spoor_range_action},
    {IN(&spoor_runs_pane, &spoor_steps_pane), &spoor_cut_action},
    {steps, ACTION("trim", "T", "trim", "Keep only the range", needs_range, ON(on_steps, "trim"))},
    {path, ACTION("add-expectation", "e", "expect", "Add an expectation after the step",
     needs_path, DO(ask_expectation))},
    {path, ACTION("tag", "t", "tag", "Change the path's tags", needs_path, DO(ask_tags))},
    {NULL, &spoor_replay_action},
    {NULL, &spoor_export_action},
    {lists, ACTION("filter-paths", "f", "filter", "Filter by name, tag, app, activity, health or build",
     NULL, DO(spoor_path_list_filter))},
    {steps, ACTION("drop", "d", "drop", "Drop the selected steps", needs_step, ON(on_steps, "drop"))},
    {IN(&spoor_paths_pane), ACTION("delete", "d", "delete", "Delete the path",
     needs_path, ON(on_path, "rm"))},
    {NULL, ACTION("undo", "u", "undo", "Undo the last change to a path",
     NULL, ON(spoor_ui_run, "path undo"))},
    {path, ACTION("rename", "r", "rename", "Rename the path", needs_path, DO(ask_to_rename))},
    {path, ACTION("annotate", "a", "note", "Change its note", needs_path, DO(ask_note))},
    {path, ACTION("edit", "E", "edit", "Edit it in $EDITOR", needs_path, ON(on_path, "edit"))},
    {steps, ACTION("insert", "i", NULL, "Insert any event after the step", needs_path, DO(ask_to_insert))},
    {steps, ACTION("include", "I", NULL, "Call another path after the step", needs_path, DO(ask_to_include))},
    {steps, ACTION("move-down", "J", NULL, "Move the selected steps down", needs_step, BY(move_steps, 1))},
    {steps, ACTION("move-up", "K", NULL, "Move them up", needs_step, BY(move_steps, -1))},
    {steps, ACTION("split", "S", NULL, "Split the path after the step", needs_step, DO(ask_to_split))},
    {path, ACTION("join", "&", NULL, "Join it with another into a new path", needs_path, DO(ask_to_join))},
    {NULL, &spoor_replay_paused_action},
    {NULL, &spoor_shrink_action},
    {IN(&spoor_runs_pane), &spoor_report_action},
    {NULL, &spoor_measure_action},
    {NULL, &spoor_picture_action},
    {IN(&spoor_runs_pane), ACTION("prune", "d", "prune", "Remove the run, keeping its paths and crashes",
     spoor_needs_target, DO(ask_to_prune))},
    {NULL, ACTION("extract", "X", NULL, "Extract the shortest path to each reached page",
     NULL, ON(spoor_ui_run, "path extract"))},
    {NULL, ACTION("duplicates", "D", NULL, "List the paths that are alike",
     NULL, ON(show_output, "duplicates"))},
    {NULL, ACTION("list-orders", "L", NULL, "List the stored rules and blocks",
     NULL, ON(show_output, "orders"))},
    {0},
};
/* clang-format on */

const SpoorView spoor_paths_view = {
    .name = "Paths",
    .opener = {.name = "view-paths",
               .keys = "2",
               .summary = "Open the Paths view",
               .obstacle = spoor_needs_library,
               ON(spoor_view_open, "Paths")},
    .panes = IN(&spoor_paths_pane, &spoor_runs_pane, &spoor_steps_pane, &spoor_recorded_pane),
    .keys = {{.heading = "Paths", .rows = keys}},
    .arrange = arrange,
    .guide = guide,
    .load = spoor_path_list_load,
    .back = back,
};
