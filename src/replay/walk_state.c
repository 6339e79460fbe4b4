/* Where a walk stands, and what it has come to. */
#include "path/event_text.h"
#include "replay/walk_private.h"

SpoorLeg *spoor_walk_leg(const SpoorWalk *walk, guint position)
{
    return position < walk->legs->len ? &g_array_index(walk->legs, SpoorLeg, position) : NULL;
}

SpoorLeg *spoor_walk_current_leg(const SpoorWalk *walk)
{
    return spoor_walk_leg(walk, MIN(walk->next, walk->legs->len - 1));
}

const SpoorLeg *spoor_walk_last_sent(const SpoorWalk *walk)
{
    for (guint position = walk->next; position-- > 0;)
        if (spoor_walk_leg(walk, position)->sent != NULL)
            return spoor_walk_leg(walk, position);
    return NULL;
}

const SpoorFinding *spoor_walk_interruption(const SpoorWalk *walk)
{
    guint cursor = walk->findings_read;
    const SpoorFinding *fatal = NULL, *finding = NULL;
    while ((finding = spoor_session_next_finding(walk->session, &cursor)) != NULL) {
        if (spoor_finding_matches(finding, walk->expected))
            return finding;
        if (finding->fatal && fatal == NULL)
            fatal = finding;
    }
    return fatal;
}

bool spoor_walk_is_interrupted(const SpoorWalk *walk)
{
    return spoor_walk_interruption(walk) != NULL;
}

void spoor_walk_note_on(SpoorWalk *walk, SpoorLeg *leg, SpoorNoteKind kind, const char *format, ...)
{
    SpoorNote *note = g_new0(SpoorNote, 1);
    va_list arguments;
    va_start(arguments, format);
    *note = (SpoorNote){.kind = kind, .number = leg->number, .text = g_strdup_vprintf(format, arguments)};
    va_end(arguments);
    g_ptr_array_add(walk->result.notes, note);
    if (kind == SPOOR_NOTE_REPAIR)
        leg->repaired = walk->result.repaired = true;
}

static bool has_missed_every_step(const SpoorWalk *walk)
{
    guint missed = 0, steps = 0;
    for (guint i = 0; i < walk->result.notes->len; i++)
        missed += ((const SpoorNote *)walk->result.notes->pdata[i])->kind == SPOOR_NOTE_SKIP;
    for (guint i = 0; i < walk->legs->len && steps <= missed; i++) {
        SpoorVerb verb = spoor_walk_leg(walk, i)->event->verb;
        steps += verb != SPOOR_VERB_LAUNCH && verb != SPOOR_VERB_STOP && verb != SPOOR_VERB_WAIT;
    }
    return missed >= steps;
}

void spoor_walk_pass_over(SpoorWalk *walk, const char *why)
{
    const SpoorEvent *event = spoor_walk_leg(walk, walk->next)->event;
    walk->result.skipped_expectation |= event->verb == SPOOR_VERB_EXPECT && !event->optional;
    spoor_walk_note(walk, SPOOR_NOTE_SKIP, "passed over: %s", why);
    if (has_missed_every_step(walk)) {
        walk->result.skipped_expectation = true;
        spoor_walk_note(walk, SPOOR_NOTE_SKIP, "every step was passed over, so the path tested nothing");
    }
    walk->next++;
}

const SpoorWalkResult *spoor_walk_result(const SpoorWalk *walk)
{
    return &walk->result;
}

SpoorWalkPosition spoor_walk_position(const SpoorWalk *walk)
{
    const SpoorLeg *leg = spoor_walk_current_leg(walk);
    if (leg == NULL)
        return (SpoorWalkPosition){0};
    return (SpoorWalkPosition){
        .event = leg->event,
        .number = leg->number,
        .last_number = spoor_walk_leg(walk, walk->legs->len - 1)->number,
        .done = walk->next,
        .total = walk->legs->len,
    };
}

SpoorPath *spoor_walk_taken_path(const SpoorWalk *walk, const SpoorPath *path)
{
    SpoorPath *taken = spoor_path_copy_header(path);
    taken->reset = walk->result.reset;
    for (guint i = 0; i < walk->legs->len; i++) {
        const SpoorLeg *leg = spoor_walk_leg(walk, i);
        if (leg->sent == NULL)
            continue;
        SpoorEvent *event = spoor_event_copy(leg->sent);
        event->hints.chooser = leg->event->hints.chooser;
        if (taken->events->len == 0 && event->verb == SPOOR_VERB_LAUNCH)
            g_array_set_size(event->arguments, 0); /* the path's reset says whether it is fresh */
        g_ptr_array_add(taken->events, event);
    }
    return taken;
}

/* Besides a repair: a step that was never run gains its hints, and a password in the clear gains a name. */
static bool has_gained(const SpoorLeg *leg)
{
    if (leg->sent == NULL || leg->sent->verb != leg->event->verb)
        return false;
    return leg->repaired || leg->event->hints.effect == SPOOR_EFFECT_UNKNOWN ||
           spoor_event_uses_secret(leg->event) != spoor_event_uses_secret(leg->sent);
}

SpoorPath *spoor_walk_mended_path(const SpoorWalk *walk, const SpoorPath *path)
{
    SpoorPath *mended = spoor_path_copy(path);
    for (guint i = 0; i < walk->legs->len; i++) {
        const SpoorLeg *leg = spoor_walk_leg(walk, i);
        if (leg->origin < 0 || !has_gained(leg))
            continue;
        g_autoptr(SpoorEvent) old = mended->events->pdata[leg->origin];
        SpoorEvent *fresh = mended->events->pdata[leg->origin] = spoor_event_copy(leg->sent);
        fresh->comment_above = g_steal_pointer(&old->comment_above);
        fresh->comment_after = g_steal_pointer(&old->comment_after);
        fresh->hints.chooser = old->hints.chooser;
        if (old->verb == SPOOR_VERB_LAUNCH)
            g_array_set_size(fresh->arguments, old->arguments->len); /* without what the reset added */
    }
    return mended;
}

char *spoor_walk_repair_key(const SpoorEvent *event)
{
    g_autofree char *line = spoor_event_format(event);
    return g_strdup_printf("%s\n%u\n%s", event->source, event->source_position, line);
}

GPtrArray *spoor_walk_share_repairs(const SpoorWalk *walk)
{
    GPtrArray *steps = g_ptr_array_new_with_free_func((GDestroyNotify)spoor_event_free);
    for (guint i = 0; i < walk->legs->len; i++) {
        const SpoorLeg *leg = spoor_walk_leg(walk, i);
        if (leg->origin >= 0 || leg->event->source == NULL || !leg->repaired || !has_gained(leg))
            continue;
        SpoorEvent *fresh = spoor_event_copy(leg->sent);
        fresh->hints.chooser = leg->event->hints.chooser;
        g_hash_table_replace(spoor_session_repairs(walk->session), spoor_walk_repair_key(leg->event), fresh);
        g_ptr_array_add(steps, spoor_event_copy(fresh));
    }
    return steps;
}
