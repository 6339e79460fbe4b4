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
    autopilot->rules = spoor_rules_new();
    autopilot->noted = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    autopilot->checked = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    return autopilot;
}

void spoor_autopilot_free(SpoorAutopilot *autopilot)
{
    g_ptr_array_unref(autopilot->rules);
    g_hash_table_unref(autopilot->noted);
    g_hash_table_unref(autopilot->checked);
    g_free(autopilot);
}

const SpoorNeed *spoor_autopilot_need(const SpoorAutopilot *autopilot)
{
    const SpoorSession *session = autopilot->session;
    if (!spoor_session_is_in_app(session, spoor_session_screen(session)) ||
        spoor_rules_cover(autopilot->rules, spoor_session_screen(session)))
        return NULL;
    return spoor_screen_need(spoor_session_screen(session));
}

static bool is_stalled(const SpoorTally *tally)
{
    return tally->steps - tally->steps_at_progress >= STALL_STEPS;
}

static const SpoorNeed *find_new_need(SpoorAutopilot *autopilot)
{
    const SpoorSession *session = autopilot->session;
    if (!spoor_session_is_in_app(session, spoor_session_screen(session)))
        return NULL;
    if (is_stalled(spoor_session_tally(session)) && !autopilot->stalled) {
        autopilot->stalled = true;
        return spoor_need_stalled();
    }
    guint64 shape = spoor_screen_shape(spoor_session_screen(session));
    if (!g_hash_table_add(autopilot->checked, g_memdup2(&shape, sizeof shape)))
        return NULL;
    const SpoorNeed *need = spoor_autopilot_need(autopilot);
    if (need == NULL ||
        !g_hash_table_add(autopilot->noted,
                          g_strconcat(need->name, spoor_session_screen(session)->activity, NULL)))
        return NULL;
    return need;
}

static bool tell_need(SpoorSession *session, const SpoorNeed *need, GError **error)
{
    const char *activity = spoor_session_screen(session)->activity;
    g_autofree char *text = g_strdup_printf("%s: %s", spoor_activity_short(activity), need->suggestion);
    spoor_session_alert(session, text);
    SpoorPlace place = {spoor_session_app(session)->package,
                        (char *)activity,
                        (char *)need->name,
                        (char *)need->suggestion,
                        spoor_session_run(session),
                        spoor_session_tally(session)->number};
    return spoor_library_note_place(spoor_session_library(session), &place, error);
}

static bool choose_and_step(SpoorSession *session, const char *goal, GError **error)
{
    g_autoptr(SpoorChoice) choice =
        goal != NULL ? spoor_explorer_choose_toward(spoor_session_explorer(session),
                                                    spoor_session_screen(session), goal, error)
                     : spoor_explorer_choose(spoor_session_explorer(session), spoor_session_screen(session));
    g_autoptr(SpoorStep) step = NULL;
    return choice != NULL && spoor_pipeline_follow(session, choice, &step, error);
}

/* A rule leaves a login at once, so the rest of that screen comes first where it is known to lead on, or when
 * nothing else brings news. */
static bool look_around_login(SpoorAutopilot *autopilot, bool *looked, GError **error)
{
    SpoorSession *session = autopilot->session;
    SpoorScreen *screen = spoor_session_screen(session);
    bool due = spoor_session_is_in_app(session, screen) && spoor_rules_cover(autopilot->rules, screen) &&
               spoor_screen_is_login(screen);
    g_autoptr(SpoorChoice) choice =
        due ? spoor_explorer_choose_beside_form(spoor_session_explorer(session), screen,
                                                is_stalled(spoor_session_tally(session)))
            : NULL;
    g_autoptr(SpoorStep) step = NULL;
    *looked = choice != NULL;
    return choice == NULL || spoor_pipeline_follow(session, choice, &step, error);
}

static bool check_progress(SpoorAutopilot *autopilot, const SpoorTally *before, GError **error)
{
    const SpoorSession *session = autopilot->session;
    if (spoor_session_tally(session)->steps > before->steps)
        autopilot->fruitless_turns = 0;
    else
        autopilot->fruitless_turns +=
            spoor_session_tally(session)->number > before->number ? LAUNCH_WEIGHT : 1;
    if (autopilot->fruitless_turns < MOST_FRUITLESS_LAUNCHES * LAUNCH_WEIGHT)
        return true;
    autopilot->fruitless_turns = 0;
    return spoor_fail(
        error, SPOOR_ERROR_DIVERGED,
        "no step can be taken: %s does not stay in front, or all of it is blocked (%s shows). If that "
        "screen belongs to its flow, add 'allow %s'",
        spoor_session_app(session)->package, spoor_session_screen(session)->activity,
        spoor_session_screen(session)->package);
}

bool spoor_autopilot_turn(SpoorAutopilot *autopilot, const char *goal, const SpoorNeed **need, GError **error)
{
    SpoorSession *session = autopilot->session;
    SpoorTally before = *spoor_session_tally(session);
    bool applied = false;
    autopilot->turns++;
    if (!spoor_pipeline_catch_up(session, false, error) ||
        (goal == NULL && !look_around_login(autopilot, &applied, error)) ||
        (!applied &&
         !spoor_rules_apply(autopilot->rules, session, autopilot->last_step, false, &applied, error)))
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
