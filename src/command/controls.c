#include "command/controls.h"

#include "base/error.h"
#include "path/event_text.h"

#define SELECTOR SPOOR_COMPLETES_SELECTOR
#define PATH SPOOR_COMPLETES_PATH
#define ACTIVITY SPOOR_COMPLETES_ACTIVITY

/* clang-format off */
static const SpoorControl controls[] = {
    {"step", "[N]", "Let the explorer, or a paused replay, take one step or N", spoor_control_step, 0, 1},
    {"explore", "[STEPS|DURATION]", "Let the explorer run until it is paused, or for 500 steps or 10m",
     spoor_control_explore, 0, 1},
    {"pause", "", "Stop after the step that is under way", spoor_control_pause},
    {"goto", "ACTIVITY", "Take the shortest known way to an activity", spoor_control_goto, 1, 1, false, ACTIVITY},
    {"refresh", "", "Read the screen again", spoor_control_refresh},
    {"login", "[ACCOUNT]", "Find the user, password and submit widgets, and fill them from an account",
     spoor_control_login, 0, 1},
    {"keep", "", "Record the steps that were read from your touches on the phone", spoor_control_keep},
    {"discard", "", "Record one manual step in their place", spoor_control_discard},
    {"mark", "", "Start the next saved path here", spoor_control_mark},
    {"save", "NAME", "Keep the steps since the last mark or launch as a path", spoor_control_save, 1, 1,
     false, PATH},
    {"replay", "TARGET [--times N] [--paused] [--update] [--timed]", "Replay a path, run:ID or crash:ID, and judge it",
     spoor_control_replay, 1, 6, false, PATH, "--times|--paused|--update|--timed"},
    {"resume", "", "Go on with a paused replay", spoor_control_resume},
    {"skip", "", "Pass over a paused replay's next step", spoor_control_skip},
    {"abandon", "", "End a paused replay", spoor_control_abandon},
    {"shrink", "TARGET [DURATION]", "Find the shortest path with the same outcome, and keep it", spoor_control_shrink,
     1, 2, false, PATH},
    {"report", "crash:ID FOLDER", "Replay a crash for pictures, and write its evidence folder", spoor_control_report, 2, 2},
    {"path", "COMMAND ...", "Curate paths, as 'spoor path' does", spoor_control_path, 1, -1, false, PATH},
    {"rule", "[SELECTOR|activity=NAME PATH]",
     "Run a path whenever a widget shows; alone, make a rule of your last takeover", spoor_control_rule, 0, -1, true,
     SELECTOR | PATH},
    {"unrule", "PATH", "Remove the rules that run a path", spoor_control_unrule, 1, 1, false, PATH},
    {"block", "SELECTOR|activity=NAME", "Keep spoor off a widget or an activity", spoor_control_block, 1, -1, true,
     SELECTOR | ACTIVITY},
    {"unblock", "SELECTOR|activity=NAME", "Lift a block", spoor_control_unblock, 1, -1, false, SELECTOR | ACTIVITY},
    {"allow", "PACKAGE", "Let spoor stay in another app, such as a sign-in tab", spoor_control_allow, 1, 1, true},
    {"bind", "SELECTOR VALUE", "Have the explorer type this value into that field", spoor_control_bind, 2, -1, true,
     SELECTOR},
    {"orders", "", "List the rules, blocks, allowed apps and bindings that the library keeps for this app",
     spoor_control_orders},
    {"forget", "N", "Remove order N of that list from the library, for later runs", spoor_control_forget, 1, 1},
    {"weight", "TYPE EVENT WEIGHT", "Weigh tap, long-tap, type or scroll on a type of widget, or on *",
     spoor_control_weight, 3, 3, true, .keywords = "tap|long-tap|type|scroll"},
    {"secret", "NAME \"VALUE\" | NAME run [timeout=30s] PROGRAM ARG...",
     "Give $NAME a value, or a program that prints it", spoor_control_secret, 2, -1, true, .keywords = "run"},
    {"account", "NAME USER [$PASSWORD]", "Name an account for login", spoor_control_account, 2, 3, true},
    {"sender", "FRIEND run [timeout=30s] PROGRAM ARG... | FRIEND path PATH SERIAL",
     "Say how a friend sends a message: a program given {friend} {kind} {content}, or a path on a second device",
     spoor_control_sender, 3, -1, true, PATH, "run|path"},
    {"set", "strategy|guard|pace|timeout|pause-on-need VALUE", "Change a setting", spoor_control_set, 2, 2, true,
     .keywords = "strategy|guard|pace|timeout|pause-on-need|guided|sets|monkey|strict|basic|on|off"},
    {"key-bind", "KEY ACTION|LINE", "Bind a key of the terminal UI", spoor_control_key_bind, 2, -1, true},
};
/* clang-format on */

const SpoorControl *spoor_control_at(guint position)
{
    return position < G_N_ELEMENTS(controls) ? &controls[position] : NULL;
}

const SpoorControl *spoor_control_find(const char *name)
{
    for (gsize i = 0; i < G_N_ELEMENTS(controls); i++)
        if (g_ascii_strcasecmp(controls[i].name, name) == 0)
            return &controls[i];
    return NULL;
}

bool spoor_control_misused(const char *name, GError **error)
{
    const SpoorControl *control = spoor_control_find(name);
    return spoor_fail(error, SPOOR_ERROR_INPUT, "write '%s%s%s'", control->name,
                      *control->usage != '\0' ? " " : "", control->usage);
}

const char *spoor_words_text(const GPtrArray *words, guint position)
{
    return position < words->len ? ((const SpoorWord *)words->pdata[position])->text : NULL;
}

char **spoor_words_literals(const GPtrArray *words, guint first)
{
    char **literals = g_new0(char *, words->len + 1);
    for (guint i = first; i < words->len; i++)
        literals[i - first] = spoor_word_literal(words->pdata[i]);
    return literals;
}

bool spoor_command_parse(SpoorCommand *command, const char *line, GError **error)
{
    command->words = spoor_words_split(line, NULL, error);
    if (command->words == NULL || command->words->len == 0)
        return command->words != NULL;
    g_autofree char *name = spoor_word_literal(command->words->pdata[0]);
    if (spoor_verb_find(name) != NULL)
        return (command->event = spoor_event_parse(line, error)) != NULL;
    const SpoorControl *control = spoor_control_find(name);
    if (control == NULL)
        return spoor_fail(error, SPOOR_ERROR_INPUT, "there is no command '%s'; %s", name,
                          g_ascii_strcasecmp(name, "spoor-path") == 0
                              ? "this is a path file, for 'spoor replay'"
                              : "'spoor help commands' lists them");
    g_ptr_array_remove_index(command->words, 0);
    int count = (int)command->words->len;
    command->control = control;
    return (count >= control->min_words && (count <= control->max_words || control->max_words < 0)) ||
           spoor_control_misused(control->name, error);
}

void spoor_command_clear(SpoorCommand *command)
{
    g_clear_pointer(&command->event, spoor_event_free);
    g_clear_pointer(&command->words, g_ptr_array_unref);
}
