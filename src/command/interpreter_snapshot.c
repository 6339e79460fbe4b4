/* The picture of an interpreter that a front end draws. */
#include "command/interpreter_private.h"

#include "run/aim.h"
#include "run/pipeline.h"

/* Between attempts it is the reset. Caller frees. */
static SpoorEvent *next_event_of(const SpoorReplay *replay, const SpoorOptions *options)
{
    const SpoorWalk *walk = spoor_replay_walk(replay);
    SpoorWalkPosition position = walk != NULL ? spoor_walk_position(walk) : (SpoorWalkPosition){0};
    if (position.done < position.total)
        return spoor_event_copy(position.event);
    SpoorReset reset = options->has_reset ? options->reset : spoor_replay_result(replay)->path->reset;
    return spoor_event_new(SPOOR_VERB_LAUNCH, reset == SPOOR_RESET_CLEAR ? "fresh" : NULL, NULL);
}

static SpoorChoice *next_choice(SpoorInterpreter *interpreter)
{
    SpoorSession *session = interpreter->session;
    if (interpreter->mode == SPOOR_MODE_GOING)
        return spoor_autopilot_announce(interpreter->autopilot, interpreter->goal);
    if (interpreter->mode == SPOOR_MODE_SHRINKING)
        return NULL;
    if (interpreter->replay == NULL)
        return spoor_autopilot_announce(interpreter->autopilot, NULL);
    SpoorChoice *choice = g_new0(SpoorChoice, 1);
    choice->event = next_event_of(interpreter->replay, spoor_session_options(session));
    choice->widget = spoor_aim_locate(choice->event, spoor_session_screen(session)).widget;
    choice->reason = g_strdup_printf("replaying %s", spoor_replay_result(interpreter->replay)->target);
    return choice;
}

static char *status_of(const SpoorInterpreter *interpreter)
{
    if (interpreter->mode == SPOOR_MODE_SHRINKING && spoor_session_last_step(interpreter->session) != NULL)
        return g_strdup(spoor_session_last_step(interpreter->session)->reason);
    const SpoorWalk *walk = interpreter->replay != NULL ? spoor_replay_walk(interpreter->replay) : NULL;
    if (interpreter->status != NULL || walk == NULL)
        return g_strdup(interpreter->status);
    const SpoorReplayResult *result = spoor_replay_result(interpreter->replay);
    SpoorWalkPosition position = spoor_walk_position(walk);
    GString *status = g_string_new(NULL);
    g_string_printf(status, "%s: step %u of %u", result->target, MIN(position.done + 1, position.total),
                    position.total);
    if (result->settings.times > 1)
        g_string_append_printf(status, ", attempt %u of %d", result->attempts->len + 1,
                               result->settings.times);
    return g_string_free(status, FALSE);
}

static void describe_screen(SpoorInterpreter *interpreter, SpoorSnapshot *snapshot)
{
    SpoorSession *session = interpreter->session;
    SpoorScreen *screen = spoor_session_screen(session);
    const SpoorStep *last = spoor_session_last_step(session);
    snapshot->screen = spoor_screen_ref(screen);
    if (last != NULL && last->before != NULL)
        snapshot->previous = spoor_screen_ref(last->before);
    snapshot->sets = spoor_explorer_sets(spoor_session_explorer(session), screen);
    snapshot->next = next_choice(interpreter);
    bool answered = last != NULL && spoor_event_uses_secret(last->event);
    const SpoorNeed *need = answered ? NULL : spoor_autopilot_need(interpreter->autopilot);
    if (need != NULL) {
        snapshot->need = g_strdup(need->suggestion);
        snapshot->need_command = g_strdup(need->command);
    }
    const SpoorBackStack *trail = &spoor_session_tally(session)->trail;
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    const char *page = NULL;
    if (spoor_session_page(session, &page) != 0)
        g_strv_builder_add(names, page);
    for (guint i = page != NULL ? trail->length : 0; i-- > 0;)
        if (g_strcmp0(trail->places[i], page) != 0)
            g_strv_builder_add(names, trail->places[i]);
    snapshot->trail = g_strv_builder_end(names);
}

SpoorSnapshot *spoor_interpreter_snapshot(SpoorInterpreter *interpreter)
{
    SpoorSession *session = interpreter->session;
    const SpoorApp *app = spoor_session_app(session);
    const SpoorTally *tally = spoor_session_tally(session);
    const SpoorDeviceInfo *info = spoor_device_info(spoor_session_device(session));
    SpoorSnapshot *snapshot = g_atomic_rc_box_new0(SpoorSnapshot);
    *snapshot = (SpoorSnapshot){
        .package = g_strdup(app->package),
        .build = g_strdup(app->build),
        .serial = g_strdup(info->serial),
        .driver = g_strdup(info->driver),
        .strategy = spoor_session_options(session)->strategy,
        .mode = interpreter->mode,
        .status = status_of(interpreter),
        .run = spoor_session_run(session),
        .steps = tally->steps,
        .pages = tally->pages,
        .activities = tally->activities,
        .screens = tally->screens,
        .crashes = tally->crashes,
        .findings = tally->findings,
        .code_coverage = spoor_session_code_coverage(session),
        .declared = app->activities != NULL ? (int)g_strv_length(app->activities) : 0,
        .marked_steps = tally->steps - tally->steps_at_mark,
        .taken_over = tally->takeover_first > 0 ? tally->takeover_last - tally->takeover_first + 1 : 0,
        .hand_lines = spoor_hands_lines(interpreter->hands),
    };
    for (SpoorVerb verb = 0; verb < SPOOR_VERB_COUNT; verb++) {
        const SpoorVerbSpec *spec = spoor_verb_spec(verb);
        snapshot->plans[verb] = spec->intervention
                                    ? spoor_intervention_plan(session, &(SpoorInput){.verb = verb})
                                    : (SpoorPlan){.means = SPOOR_MEANS_DEVICE, .how = "through the driver"};
        if (spec->variant != 0)
            snapshot->variant_plans[verb] =
                spoor_intervention_plan(session, &(SpoorInput){.verb = verb, .switches = spec->variant});
    }
    describe_screen(interpreter, snapshot);
    return snapshot;
}

SpoorSnapshot *spoor_snapshot_ref(SpoorSnapshot *snapshot)
{
    return g_atomic_rc_box_acquire(snapshot);
}

static void clear_snapshot(gpointer data)
{
    SpoorSnapshot *snapshot = data;
    g_free(snapshot->package);
    g_free(snapshot->build);
    g_free(snapshot->serial);
    g_free(snapshot->driver);
    g_free(snapshot->status);
    g_free(snapshot->code_coverage);
    g_free(snapshot->agent);
    g_clear_pointer(&snapshot->screen, spoor_screen_unref);
    g_clear_pointer(&snapshot->previous, spoor_screen_unref);
    g_clear_pointer(&snapshot->picture, spoor_picture_unref);
    g_free(snapshot->why_no_picture);
    g_free(snapshot->sets);
    g_strfreev(snapshot->trail);
    g_clear_pointer(&snapshot->next, spoor_choice_free);
    g_free(snapshot->need);
    g_free(snapshot->need_command);
    g_strfreev(snapshot->hand_lines);
}

void spoor_snapshot_unref(SpoorSnapshot *snapshot)
{
    g_atomic_rc_box_release_full(snapshot, clear_snapshot);
}
