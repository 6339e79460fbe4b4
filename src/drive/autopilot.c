#include "drive/autopilot.h"

#include "base/error.h"
#include "drive/rules.h"
#include "library/knowledge.h"
#include "run/pipeline.h"
#include "screen/activity.h"
#include "screen/compare.h"

enum {
    STALL_STEPS = 200,
    /* Launches and refused choices use no budget, so without a bound they could go on for ever. */
    MOST_FRUITLESS_LAUNCHES = 12,
    LAUNCH_WEIGHT = 20,
};

SpoorAutopilot *spoor_autopilot_new(SpoorSession *session)
{
    SpoorAutopilot *autopilot = g_new0(SpoorAutopilot, 1);
    autopilot->session = session;
    autopilot->noted = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    autopilot->checked = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    return autopilot;
}

void spoor_autopilot_free(SpoorAutopilot *autopilot)
{
    g_hash_table_unref(autopilot->noted);
    g_hash_table_unref(autopilot->checked);
    g_free(autopilot);
}

const SpoorNeed *spoor_autopilot_need(const SpoorAutopilot *autopilot)
{
    const SpoorSession *session = autopilot->session;
    if (!spoor_session_is_in_app(session, session->screen) ||
        spoor_rules_cover(session->rules, session->screen))
        return NULL;
    return spoor_screen_need(session->screen);
}

static bool is_stalled(const SpoorTally *tally)
{
    return tally->steps - tally->steps_at_progress >= STALL_STEPS;
}

static const SpoorNeed *find_new_need(SpoorAutopilot *autopilot)
{
    const SpoorSession *session = autopilot->session;
    if (!spoor_session_is_in_app(session, session->screen))
        return NULL;
    if (is_stalled(&session->tally) && !autopilot->stalled) {
        autopilot->stalled = true;
        return spoor_need_stalled();
    }
    guint64 shape = spoor_screen_shape(session->screen);
    if (!g_hash_table_add(autopilot->checked, g_memdup2(&shape, sizeof shape)))
        return NULL;
    const SpoorNeed *need = spoor_autopilot_need(autopilot);
    if (need == NULL ||
        !g_hash_table_add(autopilot->noted, g_strconcat(need->name, session->screen->activity, NULL)))
        return NULL;
    return need;
}

static bool tell_need(SpoorSession *session, const SpoorNeed *need, GError **error)
{
    const char *activity = session->screen->activity;
    g_autofree char *text = g_strdup_printf("%s: %s", spoor_activity_short(activity), need->suggestion);
    if (session->front_end.say != NULL)
        session->front_end.say(text, true, session->front_end.data);
    SpoorPlace place = {session->app->package,    (char *)activity, (char *)need->name,
                        (char *)need->suggestion, session->run,     session->tally.number};
    return spoor_library_note_place(session->library, &place, error);
}

static bool choose_and_step(SpoorSession *session, const char *goal, GError **error)
{
    g_autoptr(SpoorChoice) choice =
        goal != NULL ? spoor_explorer_choose_toward(session->explorer, session->screen, goal, error)
                     : spoor_explorer_choose(session->explorer, session->screen);
    g_autoptr(SpoorStep) step = NULL;
    return choice != NULL && spoor_pipeline_follow(session, choice, &step, error);
}

/* A rule leaves a login at once, so the rest of that screen comes first where it is known to lead on, or when
 * nothing else brings news. */
static bool look_around_login(SpoorSession *session, bool *looked, GError **error)
{
    SpoorScreen *screen = session->screen;
    bool due = spoor_session_is_in_app(session, screen) && spoor_rules_cover(session->rules, screen) &&
               spoor_screen_is_login(screen);
    g_autoptr(SpoorChoice) choice =
        due ? spoor_explorer_choose_beside_form(session->explorer, screen, is_stalled(&session->tally))
            : NULL;
    g_autoptr(SpoorStep) step = NULL;
    *looked = choice != NULL;
    return choice == NULL || spoor_pipeline_follow(session, choice, &step, error);
}

static bool check_progress(SpoorAutopilot *autopilot, const SpoorTally *before, GError **error)
{
    const SpoorSession *session = autopilot->session;
    if (session->tally.steps > before->steps)
        autopilot->fruitless_turns = 0;
    else
        autopilot->fruitless_turns += session->tally.number > before->number ? LAUNCH_WEIGHT : 1;
    if (autopilot->fruitless_turns < MOST_FRUITLESS_LAUNCHES * LAUNCH_WEIGHT)
        return true;
    autopilot->fruitless_turns = 0;
    return spoor_fail(
        error, SPOOR_ERROR_DIVERGED,
        "no step can be taken: %s does not stay in front, or all of it is blocked (%s shows). If that "
        "screen belongs to its flow, add 'allow %s'",
        session->app->package, session->screen->activity, session->screen->package);
}

bool spoor_autopilot_turn(SpoorAutopilot *autopilot, const char *goal, const SpoorNeed **need, GError **error)
{
    SpoorSession *session = autopilot->session;
    SpoorTally before = session->tally;
    bool applied = false;
    autopilot->turns++;
    if (!spoor_pipeline_catch_up(session, false, error) ||
        (goal == NULL && !look_around_login(session, &applied, error)) ||
        (!applied && !spoor_rules_apply(session, &applied, error)))
        return false;
    const SpoorNeed *found = applied || goal != NULL ? NULL : find_new_need(autopilot);
    if (found != NULL && !tell_need(session, found, error))
        return false;
    if (found != NULL && need != NULL) {
        *need = found;
        return true;
    }
    return (applied || choose_and_step(session, goal, error)) && check_progress(autopilot, &before, error);
}
