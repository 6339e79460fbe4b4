#include "replay/verdict.h"

#include <math.h>
#include <string.h>

#include "base/error.h"
#include "base/file.h"
#include "base/text.h"
#include "library/findings.h"
#include "library/paths.h"
#include "library/replays.h"
#include "library/shared.h"
#include "library/target.h"

#define Z_95 1.959964

enum {
    DIFF_LINES_SHOWN = 24
};

/* Unlike the normal approximation, it says something sensible about 10 out of 10. */
static void wilson_interval(SpoorVerdict *verdict)
{
    double n = MAX(verdict->attempts, 1), rate = verdict->matched / n, z2 = Z_95 * Z_95;
    double centre = rate + z2 / (2 * n), spread = Z_95 * sqrt(rate * (1 - rate) / n + z2 / (4 * n * n));
    verdict->low = MAX(0, (centre - spread) / (1 + z2 / n));
    verdict->high = MIN(1, (centre + spread) / (1 + z2 / n));
}

SpoorVerdict spoor_verdict_of(const SpoorReplay *replay)
{
    const SpoorReplayResult *result = spoor_replay_result(replay);
    SpoorVerdict verdict = {.attempts = (int)result->attempts->len};
    bool fails_otherwise = false;
    for (guint i = 0; i < result->attempts->len; i++) {
        const SpoorAttempt *attempt = result->attempts->pdata[i];
        verdict.matched += attempt->matched;
        verdict.clean += attempt->health <= SPOOR_HEALTH_REPAIRED && attempt->walked.finding == NULL &&
                         !attempt->walked.failed_on_the_way;
        verdict.outcomes[attempt->outcome]++;
        if (!attempt->matched)
            verdict.causes[attempt->divergence != NULL ? attempt->divergence->cause : SPOOR_CAUSE_UNKNOWN]++;
        verdict.health =
            attempt->walked.failed_on_the_way ? SPOOR_HEALTH_CRASHED : MAX(verdict.health, attempt->health);
        verdict.duration_ms += attempt->duration_ms;
        verdict.known |= attempt->known;
        fails_otherwise |= !attempt->known &&
                           (attempt->health >= SPOOR_HEALTH_DIVERGED || attempt->walked.failed_on_the_way);
    }
    verdict.known &= !fails_otherwise;
    wilson_interval(&verdict);
    return verdict;
}

void spoor_verdict_add(SpoorVerdict *total, const SpoorVerdict *verdict)
{
    total->attempts += verdict->attempts;
    total->matched += verdict->matched;
    for (int i = 0; i < SPOOR_OUTCOME_COUNT; i++)
        total->outcomes[i] += verdict->outcomes[i];
    for (int i = 0; i < SPOOR_CAUSE_COUNT; i++)
        total->causes[i] += verdict->causes[i];
    total->health = MAX(total->health, verdict->health);
    total->duration_ms += verdict->duration_ms;
    wilson_interval(total);
}

char *spoor_verdict_headline(const SpoorReplay *replay)
{
    const SpoorReplayResult *result = spoor_replay_result(replay);
    SpoorVerdict verdict = spoor_verdict_of(replay);
    GString *line = g_string_new(NULL);
    bool seeks_finding = spoor_path_sought(result->path) != NULL;
    g_string_printf(line, "%s: ", result->target);
    if (verdict.attempts == 0)
        g_string_append(line, "not replayed");
    else if (spoor_finding_is_bug(result->path->expected) && verdict.matched == verdict.attempts)
        g_string_append_printf(line, "the phone is on the page of the bug \"%s\", for you to judge",
                               result->path->expected->title);
    else if (verdict.known)
        g_string_append_printf(line, "fails on a known finding (%s)", result->path->known->title);
    else if (seeks_finding && verdict.matched > 0)
        g_string_append(line, "reproduced");
    else if (seeks_finding && verdict.health <= SPOOR_HEALTH_REPAIRED)
        g_string_append_printf(line, "walked to its end without the %s",
                               spoor_finding_noun(result->path->expected));
    else
        g_string_append(line, spoor_health_name(verdict.health));
    int length = spoor_path_length(result->path);
    if (verdict.attempts == 1 && verdict.matched == 1 && !seeks_finding)
        g_string_append_printf(line, ", %d step%s replayed", length, spoor_plural(length));
    if (verdict.attempts > 1)
        g_string_append_printf(line,
                               "; %d of %d attempts ended as recorded, %.0f%% (95%% interval %.0f-%.0f%%)",
                               verdict.matched, verdict.attempts, 100.0 * verdict.matched / verdict.attempts,
                               100 * verdict.low, 100 * verdict.high);
    if (result->path->known != NULL && verdict.attempts > 0 && verdict.health <= SPOOR_HEALTH_REPAIRED)
        g_string_append(
            line, "; its known finding did not come, and 'spoor path fails-on NAME' takes that mark off");
    return g_string_free(line, FALSE);
}

static void append_diff(GString *out, const char *diff)
{
    g_auto(GStrv) lines = g_strsplit(diff, "\n", -1);
    int count = (int)g_strv_length(lines) - 1, shown[2] = {0}, hidden = 0;
    if (count > 0)
        g_string_append(out, "    the expected tree (-) and the actual one (+):\n");
    for (int i = 0; i < count; i++) {
        if (shown[*lines[i] == '+']++ < DIFF_LINES_SHOWN / 2)
            g_string_append_printf(out, "    %s\n", lines[i]);
        else
            hidden++;
    }
    if (hidden > 0)
        g_string_append_printf(out, "    and %d more line%s\n", hidden, spoor_plural(hidden));
}

static void append_divergence(GString *out, const SpoorAttempt *attempt, bool with_diff)
{
    const SpoorDivergence *divergence = attempt->divergence;
    g_string_append_printf(out, "  step %d diverged: %s\n    %s\n    cause: %s\n", divergence->number,
                           divergence->line, divergence->detail, spoor_cause_name(divergence->cause));
    if (attempt->walked.reset != SPOOR_RESET_CLEAR && divergence->cause >= SPOOR_CAUSE_DYNAMIC_CONTENT)
        g_string_append(
            out,
            "    the app kept its data, and leftover data can change its screens; --reset clear wipes it\n");
    if (with_diff && divergence->diff != NULL)
        append_diff(out, divergence->diff);
}

/* The steps that a lean attempt leaves out are many, and are told in one line. */
static void append_notes(GString *out, const SpoorAttempt *attempt)
{
    g_autoptr(GString) idle = g_string_new(NULL);
    for (guint i = 0; i < attempt->walked.notes->len; i++) {
        const SpoorNote *note = attempt->walked.notes->pdata[i];
        if (note->kind == SPOOR_NOTE_IDLE)
            g_string_append_printf(idle, "%s%s", idle->len > 0 ? ", " : "", note->text);
        else
            g_string_append_printf(out, "  step %d%s: %s\n", note->number,
                                   note->kind == SPOOR_NOTE_REPAIR ? " repaired" : "", note->text);
    }
    if (idle->len > 0)
        g_string_append_printf(
            out, "  left out, as the explorer's steps that did nothing when recorded: %s\n", idle->str);
}

static void append_table(GString *out, const char *title, const char *const *names, const int *counts,
                         int rows)
{
    int total = 0;
    for (int i = 0; i < rows; i++)
        total += counts[i];
    if (total > 0)
        g_string_append_printf(out, "%s\n", title);
    for (int i = 0; i < rows && total > 0; i++)
        g_string_append_printf(out, "  %-28s %4d %5.1f%%\n", names[i], counts[i], 100.0 * counts[i] / total);
}

static void append_tables(GString *out, const SpoorReplay *replay)
{
    static const char *const of_crash[SPOOR_OUTCOME_COUNT] = {
        "same crash at the same step", "same crash elsewhere", "another crash", "no crash"};
    static const char *const of_finding[SPOOR_OUTCOME_COUNT] = {"found at the same step", "found elsewhere",
                                                                "a crash instead", "not found"};
    const char *const *outcomes =
        spoor_finding_is_crash(spoor_replay_result(replay)->path->expected) ? of_crash : of_finding;
    SpoorVerdict verdict = spoor_verdict_of(replay);
    const char *causes[SPOOR_CAUSE_COUNT];
    for (int i = 0; i < SPOOR_CAUSE_COUNT; i++)
        causes[i] = spoor_cause_name((SpoorCause)i);
    if (spoor_path_sought(spoor_replay_result(replay)->path) != NULL)
        append_table(out, "outcomes", outcomes, verdict.outcomes, SPOOR_OUTCOME_COUNT);
    if (verdict.health >= SPOOR_HEALTH_DIVERGED)
        append_table(out, "causes of the attempts that did not", causes, verdict.causes, SPOOR_CAUSE_COUNT);
}

char *spoor_verdict_details(const SpoorReplay *replay, bool with_diff)
{
    const SpoorReplayResult *result = spoor_replay_result(replay);
    GString *out = g_string_new(NULL);
    g_autofree char *previous = NULL;
    bool diff_shown = !with_diff;
    for (guint i = 0; i < result->attempts->len; i++) {
        const SpoorAttempt *attempt = result->attempts->pdata[i];
        g_autoptr(GString) text = g_string_new(NULL);
        append_notes(text, attempt);
        if (attempt->divergence != NULL && attempt->health >= SPOOR_HEALTH_DIVERGED)
            append_divergence(text, attempt, !diff_shown);
        diff_shown |= attempt->divergence != NULL;
        if (attempt->walked.finding != NULL && (!attempt->matched || result->attempts->len == 1))
            g_string_append_printf(text, "  step %d failed: %s\n", attempt->walked.found_at,
                                   attempt->walked.finding->title);
        if (text->len == 0)
            continue;
        bool repeats = g_strcmp0(text->str, previous) == 0;
        if (result->attempts->len > 1)
            g_string_append_printf(out, "attempt %u (%s)%s\n", i + 1, spoor_replay_mode_name(attempt->mode),
                                   repeats ? ": as above" : "");
        g_string_append(out, repeats ? "" : text->str);
        spoor_text_set(&previous, text->str);
    }
    if (result->attempts->len > 1)
        append_tables(out, replay);
    return g_string_free(out, FALSE);
}

static bool gains_selectors(const SpoorReplayResult *result)
{
    for (guint i = 0; i < result->path->events->len; i++) {
        const SpoorEvent *old = result->path->events->pdata[i], *fresh = result->mended->events->pdata[i];
        if (old->hints.chooser == SPOOR_BY_IMPORT && spoor_selector_is_empty(&old->selector) &&
            !spoor_selector_is_empty(&fresh->selector))
            return true;
    }
    return false;
}

static bool is_stored(SpoorLibrary *library, const char *package, const char *target)
{
    return spoor_target_origin(library, target) == SPOOR_FROM_NAME &&
           spoor_library_has_path(library, package, spoor_path_bare_name(target));
}

/* A file whose hints have no hashes gets none. */
static bool is_for_review(SpoorLibrary *library, const char *file)
{
    g_autoptr(SpoorPath) path = spoor_library_target(library, file, NULL);
    for (guint i = 0; path != NULL && i < path->events->len; i++)
        if (((const SpoorEvent *)path->events->pdata[i])->hints.after.digest != 0)
            return false;
    return true;
}

static bool save_mended(SpoorSession *session, const SpoorPath *path, const char *target, GError **error)
{
    SpoorLibrary *library = spoor_session_library(session);
    g_autoptr(SpoorPath) mended = spoor_path_copy(path);
    if (is_stored(library, path->package, target)) {
        /* The tester may have trusted it since the replay began. */
        g_autoptr(SpoorPath) current = spoor_library_path(library, target, NULL);
        mended->foreign = current != NULL && current->foreign;
        if (!spoor_library_save_path(library, mended, true, error))
            return false;
    } else if (spoor_target_origin(library, target) == SPOOR_FROM_FILE) {
        if (g_strcmp0(mended->name, target) == 0)
            g_clear_pointer(&mended->name, g_free); /* the file gave it none */
        g_autofree char *text = is_for_review(library, target) ? spoor_path_format_for_review(mended)
                                                               : spoor_path_format(mended, true);
        if (!spoor_write_file(target, text, -1, error))
            return false;
    } else {
        g_warning("%s is a record and is not updated; 'spoor path cut' makes a path of it", target);
        return true;
    }
    spoor_session_say(session, "%s now holds the selectors that this replay found", target);
    return true;
}

/* Writes the steps from `*next` on that have one source, and moves past them. */
static bool write_included(const SpoorReplayResult *result, guint *next, GError **error)
{
    const char *source = ((const SpoorEvent *)result->shared->pdata[*next])->source;
    SpoorLibrary *library = spoor_session_library(result->session);
    const char *target = spoor_library_suite_target(library, source);
    g_autoptr(SpoorPath) path = spoor_library_target(library, target, error);
    for (; path != NULL && *next < result->shared->len; ++*next) {
        const SpoorEvent *fresh = result->shared->pdata[*next];
        if (fresh->source != source)
            break;
        SpoorEvent *old =
            fresh->source_position < path->events->len ? path->events->pdata[fresh->source_position] : NULL;
        if (old == NULL || old->verb != fresh->verb)
            return spoor_fail(error, SPOOR_ERROR_INPUT,
                              "%s has changed during the replay, so it is not updated", source);
        SpoorEvent *step = path->events->pdata[fresh->source_position] = spoor_event_copy(fresh);
        step->optional = old->optional;
        step->comment_above = g_steal_pointer(&old->comment_above);
        step->comment_after = g_steal_pointer(&old->comment_after);
        spoor_event_free(old);
    }
    return path != NULL && save_mended(result->session, path, target, error);
}

static bool write_back(const SpoorReplayResult *result, GError **error)
{
    if (result->mended == NULL)
        return true;
    for (guint next = 0; result->settings.update && next < result->shared->len;)
        if (!write_included(result, &next, error))
            return false;
    bool stored = is_stored(spoor_session_library(result->session), result->path->package, result->target);
    if (!result->settings.update && !(stored && gains_selectors(result)))
        return true;
    g_autofree char *old = spoor_path_format(result->path, true);
    g_autofree char *text = spoor_path_format(result->mended, true);
    return strcmp(old, text) == 0 || save_mended(result->session, result->mended, result->target, error);
}

bool spoor_verdict_offer_path(SpoorLibrary *library, const SpoorPath *path, GError **error)
{
    if (path->expected == NULL)
        return true;
    gint64 id = spoor_library_finding_id(library, path->package, path->expected->signature);
    return id == 0 || spoor_library_verify_finding(library, id, path, error);
}

bool spoor_verdict_store(const SpoorReplay *replay, GError **error)
{
    const SpoorReplayResult *result = spoor_replay_result(replay);
    SpoorVerdict verdict = spoor_verdict_of(replay);
    if (verdict.attempts == 0)
        return true;
    g_autoptr(GHashTable) causes = g_hash_table_new(g_str_hash, g_str_equal);
    for (int i = 0; i < SPOOR_CAUSE_COUNT; i++)
        if (verdict.causes[i] > 0)
            g_hash_table_insert(causes, (gpointer)spoor_cause_name((SpoorCause)i),
                                GINT_TO_POINTER(verdict.causes[i]));
    const SpoorPath *path = result->path;
    const SpoorAttempt *last = result->attempts->pdata[result->attempts->len - 1];
    SpoorReplayRecord record = {
        .target = result->target,
        .package = path->package,
        .build = spoor_session_app(result->session)->build,
        .signature = path->expected != NULL ? path->expected->signature : NULL,
        .mode = spoor_replay_mode_name(last->mode == SPOOR_REPLAY_LEAN ? SPOOR_REPLAY_SETTLED : last->mode),
        .health = spoor_health_name(verdict.health),
        .attempts = verdict.attempts,
        .matched = verdict.matched,
        .clean = verdict.clean,
        .steps = spoor_path_length(path),
        .causes = causes,
    };
    SpoorLibrary *library = spoor_session_library(result->session);
    if (!write_back(result, error))
        return false;
    bool is_proven = verdict.matched > 0 && !result->settings.coordinates;
    if (is_proven && !spoor_verdict_offer_path(library, result->mended, error))
        return false;
    return spoor_library_record_replay(library, &record, error);
}
