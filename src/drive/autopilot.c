#include "drive/autopilot.h"

#include "base/error.h"
#include "library/coverage.h"
#include "run/pipeline.h"
#include "screen/activity.h"
#include "screen/identity.h"

enum {
    STALL_STEPS = 200,
    /* Launches and refused choices use no budget, so without a bound they could go on for ever. Each has a
     * cost, and the costs since the last step that counts have a limit: 12 launches. */
    REFUSAL_COST = 1,
    LAUNCH_COST = 20,
    MOST_WASTE = 12 * LAUNCH_COST,
};

struct SpoorAutopilot {
    SpoorSession *session;
    SpoorRules *rules;
    int last_step;              /* the count of the run's steps at which its budget ends; 0 for never */
    GHashTable *told_needs;     /* each is a need's name and then a page's id */
    GHashTable *checked_shapes; /* of guint64: screens that have been checked for needs */
    bool told_stall;
    bool has_explored;
    int waste;
};

SpoorAutopilot *spoor_autopilot_new(SpoorSession *session)
{
    SpoorAutopilot *autopilot = g_new0(SpoorAutopilot, 1);
    autopilot->session = session;
    autopilot->rules = spoor_rules_new(session);
    autopilot->told_needs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    autopilot->checked_shapes = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    return autopilot;
}

void spoor_autopilot_free(SpoorAutopilot *autopilot)
{
    spoor_rules_free(autopilot->rules);
    g_hash_table_unref(autopilot->told_needs);
    g_hash_table_unref(autopilot->checked_shapes);
    g_free(autopilot);
}

SpoorRules *spoor_autopilot_rules(const SpoorAutopilot *autopilot)
{
    return autopilot->rules;
}

void spoor_autopilot_set_budget(SpoorAutopilot *autopilot, int steps)
{
    gint64 last_step = (gint64)spoor_session_tally(autopilot->session)->steps + steps;
    autopilot->last_step = steps > 0 ? (int)MIN(last_step, G_MAXINT) : 0;
}

int spoor_autopilot_last_step(const SpoorAutopilot *autopilot)
{
    return autopilot->last_step;
}

bool spoor_autopilot_budget_is_spent(const SpoorAutopilot *autopilot)
{
    return autopilot->last_step > 0 && spoor_session_tally(autopilot->session)->steps >= autopilot->last_step;
}

void spoor_autopilot_tell_unused_orders(const SpoorAutopilot *autopilot)
{
    if (!autopilot->has_explored)
        return;
    spoor_rules_tell_unused(autopilot->rules);
    g_auto(GStrv) lines = spoor_guard_report(spoor_session_guard(autopilot->session));
    for (char **line = lines; *line != NULL; line++)
        spoor_session_say(autopilot->session, "%s", *line);
}

const SpoorNeed *spoor_autopilot_need(const SpoorAutopilot *autopilot)
{
    const SpoorScreen *screen = spoor_session_screen(autopilot->session);
    if (!spoor_session_is_in_app(autopilot->session, screen) || spoor_rules_cover(autopilot->rules, screen))
        return NULL;
    return spoor_screen_need(screen);
}

static bool is_stalled(const SpoorSession *session)
{
    const SpoorTally *tally = spoor_session_tally(session);
    return tally->steps - tally->steps_at_progress >= STALL_STEPS;
}

static const SpoorNeed *find_new_need(SpoorAutopilot *autopilot)
{
    const SpoorScreen *screen = spoor_session_screen(autopilot->session);
    if (!spoor_session_is_in_app(autopilot->session, screen))
        return NULL;
    autopilot->told_stall &= is_stalled(autopilot->session);
    if (is_stalled(autopilot->session) && !autopilot->told_stall) {
        autopilot->told_stall = true;
        return spoor_need_stalled();
    }
    guint64 shape = spoor_screen_shape(screen);
    if (!g_hash_table_add(autopilot->checked_shapes, g_memdup2(&shape, sizeof shape)))
        return NULL;
    const SpoorNeed *need = spoor_autopilot_need(autopilot);
    if (need == NULL)
        return NULL;
    char *key =
        g_strdup_printf("%s %" G_GINT64_FORMAT, need->name, spoor_session_page(autopilot->session, NULL));
    return g_hash_table_add(autopilot->told_needs, key) ? need : NULL;
}

static bool tell_need(SpoorSession *session, const SpoorNeed *need, GError **error)
{
    const char *activity = spoor_session_screen(session)->activity;
    const char *name = NULL;
    gint64 page = spoor_session_page(session, &name);
    g_autofree char *text =
        g_strdup_printf("%s: %s", name != NULL ? name : spoor_activity_short(activity), need->suggestion);
    spoor_session_alert(session, text);
    SpoorPlace place = {
        .package = spoor_session_app(session)->package,
        .activity = (char *)activity,
        .need = (char *)need->name,
        .suggestion = (char *)need->suggestion,
        .run = spoor_session_run(session),
        .number = spoor_session_tally(session)->number,
        .page = page,
    };
    return spoor_library_note_place(spoor_session_library(session), &place, error);
}

/* Takes `chosen`. If that is NULL, `error` is set already. */
static bool follow(SpoorSession *session, SpoorChoice *chosen, GError **error)
{
    g_autoptr(SpoorChoice) choice = chosen;
    g_autoptr(SpoorStep) step = NULL;
    return choice != NULL && spoor_pipeline_follow(session, choice, &step, error);
}

/* A rule leaves a login at once, so the rest of that screen comes first where it is known to lead on, or when
 * nothing else brings news. NULL otherwise. */
static SpoorChoice *choose_beside_login(const SpoorAutopilot *autopilot)
{
    SpoorSession *session = autopilot->session;
    SpoorScreen *screen = spoor_session_screen(session);
    bool is_covered = spoor_session_is_in_app(session, screen) && spoor_rules_cover(autopilot->rules, screen);
    if (!is_covered || !spoor_screen_is_login(screen))
        return NULL;
    return spoor_explorer_choose_beside_form(spoor_session_explorer(session), screen, is_stalled(session));
}

SpoorChoice *spoor_autopilot_announce(const SpoorAutopilot *autopilot, const char *goal)
{
    SpoorExplorer *explorer = spoor_session_explorer(autopilot->session);
    SpoorScreen *screen = spoor_session_screen(autopilot->session);
    SpoorChoice *choice = goal == NULL ? choose_beside_login(autopilot) : NULL;
    if (choice == NULL)
        choice = spoor_rules_announce(autopilot->rules);
    if (choice != NULL)
        return choice;
    return goal != NULL ? spoor_explorer_choose_toward(explorer, screen, goal, NULL)
                        : spoor_explorer_choose(explorer, screen);
}

static bool act(SpoorAutopilot *autopilot, const char *goal, const SpoorNeed **need, GError **error)
{
    SpoorSession *session = autopilot->session;
    SpoorChoice *beside_login = goal == NULL ? choose_beside_login(autopilot) : NULL;
    if (beside_login != NULL)
        return follow(session, beside_login, error);
    bool applied = false;
    if (!spoor_rules_apply(autopilot->rules, autopilot->last_step, false, &applied, error))
        return false;
    if (applied)
        return true;
    SpoorExplorer *explorer = spoor_session_explorer(session);
    SpoorScreen *screen = spoor_session_screen(session);
    if (goal != NULL)
        return follow(session, spoor_explorer_choose_toward(explorer, screen, goal, error), error);
    const SpoorNeed *found = find_new_need(autopilot);
    if (found != NULL && !tell_need(session, found, error))
        return false;
    if (found != NULL && need != NULL) {
        *need = found;
        return true;
    }
    return follow(session, spoor_explorer_choose(explorer, screen), error);
}

bool spoor_autopilot_turn(SpoorAutopilot *autopilot, const char *goal, const SpoorNeed **need, GError **error)
{
    SpoorSession *session = autopilot->session;
    const SpoorTally *tally = spoor_session_tally(session);
    int steps_before = tally->steps, number_before = tally->number;
    autopilot->has_explored |= goal == NULL;
    if (!spoor_pipeline_catch_up(session, false, error) || !act(autopilot, goal, need, error))
        return false;
    if (tally->steps > steps_before)
        autopilot->waste = 0;
    else
        autopilot->waste += tally->number > number_before ? LAUNCH_COST : REFUSAL_COST;
    if (autopilot->waste < MOST_WASTE)
        return true;
    autopilot->waste = 0;
    const SpoorScreen *screen = spoor_session_screen(session);
    return spoor_fail(
        error, SPOOR_ERROR_DIVERGED,
        "no step can be taken: %s does not stay in front, or all of it is blocked (%s shows). If that "
        "screen belongs to its flow, add 'allow %s'",
        spoor_session_app(session)->package, screen->activity, screen->package);
}
