/* The controls that decide who acts next: the explorer or the tester. */
#include <string.h>

#include "base/error.h"
#include "base/text.h"
#include "command/controls.h"
#include "drive/login.h"
#include "run/pipeline.h"
#include "screen/activity.h"

enum {
    LONGEST_WAY = 200
};

bool spoor_control_step(SpoorInterpreter *interpreter, GPtrArray *words, GError **error)
{
    int steps = 1;
    if (words->len > 0 && !spoor_word_number(words->pdata[0], "N", &steps, error))
        return false;
    if (interpreter->replay == NULL && words->len > 0)
        return steps == 0 || spoor_interpreter_set_out(interpreter, SPOOR_MODE_EXPLORING, steps, 0, error);
    if (interpreter->replay == NULL) {
        spoor_interpreter_pause(interpreter, NULL);
        return spoor_interpreter_take_control(interpreter, error) &&
               spoor_autopilot_turn(interpreter->autopilot, NULL, NULL, error);
    }
    if (!spoor_control_resume(interpreter, words, error))
        return false;
    for (int i = 0; i < steps && spoor_interpreter_is_running(interpreter); i++)
        if (!spoor_interpreter_advance(interpreter, error))
            return false;
    if (spoor_interpreter_is_running(interpreter))
        spoor_interpreter_pause(interpreter, NULL);
    return true;
}

bool spoor_control_explore(SpoorInterpreter *interpreter, GPtrArray *words, GError **error)
{
    int steps = 0;
    gint64 duration_ms = 0;
    if (words->len > 0 && !spoor_word_number(words->pdata[0], "", &steps, NULL) &&
        !spoor_duration_parse(spoor_words_text(words, 0), &duration_ms, error))
        return false;
    return (words->len > 0 && steps == 0 && duration_ms == 0) ||
           spoor_interpreter_set_out(interpreter, SPOOR_MODE_EXPLORING, steps, duration_ms, error);
}

bool spoor_control_pause(SpoorInterpreter *interpreter, GPtrArray *words G_GNUC_UNUSED,
                         GError **error G_GNUC_UNUSED)
{
    spoor_interpreter_pause(interpreter, NULL);
    return true;
}

bool spoor_control_goto(SpoorInterpreter *interpreter, GPtrArray *words, GError **error)
{
    g_free(interpreter->goal);
    interpreter->goal = g_strdup(spoor_words_text(words, 0));
    if (!spoor_interpreter_set_out(interpreter, SPOOR_MODE_GOING, LONGEST_WAY, 0, error))
        return false;
    if (spoor_activity_matches(interpreter->goal, spoor_session_screen(interpreter->session)->activity))
        spoor_interpreter_pause(interpreter, NULL);
    return true;
}

bool spoor_control_refresh(SpoorInterpreter *interpreter, GPtrArray *words G_GNUC_UNUSED, GError **error)
{
    if (interpreter->hands->watching)
        return spoor_hands_watch(interpreter->hands, error);
    return spoor_pipeline_catch_up(interpreter->session, true, error);
}

bool spoor_control_login(SpoorInterpreter *interpreter, GPtrArray *words, GError **error)
{
    const char *name = words->len > 0 ? spoor_words_text(words, 0) : interpreter->default_account;
    g_autofree char *key = g_ascii_strdown(name != NULL ? name : "", -1);
    const SpoorAccount *account = g_hash_table_lookup(interpreter->accounts, key);
    if (account == NULL && name != NULL)
        return spoor_fail(error, SPOOR_ERROR_INPUT,
                          "there is no account '%s'; add 'account %s \"USER\" $PASSWORD' to the rc file",
                          name, name);
    g_autofree char *password = g_strdup("PASSWORD");
    spoor_interpreter_pause(interpreter, NULL);
    return spoor_interpreter_take_control(interpreter, error) &&
           spoor_pipeline_catch_up(interpreter->session, false, error) &&
           spoor_login(interpreter->session,
                       account != NULL ? account : &(SpoorAccount){.password = password}, error);
}

static bool record_hand_steps(SpoorInterpreter *interpreter, bool keep, GError **error)
{
    if (interpreter->hands->events->len == 0)
        return spoor_fail(error, SPOOR_ERROR_INPUT,
                          "nothing has been read from your touches since the last step");
    return spoor_hands_record(interpreter->hands, keep, error);
}

bool spoor_control_keep(SpoorInterpreter *interpreter, GPtrArray *words G_GNUC_UNUSED, GError **error)
{
    return record_hand_steps(interpreter, true, error);
}

bool spoor_control_discard(SpoorInterpreter *interpreter, GPtrArray *words G_GNUC_UNUSED, GError **error)
{
    return record_hand_steps(interpreter, false, error);
}
