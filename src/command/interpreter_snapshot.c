/* The picture of an interpreter that a front end draws. */
#include "command/interpreter.h"

#include "run/aim.h"
#include "run/intervene.h"

static SpoorChoice *next_choice(SpoorInterpreter *interpreter)
{
    SpoorSession *session = interpreter->session;
    if (interpreter->mode == SPOOR_MODE_GOING)
        return spoor_explorer_choose_toward(session->explorer, session->screen, interpreter->goal, NULL);
    if (interpreter->mode == SPOOR_MODE_SHRINKING)
        return NULL;
    if (interpreter->replay == NULL)
        return spoor_explorer_choose(session->explorer, session->screen);
    const SpoorWalk *walk = interpreter->replay->explainer != NULL ? interpreter->replay->walk : NULL;
    const SpoorLeg *leg = walk != NULL ? spoor_walk_leg(walk, walk->next) : NULL;
    SpoorReset reset = session->options.has_reset ? session->options.reset : interpreter->replay->path->reset;
    SpoorChoice *choice = g_new0(SpoorChoice, 1);
    choice->event =
        leg != NULL ? spoor_event_copy(leg->event)
                    : spoor_event_new(SPOOR_VERB_LAUNCH, reset == SPOOR_RESET_CLEAR ? "fresh" : NULL, NULL);
    choice->widget = spoor_aim_locate(choice->event, session->screen).widget;
    choice->reason = g_strdup_printf("replaying %s", interpreter->replay->target);
    return choice;
}

static char *status_of(const SpoorInterpreter *interpreter)
{
    const SpoorReplay *replay = interpreter->replay;
    if (interpreter->mode == SPOOR_MODE_SHRINKING && interpreter->session->last_step != NULL)
        return g_strdup(interpreter->session->last_step->reason);
    if (interpreter->status != NULL || replay == NULL || replay->explainer == NULL || replay->walk == NULL)
        return g_strdup(interpreter->status);
    g_autofree char *attempt =
        replay->settings.times > 1
            ? g_strdup_printf(", attempt %u of %d", replay->attempts->len + 1, replay->settings.times)
            : g_strdup("");
    return g_strdup_printf("%s: step %u of %u%s", replay->target,
                           MIN(replay->walk->next + 1, replay->walk->legs->len), replay->walk->legs->len,
                           attempt);
}

static void describe_screen(SpoorInterpreter *interpreter, SpoorSnapshot *snapshot)
{
    SpoorSession *session = interpreter->session;
    snapshot->screen = spoor_screen_ref(session->screen);
    if (session->last_step != NULL && session->last_step->before != NULL)
        snapshot->previous = spoor_screen_ref(session->last_step->before);
    snapshot->sets = spoor_explorer_sets(session->explorer, session->screen);
    snapshot->next = next_choice(interpreter);
    bool answered = session->last_step != NULL && spoor_event_uses_secret(session->last_step->event);
    const SpoorNeed *need = answered ? NULL : spoor_autopilot_need(interpreter->autopilot);
    if (need != NULL) {
        snapshot->need = g_strdup(need->suggestion);
        snapshot->need_command = g_strdup(need->command);
    }
    const GPtrArray *trail = session->tally.trail;
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    g_strv_builder_add(names, session->screen->activity);
    for (guint i = trail->len; i-- > 0;)
        if (g_strcmp0(trail->pdata[i], session->screen->activity) != 0)
            g_strv_builder_add(names, trail->pdata[i]);
    snapshot->trail = g_strv_builder_end(names);
}

SpoorSnapshot *spoor_interpreter_snapshot(SpoorInterpreter *interpreter)
{
    SpoorSession *session = interpreter->session;
    const SpoorTally *tally = &session->tally;
    const SpoorDeviceInfo *info = spoor_device_info(session->device);
    SpoorSnapshot *snapshot = spoor_snapshot_new();
    *snapshot = (SpoorSnapshot){
        .package = g_strdup(session->app->package),
        .build = g_strdup(session->app->build),
        .serial = g_strdup(info->serial),
        .driver = g_strdup(info->driver),
        .strategy = session->options.strategy,
        .mode = interpreter->mode,
        .status = status_of(interpreter),
        .run = session->run,
        .steps = tally->steps,
        .activities = (int)g_hash_table_size(tally->activities),
        .screens = (int)g_hash_table_size(tally->states),
        .crashes = (int)g_hash_table_size(tally->crashes),
        .declared = session->app->activities != NULL ? (int)g_strv_length(session->app->activities) : 0,
        .marked_steps = tally->steps - tally->steps_at_mark,
        .taken_over = tally->takeover_first > 0 ? tally->takeover_last - tally->takeover_first + 1 : 0,
        .hand_lines = spoor_hands_lines(interpreter->hands),
        .gallery_plan =
            spoor_intervention_plan(session, &(SpoorInput){SPOOR_VERB_QR, .switches = SPOOR_SWITCH_GALLERY}),
    };
    for (int verb = 0; verb < SPOOR_VERB_COUNT; verb++)
        snapshot->plans[verb] = spoor_verb_spec((SpoorVerb)verb)->intervention
                                    ? spoor_intervention_plan(session, &(SpoorInput){(SpoorVerb)verb})
                                    : (SpoorPlan){SPOOR_MEANS_DEVICE, "through the driver"};
    describe_screen(interpreter, snapshot);
    return snapshot;
}
