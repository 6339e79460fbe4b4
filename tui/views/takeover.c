#include "tui/views/takeover.h"

#include "base/error.h"
#include "library/paths.h"
#include "path/words.h"
#include "screen/activity.h"
#include "screen/widget.h"
#include "tui/dialogs/ask.h"
#include "tui/dialogs/form.h"
#include "tui/panes/path_list.h"
#include "tui/panes/shown.h"
#include "tui/shell/live.h"
#include "tui/shell/notices.h"
#include "tui/shell/run.h"

const char *spoor_takeover_needs_widget(SpoorUi *ui)
{
    if (spoor_live_obstacle(ui) != NULL)
        return spoor_live_obstacle(ui);
    if (ui->shown->past_step > 0)
        return "this is an earlier screen, and Esc returns to the live one";
    return ui->shown->selected == NULL ? "no widget is selected" : NULL;
}

/* Some toolkits report a field as a plain view, so whatever has the focus may be typed into. */
const char *spoor_takeover_needs_field(SpoorUi *ui)
{
    const SpoorWidget *selected = ui->shown->selected;
    if (spoor_takeover_needs_widget(ui) != NULL)
        return spoor_takeover_needs_widget(ui);
    return spoor_widget_is_editable(selected) || selected->flags & SPOOR_WIDGET_FOCUSED
               ? NULL
               : "the selected widget is no text field";
}

/* The snapshot may be behind what the tester has already asked for, and then the worker decides. */
static const char *unless(SpoorUi *ui, bool holds, const char *reason)
{
    if (spoor_live_obstacle(ui) != NULL)
        return spoor_live_obstacle(ui);
    return holds || ui->live->behind || ui->live->busy != NULL ? NULL : reason;
}

const char *spoor_takeover_needs_steps(SpoorUi *ui)
{
    return unless(ui, ui->snapshot != NULL && ui->snapshot->marked_steps > 0,
                  "there is no step since the last mark or launch");
}

const char *spoor_takeover_needs_own_steps(SpoorUi *ui)
{
    return unless(ui, ui->snapshot != NULL && ui->snapshot->taken_over > 0,
                  "a rule is made of your own last steps, and there are none");
}

const char *spoor_takeover_needs_touches(SpoorUi *ui)
{
    return unless(ui, ui->snapshot != NULL && ui->snapshot->hand_lines[0] != NULL,
                  "no touches on the phone are waiting");
}

const char *spoor_takeover_needs_paused_replay(SpoorUi *ui)
{
    return unless(ui, ui->snapshot != NULL && ui->snapshot->mode == SPOOR_MODE_REPLAY_PAUSED,
                  "no replay is paused");
}

void spoor_takeover_on_widget(SpoorUi *ui, const char *command)
{
    g_autofree char *line = g_strdup_printf("%s %s", command, spoor_shown_selector(ui));
    spoor_command_line_run(ui, line);
}

static char *compose_typing(const char *const *values, const char *selector, G_GNUC_UNUSED GError **error)
{
    GString *line = g_string_new("type ");
    g_string_append(line, selector);
    spoor_command_line_append_text(line, values[0]);
    return g_string_free(line, FALSE);
}

/* Two lines: one gives the secret its value, and the other types it by reference. */
static char *compose_secret_typing(const char *const *values, const char *selector, GError **error)
{
    const char *name = values[1] + (values[1][0] == '$');
    if (!g_regex_match_simple("^[A-Za-z_][A-Za-z0-9_]*$", name, 0, 0)) {
        spoor_fail(error, SPOOR_ERROR_INPUT, "A secret's name is letters, digits and _, such as PASSWORD.");
        return NULL;
    }
    GString *lines = g_string_new(NULL);
    if (*values[0] != '\0') {
        g_string_printf(lines, "secret %s ", name);
        spoor_word_append(lines, values[0], true);
    }
    g_string_append_printf(lines, "\ntype %s $%s", selector, name);
    return g_string_free(lines, FALSE);
}

static void run_lines(SpoorUi *ui, const char *reply, G_GNUC_UNUSED const char *context)
{
    g_auto(GStrv) lines = g_strsplit(reply, "\n", -1);
    for (char **line = lines; *line != NULL; line++)
        spoor_command_line_run(ui, *line);
}

void spoor_takeover_type(SpoorUi *ui)
{
    const char *selector = spoor_shown_selector(ui);
    g_autofree char *title = g_strdup_printf("Type into %s", selector);
    SpoorUiRequest request = {
        title, "The text replaces what the field holds. A name in capitals, such as $OTP, types that secret.",
        run_lines, selector};
    if (!(ui->shown->selected->flags & SPOOR_WIDGET_PASSWORD)) {
        spoor_form_open(ui, &request, &(SpoorField){"Text"}, 1, compose_typing);
        return;
    }
    static const SpoorField fields[] = {{"Password", .masked = true},
                                        {"Its name", "PASSWORD", .optional = true}};
    request.text =
        "Only the name is recorded. Leave the password empty to use the value that the name has already.";
    spoor_form_open(ui, &request, fields, G_N_ELEMENTS(fields), compose_secret_typing);
}

void spoor_takeover_scroll(SpoorUi *ui, const char *direction)
{
    const SpoorWidget *list = spoor_widget_scroller(ui->shown->selected);
    g_autoptr(GString) line = g_string_new("scroll ");
    if (list != NULL) {
        g_auto(SpoorSelector) selector = spoor_selector_for(ui->shown->screen, list);
        g_autofree char *text = spoor_selector_format(&selector);
        g_string_append_printf(line, "%s ", text);
    }
    spoor_command_line_run(ui, g_string_append(line, direction)->str);
}

void spoor_takeover_toggle_block(SpoorUi *ui)
{
    bool blocked = spoor_shown_set_of(ui, ui->shown->selected) == SPOOR_SET_BLOCKED;
    spoor_takeover_on_widget(ui, blocked ? "unblock" : "block");
}

static void block_activity(SpoorUi *ui, G_GNUC_UNUSED const char *reply, const char *activity)
{
    spoor_command_line_runf(ui, "block activity=%s", activity);
}

void spoor_takeover_block_activity(SpoorUi *ui)
{
    const char *activity = ui->shown->screen->activity;
    g_autofree char *text = g_strdup_printf("Keep spoor out of %s, in this run and in later ones?",
                                            spoor_activity_short(activity));
    spoor_ask_yes_no(ui, &(SpoorUiRequest){"Block this activity", text, block_activity, activity});
}

static void save_as(SpoorUi *ui, const char *name, G_GNUC_UNUSED const char *context)
{
    spoor_paths_view_prefer(ui, name);
    spoor_command_line_runf(ui, "save %s", name);
}

void spoor_takeover_save(SpoorUi *ui)
{
    SpoorUiRequest request = {"Save a path", "It holds the steps since the last mark or launch.", save_as};
    spoor_form_open(ui, &request, &(SpoorField){"Name"}, 1, spoor_paths_view_check_name);
}

void spoor_takeover_pick_replay(SpoorUi *ui)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) paths =
        spoor_library_paths(ui->library, &(SpoorPathFilter){.package = spoor_live_package(ui)}, &error);
    spoor_notify_error(ui, error);
    if (paths != NULL && paths->len == 0)
        spoor_notify(ui, SPOOR_STYLE_WARNING, "This app has no path yet: take some steps, then save them.");
    else if (paths != NULL)
        spoor_paths_view_pick(
            ui, paths, &(SpoorUiRequest){"Replay a path", NULL, spoor_command_line_run_with, "replay"});
}

void spoor_takeover_run_or_pause(SpoorUi *ui)
{
    const char *label = spoor_takeover_run_label(ui);
    /* A shrink is one long command, which a line would wait behind. */
    if (g_str_equal(label, "stop"))
        spoor_live_interrupt(ui);
    else
        spoor_command_line_run(ui, g_str_equal(label, "run") ? "explore" : label);
}

const char *spoor_takeover_run_label(SpoorUi *ui)
{
    if (spoor_live_is_running(ui))
        return ui->snapshot->mode == SPOOR_MODE_SHRINKING ? "stop" : "pause";
    return ui->snapshot != NULL && ui->snapshot->mode == SPOOR_MODE_REPLAY_PAUSED ? "resume" : "run";
}
