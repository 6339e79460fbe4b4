#include "cli/replay_json.h"

#include "cli/cli.h"

static const char *const outcome_keys[SPOOR_OUTCOME_COUNT] = {"same_crash_same_step", "same_crash_elsewhere",
                                                              "another_crash", "no_crash"};

json_t *spoor_verdict_json(const SpoorVerdict *verdict)
{
    json_t *causes = json_object(), *outcomes = json_object();
    for (int i = 0; i < SPOOR_CAUSE_COUNT; i++)
        if (verdict->causes[i] > 0)
            json_object_set_new(causes, spoor_cause_name((SpoorCause)i), json_integer(verdict->causes[i]));
    for (int i = 0; i < SPOOR_OUTCOME_COUNT; i++)
        json_object_set_new(outcomes, outcome_keys[i], json_integer(verdict->outcomes[i]));
    return json_pack("{s:i, s:i, s:o, s:f, s:[f, f], s:o}", "attempts", verdict->attempts, "matched",
                     verdict->matched, "causes", causes, "rate",
                     (double)verdict->matched / MAX(verdict->attempts, 1), "interval", verdict->low,
                     verdict->high, "outcomes", outcomes);
}

static json_t *divergence_json(const SpoorDivergence *divergence)
{
    if (divergence == NULL)
        return json_null();
    return json_pack("{s:i, s:o, s:s, s:o, s:o}", "step", divergence->number, "line",
                     spoor_json_text(divergence->line), "cause", spoor_cause_name(divergence->cause),
                     "detail", spoor_json_text(divergence->detail), "diff",
                     spoor_json_text(divergence->diff));
}

static json_t *attempt_json(const SpoorAttempt *attempt)
{
    static const char *const kinds[] = {"repair", "recovery", "skip", "left-out"};
    const SpoorFinding *finding = attempt->walked.finding;
    json_t *notes = json_array();
    for (guint i = 0; i < attempt->walked.notes->len; i++) {
        const SpoorNote *note = attempt->walked.notes->pdata[i];
        json_array_append_new(notes, json_pack("{s:s, s:i, s:o}", "kind", kinds[note->kind], "step",
                                               note->number, "text", spoor_json_text(note->text)));
    }
    return json_pack("{s:s, s:b, s:s, s:s, s:o, s:o, s:o}", "mode", spoor_replay_mode_name(attempt->mode),
                     "matched", attempt->matched, "health", spoor_health_name(attempt->health), "outcome",
                     outcome_keys[attempt->outcome], "failure",
                     spoor_json_text(finding != NULL ? finding->title : NULL), "divergence",
                     divergence_json(attempt->divergence), "notes", notes);
}

json_t *spoor_replay_json(const SpoorReplay *replay)
{
    const SpoorReplayResult *replayed = spoor_replay_result(replay);
    SpoorVerdict verdict = spoor_verdict_of(replay);
    json_t *result = spoor_verdict_json(&verdict), *attempts = json_array();
    for (guint i = 0; i < replayed->attempts->len; i++)
        json_array_append_new(attempts, attempt_json(replayed->attempts->pdata[i]));
    json_object_set_new(result, "target", spoor_json_text(replayed->target));
    json_object_set_new(result, "health", json_string(spoor_health_name(verdict.health)));
    json_object_set_new(result, "details", attempts);
    return result;
}
