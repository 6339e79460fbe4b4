#include "tui/dialogs/interventions.h"

#include <string.h>

#include "command/command.h"
#include "command/language.h"
#include "path/event_text.h"
#include "path/words.h"
#include "tui/dialogs/form.h"
#include "tui/dialogs/menu.h"
#include "tui/shell/live.h"
#include "tui/shell/run.h"

#define LOGIN "login"
#define SENDER "sender"

enum {
    ENTRY_WIDTH = 12
};

static const struct {
    const char *word;
    SpoorStyle style;
} means[] = {
    [SPOOR_MEANS_DEVICE] = {"by spoor", SPOOR_STYLE_GOOD},
    [SPOOR_MEANS_PERSON] = {"by you", SPOOR_STYLE_WARNING},
    [SPOOR_MEANS_NONE] = {"not here", SPOOR_STYLE_BAD},
};

/* An entry of the menu is LOGIN, SENDER, a verb, or a verb with its variant's switch. */
static bool is_variant(const char *entry)
{
    return strchr(entry, ' ') != NULL;
}

static const SpoorVerbSpec *spec_of(const char *entry)
{
    g_autofree char *verb = g_strndup(entry, strcspn(entry, " "));
    return spoor_verb_find(verb);
}

static SpoorPlan plan_of(SpoorUi *ui, const char *entry)
{
    if (strcmp(entry, LOGIN) == 0)
        return (SpoorPlan){SPOOR_MEANS_DEVICE,
                           "spoor shows which fields it would fill, and asks for what it lacks"};
    if (strcmp(entry, SENDER) == 0)
        return (SpoorPlan){SPOOR_MEANS_DEVICE,
                           "it then serves 'message', and spoor offers to keep it in your rc file"};
    const SpoorSnapshot *snapshot = spoor_live_snapshot(ui);
    SpoorPlan plan = (is_variant(entry) ? snapshot->variant_plans : snapshot->plans)[spec_of(entry)->verb];
    return (SpoorPlan){plan.means, plan.how != NULL ? plan.how : means[plan.means].word};
}

static int count_arguments(const SpoorVerbSpec *spec)
{
    int count = 0;
    while (spec->arguments[count].name != NULL)
        count++;
    return count;
}

/* The switch that the form's last field stands for, or 0. */
static unsigned form_switch(const SpoorVerbSpec *spec)
{
    return spec->switches & ~spec->variant;
}

static void append_argument(GString *line, const SpoorArgumentSpec *argument, const char *value, bool is_many)
{
    g_autofree char *trimmed = g_strstrip(g_strdup(value));
    if (argument->type == SPOOR_ARGUMENT_TEXT && !is_many) {
        spoor_ui_append_text(line, value);
    } else if (is_many) {
        g_string_append_printf(line, " %s", trimmed);
    } else {
        g_string_append_c(line, ' ');
        spoor_word_append(line, trimmed, false);
    }
}

static char *compose_event(const char *const *values, const char *entry, GError **error)
{
    const SpoorVerbSpec *spec = spec_of(entry);
    int count = count_arguments(spec);
    g_autoptr(GString) line = g_string_new(entry);
    if (form_switch(spec) != 0 && strcmp(values[count], "yes") == 0)
        g_string_append_printf(line, " %s", spoor_switch_name(form_switch(spec)));
    for (int i = 0; i < count && *values[i] != '\0'; i++) {
        /* A message's content is one text, but for the two numbers of a location. */
        const SpoorArgumentSpec *argument = &spec->arguments[i];
        bool is_many = argument->repeats &&
                       (argument->type != SPOOR_ARGUMENT_TEXT || strcmp(values[i - 1], "location") == 0);
        append_argument(line, argument, values[i], is_many);
    }
    g_autoptr(SpoorEvent) event = spoor_event_parse(line->str, error);
    return event != NULL ? g_strdup(line->str) : NULL;
}

static char *compose_login(const char *const *values, G_GNUC_UNUSED const char *entry,
                           G_GNUC_UNUSED GError **error)
{
    GString *line = g_string_new(LOGIN);
    if (*values[0] != '\0')
        append_argument(line, &(SpoorArgumentSpec){.type = SPOOR_ARGUMENT_NAME}, values[0], false);
    return g_string_free(line, FALSE);
}

static char *compose_sender(const char *const *values, G_GNUC_UNUSED const char *entry, GError **error)
{
    g_autoptr(GString) line = g_string_new(SENDER);
    append_argument(line, &(SpoorArgumentSpec){.type = SPOOR_ARGUMENT_NAME}, values[0], false);
    g_string_append_printf(line, " %s %s", values[1], values[2]);
    g_auto(SpoorCommand) command = {0};
    return spoor_command_parse(&command, line->str, error) ? g_strdup(line->str) : NULL;
}

static void open_sender_form(SpoorUi *ui, const SpoorUiRequest *request)
{
    static const SpoorField fields[] = {
        {.label = "FRIEND (* for all)"},
        {.label = "HOW", .choices = "run|path"},
        {.label = "PROGRAM ARG... or PATH SERIAL"},
    };
    spoor_form_open(ui, request, fields, G_N_ELEMENTS(fields), compose_sender);
}

static void open_event_form(SpoorUi *ui, const SpoorUiRequest *request, const SpoorVerbSpec *spec)
{
    g_autoptr(GPtrArray) strings = g_ptr_array_new_with_free_func(g_free);
    SpoorField fields[SPOOR_MAX_ARGUMENT_SPECS + 1];
    int count = count_arguments(spec);
    for (int i = 0; i < count; i++) {
        const SpoorArgumentSpec *argument = &spec->arguments[i];
        fields[i] =
            (SpoorField){.label = argument->name, .optional = argument->optional && !argument->repeats};
        if (argument->type == SPOOR_ARGUMENT_CHOICE) {
            g_ptr_array_add(strings, g_strconcat(argument->optional ? "|" : "", argument->choices, NULL));
            fields[i].choices = strings->pdata[strings->len - 1];
        }
    }
    if (form_switch(spec) != 0)
        fields[count++] = (SpoorField){
            .label = spoor_switch_name(form_switch(spec)), .choices = "no|yes", .optional = true};
    spoor_form_open(ui, request, fields, count, compose_event);
}

static const char *summary_of(const char *entry)
{
    SpoorCommandHelp help;
    if (is_variant(entry))
        return spec_of(entry)->variant_summary;
    return spoor_language_find(entry, &help) ? help.summary : "";
}

static void run_reply(SpoorUi *ui, const char *line, G_GNUC_UNUSED const char *entry)
{
    spoor_ui_run(ui, line);
}

static void open_form(SpoorUi *ui, const char *entry, G_GNUC_UNUSED const char *context)
{
    const SpoorVerbSpec *spec = spec_of(entry);
    g_autofree char *text =
        g_strdup_printf("%s.\nOn this device: %s.%s%s", summary_of(entry), plan_of(ui, entry).how,
                        spec != NULL ? "\nExample: " : "", spec != NULL ? spec->example : "");
    SpoorUiRequest request = {.title = entry, .text = text, .reply = run_reply, .context = entry};
    if (spec != NULL)
        open_event_form(ui, &request, spec);
    else if (strcmp(entry, SENDER) == 0)
        open_sender_form(ui, &request);
    else
        spoor_form_open(ui, &request, &(SpoorField){.label = "ACCOUNT (optional)"}, 1, compose_login);
}

static void add_entry(SpoorUi *ui, SpoorMenu *menu, const char *entry)
{
    SpoorPlan plan = plan_of(ui, entry);
    g_autoptr(GString) line = g_string_new(NULL);
    g_autoptr(GString) detail = g_string_new(NULL);
    spoor_line_add_cell(line, SPOOR_STYLE_STRONG, ENTRY_WIDTH, entry);
    spoor_line_add_cell(line, means[plan.means].style, 8, means[plan.means].word);
    spoor_line_add(line, SPOOR_STYLE_PLAIN, "%.*s", (int)strcspn(summary_of(entry), ";"), summary_of(entry));
    spoor_line_add(detail, SPOOR_STYLE_FAINT, "On this device: ");
    spoor_line_add(detail, means[plan.means].style, "%s", plan.how);
    spoor_menu_add(menu, entry, line, detail->str);

    const char *offered = spoor_live_snapshot(ui)->need_command;
    if (offered != NULL && strcspn(offered, " ") == strlen(entry) && g_str_has_prefix(offered, entry))
        spoor_menu_prefer_last(menu);
}

void spoor_interventions_open(SpoorUi *ui)
{
    SpoorMenu *menu = spoor_menu_open(
        ui,
        &(SpoorUiRequest){.title = "Intervene", .text = spoor_live_snapshot(ui)->need, .reply = open_form});
    add_entry(ui, menu, LOGIN);
    for (SpoorVerb verb = 0; verb < SPOOR_VERB_COUNT; verb++) {
        const SpoorVerbSpec *spec = spoor_verb_spec(verb);
        if (spec->intervention)
            add_entry(ui, menu, spec->name);
        if (verb == SPOOR_VERB_MESSAGE)
            add_entry(ui, menu, SENDER);
        if (spec->variant != 0) {
            g_autofree char *entry = g_strjoin(" ", spec->name, spoor_switch_name(spec->variant), NULL);
            add_entry(ui, menu, entry);
        }
    }
}
