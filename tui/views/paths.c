#include "tui/views/paths.h"

#include "curate/curate.h"
#include "library/runs.h"
#include "path/words.h"
#include "screen/activity.h"
#include "screen/widget.h"
#include "tui/dialogs/ask.h"
#include "tui/dialogs/form.h"
#include "tui/dialogs/menu.h"
#include "tui/dialogs/pager.h"
#include "tui/panes/path_list.h"
#include "tui/panes/timeline.h"
#include "tui/panes/track.h"
#include "tui/shell/live.h"
#include "tui/shell/notices.h"
#include "tui/shell/run.h"

enum {
    MAX_OFFERED_WIDGETS = 200
};

static SpoorPane *steps_pane(SpoorUi *ui)
{
    return &ui->panes[SPOOR_PANE_STEPS];
}

static const char *path_name(SpoorUi *ui)
{
    return ui->track->target;
}

static int step_number(SpoorUi *ui)
{
    return MIN(steps_pane(ui)->cursor + 1, ui->track->count);
}

const char *spoor_curation_needs_path(SpoorUi *ui)
{
    if (spoor_paths_view_source(ui) == SPOOR_PANE_RUNS)
        return "a run cannot be changed, so cut a path from it first";
    return spoor_paths_view_selected(ui) == NULL ? "no path is selected" : NULL;
}

const char *spoor_curation_needs_step(SpoorUi *ui)
{
    return spoor_curation_needs_path(ui) != NULL ? spoor_curation_needs_path(ui)
                                                 : spoor_curation_needs_rows(ui);
}

const char *spoor_curation_needs_range(SpoorUi *ui)
{
    if (spoor_curation_needs_step(ui) != NULL)
        return spoor_curation_needs_step(ui);
    return steps_pane(ui)->anchor < 0 ? "start a range first, and move to its other end" : NULL;
}

const char *spoor_curation_needs_rows(SpoorUi *ui)
{
    return spoor_pane_count(ui, spoor_ui_focus(ui)) == 0 ? "there are no steps" : NULL;
}

void spoor_curation_toggle_range(SpoorUi *ui)
{
    SpoorPane *pane = spoor_ui_focus(ui);
    pane->anchor = pane->anchor < 0 ? pane->cursor : -1;
    spoor_pane_go_to(ui, pane, pane->cursor);
}

/* Asks for a path's name, and hands it to the request. */
static void ask_name(SpoorUi *ui, const SpoorUiRequest *request, const char *initial)
{
    spoor_form_open(ui, request, &(SpoorField){"Name", initial}, 1, spoor_paths_view_check_name);
}

static void cut_as(SpoorUi *ui, const char *name, const char *target)
{
    if (!spoor_command_line_runf(ui, "path cut %s %s", target, name))
        return;
    spoor_paths_view_prefer(ui, name);
    spoor_ui_focus(ui)->anchor = -1;
    if (ui->view == SPOOR_VIEW_EXPLORE)
        spoor_timeline_return(ui);
}

void spoor_curation_cut(SpoorUi *ui)
{
    SpoorPane *pane = spoor_ui_focus(ui);
    int first = 0, last = 0;
    spoor_pane_range(pane, &first, &last);
    first = pane->anchor >= 0 ? first : 0;
    g_autofree char *target = NULL;
    if (pane->id == SPOOR_PANE_TIMELINE)
        target = g_strdup_printf("run:%" G_GINT64_FORMAT ":%d-%d", ui->live->run, first + 1,
                                 MIN(last + 1, ui->live->last_step));
    else if (pane->id == SPOOR_PANE_STEPS && ui->track->path == NULL)
        target = g_strdup_printf("%s:%d-%d", ui->track->target, first + 1, last + 1);
    else
        target = g_strdup(ui->track->target);
    g_autofree char *text = g_strdup_printf("The new path gets the steps of %s.", target);
    ask_name(ui, &(SpoorUiRequest){"Cut a path", text, cut_as, target}, NULL);
}

void spoor_curation_on_path(SpoorUi *ui, const char *command)
{
    spoor_command_line_runf(ui, "path %s %s", command, path_name(ui));
}

void spoor_curation_on_steps(SpoorUi *ui, const char *command)
{
    SpoorPane *pane = steps_pane(ui);
    int first = 0, last = 0;
    spoor_pane_range(pane, &first, &last);
    if (spoor_command_line_runf(ui, "path %s %s %d-%d", command, path_name(ui), first + 1, last + 1)) {
        pane->cursor = g_str_equal(command, "trim") ? last - first : first;
        pane->anchor = -1;
    }
}

void spoor_curation_show(SpoorUi *ui, const char *command)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GString) out = g_string_new(NULL);
    if (!spoor_curate(ui->library, (const char *const[]){command, NULL}, out, &error)) {
        spoor_notify_error(ui, error);
        return;
    }
    g_autoptr(GPtrArray) lines = spoor_lines_new();
    g_autofree char *title = g_strconcat("path ", command, NULL);
    spoor_lines_add_text(lines, SPOOR_STYLE_PLAIN, out->len > 0 ? out->str : "There are none.");
    spoor_pager_open(ui, title, lines);
}

void spoor_curation_move_steps(SpoorUi *ui, int distance)
{
    SpoorPane *pane = steps_pane(ui);
    int first = 0, last = 0;
    spoor_pane_range(pane, &first, &last);
    if (first + distance >= 0 && last + distance < ui->track->count &&
        spoor_command_line_runf(ui, "path move %s %d-%d %d", path_name(ui), first + 1, last + 1,
                                first + 1 + distance)) {
        pane->cursor += distance;
        pane->anchor += pane->anchor >= 0 ? distance : 0;
    }
}

static void rename_to(SpoorUi *ui, const char *name, const char *old_name)
{
    if (spoor_command_line_runf(ui, "path rename %s %s", old_name, name))
        spoor_paths_view_prefer(ui, name);
}

void spoor_curation_rename(SpoorUi *ui)
{
    ask_name(ui,
             &(SpoorUiRequest){"Rename", "Includes and rules that name it follow.", rename_to, path_name(ui)},
             path_name(ui));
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
    return line->len == bare_length || spoor_command_line_try(ui, line->str);
}

static void set_tags(SpoorUi *ui, const char *reply, const char *before)
{
    g_auto(GStrv) old = g_strsplit(before, " ", -1);
    g_auto(GStrv) new = g_strsplit_set(reply, " ,", -1);
    if (change_tags(ui, "path tag ", new, old))
        change_tags(ui, "path untag ", old, new);
}

void spoor_curation_tag(SpoorUi *ui)
{
    g_autofree char *tags = g_strjoinv(" ", spoor_paths_view_selected(ui)->tags);
    g_autofree char *initial = g_strconcat(tags, *tags != '\0' ? " " : "", NULL);
    SpoorUiRequest request = {
        "Tags", "Separate them with spaces. 'spoor replay --tag TAG' replays every path that has one.",
        set_tags, tags};
    spoor_form_open(ui, &request, &(SpoorField){"Tags", initial}, 1, NULL);
}

static void set_note(SpoorUi *ui, const char *note, const char *name)
{
    if (*note != '\0')
        spoor_command_line_runf(ui, "path note %s %s", name, note);
    else
        spoor_command_line_runf(ui, "path note %s", name);
}

void spoor_curation_annotate(SpoorUi *ui)
{
    spoor_form_open(ui, &(SpoorUiRequest){"Annotate", NULL, set_note, path_name(ui)},
                    &(SpoorField){"Note", spoor_paths_view_selected(ui)->note}, 1, NULL);
}

static void insert_event(SpoorUi *ui, const char *event, G_GNUC_UNUSED const char *context)
{
    if (spoor_command_line_runf(ui, "path insert %s %d %s", path_name(ui), step_number(ui), event))
        steps_pane(ui)->cursor++;
}

static void ask_event(SpoorUi *ui, const char *initial)
{
    g_autofree char *title = g_strdup_printf("Insert after step %d", step_number(ui));
    SpoorUiRequest request = {title, "Any event, such as: back, wait 500, expect text=\"Sent\"",
                              insert_event};
    spoor_form_open(ui, &request, &(SpoorField){"Event", initial}, 1, NULL);
}

void spoor_curation_insert(SpoorUi *ui)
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
        if (*spoor_widget_own_label(widget) == '\0' || widget->flags & SPOOR_WIDGET_PASSWORD)
            continue;
        GString *line = g_string_new(*widget->text != '\0' ? "expect text=" : "expect desc=");
        spoor_word_append(line, spoor_widget_own_label(widget), true);
        char *event = g_string_free(line, FALSE);
        if (g_hash_table_add(offered, event))
            spoor_menu_add_text(menu, event, event);
    }
}

/* From the list of paths, the expectation goes at the end. */
void spoor_curation_expect(SpoorUi *ui)
{
    if (ui->focus[ui->view] != SPOOR_PANE_STEPS)
        steps_pane(ui)->cursor = MAX(ui->track->count - 1, 0);
    const SpoorEvent *event = spoor_track_event(ui);
    g_autofree char *title = g_strdup_printf("Expect after step %d", step_number(ui));
    SpoorMenu *menu = spoor_menu_open(
        ui, &(SpoorUiRequest){title, "A replay waits for it, and diverges if it does not come.",
                              insert_expectation});
    const char *activity = event != NULL ? event->hints.after.activity : NULL;
    if (activity != NULL && *activity != '\0') {
        g_autoptr(GString) line = g_string_new("expect activity=");
        spoor_word_append(line, spoor_activity_short(activity), false);
        spoor_menu_add_text(menu, line->str, line->str);
    }
    g_autoptr(SpoorScreen) screen =
        event != NULL ? spoor_library_screen(ui->library, event->hints.after.digest) : NULL;
    if (screen != NULL)
        offer_widgets(menu, screen);
    spoor_menu_add_text(menu, "", "Something else…");
}

static void pick_other_path(SpoorUi *ui, const SpoorUiRequest *request)
{
    g_autoptr(GError) error = NULL;
    SpoorPathFilter filter = {.package = spoor_paths_view_selected(ui)->package};
    g_autoptr(GPtrArray) paths = spoor_library_paths(ui->library, &filter, &error);
    spoor_notify_error(ui, error);
    if (paths != NULL)
        spoor_paths_view_pick(ui, paths, request);
}

static void include_path(SpoorUi *ui, const char *other, G_GNUC_UNUSED const char *context)
{
    spoor_command_line_runf(ui, "path include %s %d %s", path_name(ui), step_number(ui), other);
}

void spoor_curation_include(SpoorUi *ui)
{
    g_autofree char *title = g_strdup_printf("Call another path after step %d", step_number(ui));
    pick_other_path(ui, &(SpoorUiRequest){title, .reply = include_path});
}

static void split_as(SpoorUi *ui, const char *name, G_GNUC_UNUSED const char *context)
{
    spoor_command_line_runf(ui, "path split %s %d %s", path_name(ui), step_number(ui), name);
}

void spoor_curation_split(SpoorUi *ui)
{
    g_autofree char *text = g_strdup_printf("The steps after step %d become a new path.", step_number(ui));
    ask_name(ui, &(SpoorUiRequest){"Split", text, split_as}, NULL);
}

static void join_as(SpoorUi *ui, const char *name, const char *other)
{
    if (spoor_command_line_runf(ui, "path join %s %s %s", name, path_name(ui), other))
        spoor_paths_view_prefer(ui, name);
}

static void join_with(SpoorUi *ui, const char *other, G_GNUC_UNUSED const char *context)
{
    g_autofree char *text =
        g_strdup_printf("The new path gets the steps of %s, then those of %s.", path_name(ui), other);
    ask_name(ui, &(SpoorUiRequest){"Join", text, join_as, other}, NULL);
}

void spoor_curation_join(SpoorUi *ui)
{
    pick_other_path(ui, &(SpoorUiRequest){"Join: which path follows?", .reply = join_with});
}

static void prune(SpoorUi *ui, G_GNUC_UNUSED const char *reply, const char *target)
{
    spoor_command_line_runf(ui, "path prune %s --yes", target);
}

void spoor_curation_prune(SpoorUi *ui)
{
    if (ui->live->worker != NULL && ui->track->run == ui->live->run) {
        spoor_notify(ui, SPOOR_STYLE_WARNING, "That run is still being recorded.");
        return;
    }
    g_autofree char *text = g_strdup_printf(
        "Remove %s? Paths and crashes keep their steps. This cannot be undone.", ui->track->target);
    spoor_ask_yes_no(ui, &(SpoorUiRequest){"Prune", text, prune, ui->track->target});
}
