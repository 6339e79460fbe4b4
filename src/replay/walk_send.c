/* Sending a walk's step, and sending it again if it was lost. */
#include "base/error.h"
#include "replay/walk_private.h"
#include "screen/compare.h"

enum {
    LEAST_REACTION_WAIT_MS = 2000,
    MOST_SENDINGS = 3,
};

/* What follows a password submits it, and too many tries lock an account. */
bool spoor_walk_is_final(const SpoorWalk *walk, guint position)
{
    const SpoorEvent *event = spoor_walk_leg(walk, position)->event;
    if (event->once || spoor_verb_spec(event->verb)->intervention)
        return true;
    return walk->style.chooser == SPOOR_BY_RULE && position > 0 && event->verb != SPOOR_VERB_TYPE &&
           spoor_event_uses_secret(spoor_walk_leg(walk, position - 1)->event);
}

/* An import's gaps are only a record. */
int spoor_walk_gap_before(const SpoorWalk *walk, guint position)
{
    const SpoorLeg *leg = spoor_walk_leg(walk, position);
    if (walk->style.pace == SPOOR_PACE_BLIND)
        return leg != NULL ? walk->style.throttle_ms : -1;
    if (leg == NULL || position == 0 || leg->event->verb == SPOOR_VERB_LAUNCH)
        return -1;
    const SpoorEvent *event = leg->event;
    if (event->has_gap && (walk->style.pace == SPOOR_PACE_TIMED || event->hints.chooser != SPOOR_BY_IMPORT))
        return event->gap_ms;
    return walk->style.pace == SPOOR_PACE_TIMED && event->hints.delay_ms > 0 ? event->hints.delay_ms : -1;
}

/* The guard's labels are for steps that a machine chose. Those of this library have passed the guard of their
 * own run, so they meet it again only where the tester set it; those from elsewhere, on somebody's own phone
 * too. */
static SpoorGuarding guarding_for(const SpoorWalk *walk, const SpoorEvent *event)
{
    SpoorSession *session = walk->session;
    bool by_machine = event->hints.chooser == SPOOR_BY_EXPLORER || event->hints.chooser == SPOOR_BY_IMPORT;
    bool careful = walk->style.trial || walk->style.guarded || spoor_session_guard_is_chosen(session) ||
                   (walk->foreign && spoor_device_info(spoor_session_device(session))->physical);
    if (by_machine && careful)
        return SPOOR_GUARDED;
    return walk->style.chooser == SPOOR_BY_TESTER ? SPOOR_ASK_IF_BLOCKED : SPOOR_BLOCKS_ONLY;
}

static SpoorStep *send_leg(SpoorWalk *walk, const SpoorWidget *widget, GError **error)
{
    SpoorLeg *leg = spoor_walk_leg(walk, walk->next);
    int gap = spoor_walk_gap_before(walk, walk->next + 1);
    bool watched = walk->style.chooser == SPOOR_BY_TESTER && spoor_session_is_watched(walk->session);
    SpoorRequest request = {
        leg->event,
        walk->style.chooser,
        walk->style.reason,
        widget,
        guarding_for(walk, leg->event),
        .patience_ms = watched ? LEAST_REACTION_WAIT_MS : 0,
        .blind = walk->style.pace == SPOOR_PACE_BLIND && leg->event->verb != SPOOR_VERB_EXPECT,
        .hurried = gap >= 0,
        .gap_ms = gap,
    };
    /* Sent before its screen could be read, it goes where the recording touched. */
    request.blind |=
        widget == NULL && leg->event->hints.has_touch && spoor_walk_gap_before(walk, walk->next) >= 0;
    SpoorSession *session = walk->session;
    int number = spoor_session_tally(session)->number;
    SpoorStep *step = spoor_pipeline_step(session, &request, error);
    if (spoor_session_tally(session)->number > number &&
        spoor_session_last_step(session)->event->verb == leg->event->verb) {
        spoor_event_free(leg->recorded);
        leg->recorded = spoor_event_copy(spoor_session_last_step(session)->event);
    }
    if (step != NULL && walk->style.observe != NULL)
        walk->style.observe(leg->event, leg->number, step, walk->style.data);
    return step;
}

/* The step after one whose reaction came only after it had been recorded, or NULL. */
static const SpoorHints *after_late_reaction(const SpoorWalk *walk)
{
    const SpoorHints *recorded = &spoor_walk_leg(walk, walk->next)->event->hints;
    const SpoorLeg *following = spoor_walk_leg(walk, walk->next + 1);
    if (following == NULL || recorded->effect != SPOOR_EFFECT_NONE || recorded->chooser != SPOOR_BY_TESTER)
        return NULL;
    const SpoorHints *next = &following->event->hints;
    return next->before.shape != 0 && next->before.shape != recorded->before.shape ? next : NULL;
}

static bool did_nothing(const SpoorWalk *walk, const SpoorStep *step)
{
    SpoorVerb verb = step->event->verb;
    const char *handlers = step->event->hints.handlers;
    bool handled =
        handlers != NULL && *handlers != '\0' && verb != SPOOR_VERB_TYPE; /* a field's tap has its own */
    return !spoor_walk_has_failed(walk) && step->after != NULL && verb != SPOOR_VERB_LAUNCH &&
           verb != SPOOR_VERB_EXPECT && verb != SPOOR_VERB_WAIT && !handled &&
           step->event->hints.before.content == spoor_screen_content(spoor_session_screen(walk->session));
}

/* Whether the recording changed the screen that this sending has left as it was. A change of text alone
 * counts only on the very screen of the recording, since a clock changes text too. */
static bool seems_lost(const SpoorWalk *walk, const SpoorStep *step)
{
    if (!did_nothing(walk, step))
        return false;
    const SpoorHints *recorded = &spoor_walk_leg(walk, walk->next)->event->hints,
                     *late = after_late_reaction(walk);
    const SpoorSighting *was = &recorded->before, *then = late != NULL ? &late->before : &recorded->after;
    guint64 content = step->event->hints.before.content;
    if (recorded->effect == SPOOR_EFFECT_FAILURE || (then->shape != 0 && then->shape != was->shape))
        return true;
    return then->content != was->content &&
           (step->event->verb == SPOOR_VERB_TYPE ? content != then->content : content == was->content);
}

/* A reaction is timed only to within a capture, and what counts is when the last look began. */
static bool await_effect(SpoorWalk *walk, const SpoorStep *step, GError **error)
{
    SpoorSession *session = walk->session;
    const SpoorHints *late = after_late_reaction(walk);
    gint64 reaction = late != NULL ? MIN(late->delay_ms, walk->style.wait_limit_ms)
                                   : spoor_walk_leg(walk, walk->next)->event->hints.reaction_ms;
    gint64 limit = 2 * reaction + spoor_session_times(session).capture_ms +
                   (walk->style.trial ? TRIAL_WAIT_MS : LEAST_REACTION_WAIT_MS);
    if (walk->awaits_anr && walk->next + 1 == walk->legs->len)
        limit = MAX(limit, ANR_WAIT_MS);
    for (gint64 waited = 0;
         (waited = spoor_session_times(session).seen_ms - spoor_session_times(session).capture_ms -
                   spoor_session_times(session).sent_ms) < limit &&
         seems_lost(walk, step);)
        if (!spoor_walk_poll(walk, waited, error))
            return false;
    return true;
}

bool spoor_walk_send(SpoorWalk *walk, SpoorLocation location, GError **error)
{
    const SpoorEvent *event = spoor_walk_leg(walk, walk->next)->event;
    bool checked = walk->style.pace != SPOOR_PACE_BLIND && spoor_walk_gap_before(walk, walk->next + 1) < 0;
    for (int sendings = 1;; sendings++) {
        g_autoptr(SpoorStep) step = send_leg(walk, location.widget, error);
        if (step == NULL || (checked && !await_effect(walk, step, error)))
            return false;
        if (!checked || !seems_lost(walk, step))
            return true;
        if (sendings == MOST_SENDINGS - walk->style.trial || spoor_walk_is_final(walk, walk->next) ||
            !spoor_walk_can_take(walk, event, &location))
            break;
        spoor_walk_note(walk, SPOOR_NOTE_RECOVERY,
                        "it had no effect, unlike in the recording, so it was sent again");
    }
    /* A person's step had a purpose. The explorer's matters only if a later step then cannot be taken. */
    return walk->seeks_crash || walk->style.trial || event->optional ||
           event->hints.chooser == SPOOR_BY_EXPLORER || event->hints.effect == SPOOR_EFFECT_FAILURE ||
           spoor_fail(error, SPOOR_ERROR_DIVERGED, "%s",
                      spoor_walk_is_final(walk, walk->next) ? "it had no effect, and may not be sent twice"
                                                            : "it had no effect, however often it was sent");
}
