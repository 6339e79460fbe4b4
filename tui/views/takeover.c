#include "tui/views/takeover.h"

#include "base/error.h"
#include "path/assertions.h"
#include "path/words.h"
#include "screen/activity.h"
#include "screen/field.h"
#include "screen/widget.h"
#include "tui/dialogs/ask.h"
#include "tui/dialogs/form.h"
#include "tui/dialogs/interventions.h"
#include "tui/dialogs/menu.h"
#include "tui/dialogs/path_picker.h"
#include "tui/panes/attributes.h"
#include "tui/panes/path_list.h"
#include "tui/panes/sets.h"
#include "tui/panes/shown.h"
#include "tui/panes/tree.h"
#include "tui/panes/wireframe.h"
#include "tui/shell/live.h"
#include "tui/shell/run.h"

static const char *needs_widget(SpoorUi *ui)
{
    if (spoor_needs_device(ui) != NULL)
        return spoor_needs_device(ui);
    if (spoor_shown(ui)->past_step > 0)
        return "this is an earlier screen, and Esc returns to the live one";
    return spoor_shown(ui)->selected == NULL ? "no widget is selected" : NULL;
}

/* Some toolkits report a field as a plain view, so whatever has the focus may be typed into. */
static const char *needs_field(SpoorUi *ui)
{
    const SpoorWidget *selected = spoor_shown(ui)->selected;
    if (needs_widget(ui) != NULL)
        return needs_widget(ui);
    return spoor_widget_is_editable(selected) || selected->flags & SPOOR_WIDGET_FOCUSED
               ? NULL
               : "the selected widget is no text field";
}

/* The snapshot may be behind what the tester has already asked for, and then the worker decides. */
static const char *unless(SpoorUi *ui, bool holds, const char *reason)
{
    if (spoor_needs_device(ui) != NULL)
        return spoor_needs_device(ui);
    return holds || spoor_live_is_behind(ui) ? NULL : reason;
}

static const char *needs_steps(SpoorUi *ui)
{
    const SpoorSnapshot *snapshot = spoor_live_snapshot(ui);
    return unless(ui, snapshot != NULL && snapshot->marked_steps > 0,
                  "there is no step since the last mark or launch");
}

static const char *needs_own_steps(SpoorUi *ui)
{
    const SpoorSnapshot *snapshot = spoor_live_snapshot(ui);
    return unless(ui, snapshot != NULL && snapshot->taken_over > 0,
                  "a rule is made of your own last steps, and there are none");
}

static const char *needs_touches(SpoorUi *ui)
{
    const SpoorSnapshot *snapshot = spoor_live_snapshot(ui);
    return unless(ui, snapshot != NULL && snapshot->hand_lines[0] != NULL,
                  "no touches on the phone are waiting");
}

static const char *needs_paused_replay(SpoorUi *ui)
{
    const SpoorSnapshot *snapshot = spoor_live_snapshot(ui);
    return unless(ui, snapshot != NULL && snapshot->mode == SPOOR_MODE_REPLAY_PAUSED, "no replay is paused");
}

static void on_widget(SpoorUi *ui, const char *command)
{
    g_autofree char *line = g_strdup_printf("%s %s", command, spoor_tree_selector(ui));
    spoor_ui_run(ui, line);
}

static char *compose_typing(const char *const *values, const char *selector, G_GNUC_UNUSED GError **error)
{
    GString *line = g_string_new("type ");
    g_string_append(line, selector);
    spoor_ui_append_text(line, values[0]);
    return g_string_free(line, FALSE);
}

/* Two lines: one gives the secret its value, and the other types it by reference. */
static char *compose_secret_typing(const char *const *values, const char *selector, GError **error)
{
    const char *name = values[1] + (values[1][0] == '$');
    if (!g_regex_match_simple("^[A-Za-z_][A-Za-z0-9_]*$", name, 0, 0))
        return spoor_fail_null(error, SPOOR_ERROR_INPUT,
                               "A secret's name is letters, digits and _, such as PASSWORD.");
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
        spoor_ui_run(ui, *line);
}

static void offer_assertions(SpoorUi *ui)
{
    g_auto(GStrv) lines = spoor_widget_assertions(spoor_shown(ui)->screen, spoor_shown(ui)->selected);
    SpoorMenu *menu = spoor_menu_open(
        ui,
        &(SpoorUiRequest){.title = "Expect",
                          .text = "Each holds now. A replay waits for it, and diverges if it does not come.",
                          .reply = run_lines});
    for (char **line = lines; *line != NULL; line++)
        spoor_menu_add_text(menu, *line, *line);
}

static void type_text(SpoorUi *ui)
{
    const char *selector = spoor_tree_selector(ui);
    g_autofree char *title = g_strdup_printf("Type into %s", selector);
    SpoorUiRequest request = {
        .title = title,
        .text =
            "The text replaces what the field holds. A name in capitals, such as $OTP, types that secret.",
        .reply = run_lines,
        .context = selector};
    if (!spoor_widget_is_password(spoor_shown(ui)->selected)) {
        spoor_form_open(ui, &request, &(SpoorField){.label = "Text"}, 1, compose_typing);
        return;
    }
    static const SpoorField fields[] = {{.label = "Password", .masked = true},
                                        {.label = "Its name", .value = "PASSWORD", .optional = true}};
    request.text =
        "Only the name is recorded. Leave the password empty to use the value that the name has already.";
    spoor_form_open(ui, &request, fields, G_N_ELEMENTS(fields), compose_secret_typing);
}

static void scroll(SpoorUi *ui, const char *direction)
{
    const SpoorWidget *list = spoor_widget_scroller(spoor_shown(ui)->selected);
    g_autoptr(GString) line = g_string_new("scroll ");
    if (list != NULL) {
        g_auto(SpoorSelector) selector = spoor_selector_for(spoor_shown(ui)->screen, list);
        g_autofree char *text = spoor_selector_format(&selector);
        g_string_append_printf(line, "%s ", text);
    }
    spoor_ui_run(ui, g_string_append(line, direction)->str);
}

static void toggle_block(SpoorUi *ui)
{
    bool blocked = spoor_shown_set_of(ui, spoor_shown(ui)->selected) == SPOOR_SET_BLOCKED;
    on_widget(ui, blocked ? "unblock" : "block");
}

static void block_activity(SpoorUi *ui, G_GNUC_UNUSED const char *reply, const char *activity)
{
    spoor_ui_runf(ui, "block activity=%s", activity);
}

static void block_page(SpoorUi *ui, G_GNUC_UNUSED const char *reply, const char *page)
{
    spoor_ui_runf(ui, "block page=%s", page);
}

/* To block an app's only activity would block all of it. */
static void ask_to_block_activity(SpoorUi *ui)
{
    const SpoorSnapshot *snapshot = spoor_live_snapshot(ui);
    const char *activity = spoor_shown(ui)->screen->activity;
    const char *page = snapshot->activities == 1 && snapshot->pages > 1 ? snapshot->trail[0] : NULL;
    g_autofree char *text = g_strdup_printf("Keep spoor out of %s, in this run and in later ones?",
                                            page != NULL ? page : spoor_activity_short(activity));
    spoor_ask_yes_no(ui, &(SpoorUiRequest){.title = page != NULL ? "Block this page" : "Block this activity",
                                           .text = text,
                                           .reply = page != NULL ? block_page : block_activity,
                                           .context = page != NULL ? page : activity});
}

static void save_as(SpoorUi *ui, const char *name, G_GNUC_UNUSED const char *context)
{
    spoor_path_list_prefer(ui, name);
    spoor_ui_runf(ui, "save %s", name);
}

static void save(SpoorUi *ui)
{
    SpoorUiRequest request = {.title = "Save a path",
                              .text = "It holds the steps since the last mark or launch.",
                              .reply = save_as};
    spoor_path_picker_ask_name(ui, &request, NULL);
}

/* `command` is the line's start. */
static char *compose_remark(const char *const *values, const char *command, GError **error)
{
    if (*values[0] == '\0')
        return spoor_fail_null(error, SPOOR_ERROR_INPUT, "Say in a sentence what you saw.");
    GString *line = g_string_new(command);
    spoor_word_append(g_string_append_c(line, ' '), values[0], true);
    return g_string_free(line, FALSE);
}

/* The screen must not move on while the tester writes about it. */
static void ask_for_remark(SpoorUi *ui, const char *title, const char *text, const char *command)
{
    if (spoor_live_is_running(ui))
        spoor_ui_run(ui, "pause");
    SpoorUiRequest request = {.title = title, .text = text, .reply = run_lines, .context = command};
    spoor_form_open(ui, &request, &(SpoorField){.label = "Text"}, 1, compose_remark);
}

static void ask_for_note(SpoorUi *ui)
{
    ask_for_remark(ui, "Write a note", "It goes into the run's report, with a screenshot.", "note");
}

static void ask_for_bug(SpoorUi *ui)
{
    g_autofree char *command =
        g_strjoin(" ", "bug", spoor_shown(ui)->selected != NULL ? spoor_tree_selector(ui) : NULL, NULL);
    ask_for_remark(ui, "Report a bug",
                   "It becomes a finding, with a screenshot that marks the selected widget.", command);
}

static const char *needs_live_screen(SpoorUi *ui)
{
    if (spoor_needs_screen(ui) != NULL)
        return spoor_needs_screen(ui);
    return spoor_shown(ui)->past_step > 0 ? "this is an earlier screen" : NULL;
}

static void pick_replay(SpoorUi *ui)
{
    SpoorUiRequest request = {.title = "Replay a path", .reply = spoor_ui_run_with, .context = "replay"};
    spoor_path_picker_open(ui, &request, spoor_live_package(ui));
}

static const char *run_label(SpoorUi *ui)
{
    const SpoorSnapshot *snapshot = spoor_live_snapshot(ui);
    switch (snapshot != NULL ? snapshot->mode : SPOOR_MODE_PAUSED) {
    case SPOOR_MODE_PAUSED:
        return "run";
    case SPOOR_MODE_REPLAY_PAUSED:
        return "resume";
    case SPOOR_MODE_SHRINKING:
        return "stop";
    default:
        return "pause";
    }
}

static void run_or_pause(SpoorUi *ui)
{
    const char *label = run_label(ui);
    /* A shrink is one long command, which a line would wait behind. */
    if (g_str_equal(label, "stop"))
        spoor_live_interrupt(ui);
    else
        spoor_ui_run(ui, g_str_equal(label, "run") ? "explore" : label);
}

static const char *needs_agent(SpoorUi *ui)
{
    const SpoorSnapshot *snapshot = spoor_live_snapshot(ui);
    if (snapshot == NULL)
        return spoor_needs_screen(ui);
    return snapshot->agent != NULL || snapshot->holds_agents ? NULL
                                                             : "no agent has joined; 'spoor mcp' lets one";
}

static void toggle_agent(SpoorUi *ui)
{
    if (spoor_live_snapshot(ui)->holds_agents)
        spoor_ui_run(ui, "agent resume");
    else
        spoor_live_interrupt(ui);
}

SpoorPaneList spoor_widget_panes = {&spoor_tree_pane, &spoor_wireframe_pane, &spoor_sets_pane,
                                    &spoor_attributes_pane, NULL};

/* clang-format off */
const SpoorKeyRow spoor_takeover_keys[] = {
    {NULL, ACTION("step", "Space", "step", "Take the explorer's next step, or a paused replay's",
     spoor_needs_device, ON(spoor_ui_run, "step"))},
    {NULL, ACTION("run", "r", "run", "Run the explorer or pause it, resume a replay, or stop a shrink",
     spoor_needs_device, DO(run_or_pause), .relabel = run_label)},
    {spoor_widget_panes, ACTION("tap", "Enter", "tap", "Tap the selected widget",
     needs_widget, ON(on_widget, "tap"))},
    {spoor_widget_panes, ACTION("type", "t", "type", "Type into the selected field",
     needs_field, DO(type_text))},
    {NULL, ACTION("intervene", "i", "intervene", "Log in, show a QR code, shake, send an SMS and more",
     spoor_needs_screen, DO(spoor_interventions_open))},
    {NULL, ACTION("save", "s", "save", "Save the steps since the last mark or launch as a path",
     needs_steps, DO(save))},
    {NULL, ACTION("pick-replay", "p", "replay", "Choose a path and replay it",
     spoor_needs_device, DO(pick_replay))},
    {NULL, ACTION("back", "Backspace", "back", "Press BACK", spoor_needs_device, ON(spoor_ui_run, "back"))},
    {spoor_widget_panes, ACTION("block", "b", "block",
     "Keep spoor off the selected widget, or let it back on",
     needs_widget, DO(toggle_block))},
    {NULL, ACTION("bug", "!", "bug", "Report a bug in the selected widget, with a screenshot",
     needs_live_screen, DO(ask_for_bug))},
    {NULL, ACTION("note", "W", "note", "Write a note for the run's report, with a screenshot",
     needs_live_screen, DO(ask_for_note))},
    {NULL, ACTION("mark", "m", "mark", "Start the next saved path here",
     spoor_needs_device, ON(spoor_ui_run, "mark"))},
    {NULL, ACTION("rule", "u", "rule", "Make your last steps a rule for the screen where they began",
     needs_own_steps, ON(spoor_ui_run, "rule"))},
    {spoor_widget_panes, ACTION("long-tap", "l", NULL, "Press and hold the selected widget",
     needs_widget, ON(on_widget, "long-tap"))},
    {spoor_widget_panes, ACTION("scroll-down", "J", NULL, "Scroll the selected list down",
     needs_widget, ON(scroll, "down"))},
    {spoor_widget_panes, ACTION("scroll-up", "K", NULL, "Scroll it up",
     needs_widget, ON(scroll, "up"))},
    {spoor_widget_panes, ACTION("scroll-left", "H", NULL, "Scroll it left",
     needs_widget, ON(scroll, "left"))},
    {spoor_widget_panes, ACTION("scroll-right", "L", NULL, "Scroll it right",
     needs_widget, ON(scroll, "right"))},
    {spoor_widget_panes, ACTION("expect", "e", NULL, "Record something that holds for the selected widget",
     needs_widget, DO(offer_assertions))},
    {NULL, ACTION("block-activity", "B", NULL, "Keep spoor out of this activity, or page if there is only one",
     needs_widget, DO(ask_to_block_activity))},
    {NULL, ACTION("launch", "A", NULL, "Restart the app", spoor_needs_device, ON(spoor_ui_run, "launch"))},
    {NULL, ACTION("hold-agent", "P", NULL, "Pause the agent and take over, or hand back",
     needs_agent, DO(toggle_agent))},
    {NULL, ACTION("keep", "y", NULL, "Keep the steps that were read from your touches on the phone",
     needs_touches, ON(spoor_ui_run, "keep"))},
    {NULL, ACTION("discard", "d", NULL, "Record one manual step in their place",
     needs_touches, ON(spoor_ui_run, "discard"))},
    {NULL, ACTION("skip", "x", NULL, "Pass over a paused replay's next step",
     needs_paused_replay, ON(spoor_ui_run, "skip"))},
    {NULL, ACTION("abandon", "X", NULL, "Give up a paused replay",
     needs_paused_replay, ON(spoor_ui_run, "abandon"))},
    {0},
};
/* clang-format on */
