#include "replay/verdict.h"

#include <math.h>
#include <string.h>

#include "base/output.h"
#include "base/text.h"
#include "library/findings.h"
#include "library/paths.h"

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
    SpoorVerdict verdict = {.attempts = (int)replay->attempts->len};
    for (guint i = 0; i < replay->attempts->len; i++) {
        const SpoorAttempt *attempt = replay->attempts->pdata[i];
        verdict.matched += attempt->matched;
        verdict.outcomes[attempt->outcome]++;
        if (!attempt->matched)
            verdict.causes[attempt->divergence != NULL ? attempt->divergence->cause : SPOOR_CAUSE_UNKNOWN]++;
        verdict.health =
            attempt->failed_on_the_way ? SPOOR_HEALTH_CRASHED : MAX(verdict.health, attempt->health);
        verdict.duration_ms += attempt->duration_ms;
    }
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
    SpoorVerdict verdict = spoor_verdict_of(replay);
    GString *line = g_string_new(NULL);
    bool seeks_crash = replay->path->expected != NULL;
    const char *word = spoor_health_name(verdict.health);
    if (verdict.attempts == 0)
        word = "not replayed";
    else if (seeks_crash && verdict.matched > 0)
        word = "reproduced";
    else if (seeks_crash && verdict.health <= SPOOR_HEALTH_REPAIRED)
        word = "walked to its end without the crash";
    g_string_printf(line, "%s: %s", replay->target, word);
    int length = spoor_path_length(replay->path);
    if (verdict.attempts == 1 && verdict.matched == 1 && !seeks_crash)
        g_string_append_printf(line, ", %d step%s replayed", length, spoor_plural(length));
    if (verdict.attempts > 1)
        g_string_append_printf(line,
                               "; %d of %d attempts ended as recorded, %.0f%% (95%% interval %.0f-%.0f%%)",
                               verdict.matched, verdict.attempts, 100.0 * verdict.matched / verdict.attempts,
                               100 * verdict.low, 100 * verdict.high);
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
    if (attempt->kept_data && divergence->cause >= SPOOR_CAUSE_DYNAMIC_CONTENT)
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
    for (guint i = 0; i < attempt->notes->len; i++) {
        const SpoorNote *note = attempt->notes->pdata[i];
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
    static const char *const outcomes[SPOOR_OUTCOME_COUNT] = {
        "same crash at the same step", "same crash elsewhere", "another crash", "no crash"};
    SpoorVerdict verdict = spoor_verdict_of(replay);
    const char *causes[SPOOR_CAUSE_COUNT];
    for (int i = 0; i < SPOOR_CAUSE_COUNT; i++)
        causes[i] = spoor_cause_name((SpoorCause)i);
    if (replay->path->expected != NULL)
        append_table(out, "outcomes", outcomes, verdict.outcomes, SPOOR_OUTCOME_COUNT);
    if (verdict.health >= SPOOR_HEALTH_DIVERGED)
        append_table(out, "causes of the attempts that did not", causes, verdict.causes, SPOOR_CAUSE_COUNT);
}

char *spoor_verdict_details(const SpoorReplay *replay, bool with_diff)
{
    GString *out = g_string_new(NULL);
    g_autofree char *previous = NULL;
    bool diff_shown = !with_diff;
    for (guint i = 0; i < replay->attempts->len; i++) {
        const SpoorAttempt *attempt = replay->attempts->pdata[i];
        g_autoptr(GString) text = g_string_new(NULL);
        append_notes(text, attempt);
        if (attempt->divergence != NULL && attempt->health >= SPOOR_HEALTH_DIVERGED)
            append_divergence(text, attempt, !diff_shown);
        diff_shown |= attempt->divergence != NULL;
        if (attempt->failure != NULL && (!attempt->matched || replay->attempts->len == 1))
            g_string_append_printf(text, "  step %d failed: %s\n", attempt->failed_at, attempt->failure);
        if (text->len == 0)
            continue;
        bool repeats = g_strcmp0(text->str, previous) == 0;
        if (replay->attempts->len > 1)
            g_string_append_printf(out, "attempt %u (%s)%s\n", i + 1, attempt->mode,
                                   repeats ? ": as above" : "");
        g_string_append(out, repeats ? "" : text->str);
        g_free(previous);
        previous = g_strdup(text->str);
    }
    if (replay->attempts->len > 1)
        append_tables(out, replay);
    return g_string_free(out, FALSE);
}

static bool gains_selectors(const SpoorReplay *replay)
{
    for (guint i = 0; i < replay->path->events->len; i++) {
        const SpoorEvent *old = replay->path->events->pdata[i], *fresh = replay->mended->events->pdata[i];
        if (old->hints.chooser == SPOOR_BY_IMPORT && spoor_selector_is_empty(&old->selector) &&
            !spoor_selector_is_empty(&fresh->selector))
            return true;
    }
    return false;
}

static bool write_back(const SpoorReplay *replay, GError **error)
{
    SpoorSession *session = replay->session;
    SpoorTargetOrigin origin = spoor_target_origin(spoor_session_library(session), replay->target);
    bool stored =
        origin == SPOOR_FROM_NAME && spoor_library_has_path(spoor_session_library(session), replay->target);
    if (replay->mended == NULL || !(replay->settings.update || (stored && gains_selectors(replay))))
        return true;
    g_autofree char *old = spoor_path_format(replay->path, true);
    g_autofree char *text = spoor_path_format(replay->mended, true);
    if (strcmp(old, text) == 0)
        return true;
    if (!stored && origin != SPOOR_FROM_FILE) {
        g_warning("%s is a record and is not updated; 'spoor path cut' makes a path of it", replay->target);
        return true;
    }
    g_autoptr(SpoorPath) current =
        stored ? spoor_library_path(spoor_session_library(session), replay->target, NULL) : NULL;
    replay->mended->foreign = current != NULL && current->foreign;
    if (!stored && g_strcmp0(replay->mended->name, replay->target) == 0)
        g_clear_pointer(&replay->mended->name, g_free);
    g_autofree char *file = spoor_path_format(replay->mended, true);
    if (!(stored ? spoor_library_save_path(spoor_session_library(session), replay->mended, true, error)
                 : spoor_write_file(replay->target, file, -1, error)))
        return false;
    spoor_session_say(session, "%s now holds the selectors that this replay found", replay->target);
    return true;
}

bool spoor_verdict_store(const SpoorReplay *replay, GError **error)
{
    SpoorSession *session = replay->session;
    const SpoorPath *path = replay->path;
    SpoorVerdict verdict = spoor_verdict_of(replay);
    if (verdict.attempts == 0)
        return true;
    g_autoptr(GHashTable) causes = g_hash_table_new(g_str_hash, g_str_equal);
    for (int i = 0; i < SPOOR_CAUSE_COUNT; i++)
        if (verdict.causes[i] > 0)
            g_hash_table_insert(causes, (gpointer)spoor_cause_name((SpoorCause)i),
                                GINT_TO_POINTER(verdict.causes[i]));
    const SpoorAttempt *last = replay->attempts->pdata[replay->attempts->len - 1];
    SpoorReplayRecord record = {
        replay->target,
        path->package,
        spoor_session_app(session)->build,
        path->expected != NULL ? path->expected->signature : NULL,
        strcmp(last->mode, "lean") == 0 ? "settled" : last->mode,
        spoor_health_name(verdict.health),
        verdict.attempts,
        verdict.matched,
        spoor_path_length(path),
        causes,
    };
    gint64 crash = path->expected != NULL && verdict.matched > 0 && !replay->settings.coordinates
                       ? spoor_library_finding_id(spoor_session_library(session), path->package,
                                                  path->expected->signature)
                       : 0;
    const SpoorPath *proven = replay->mended != NULL ? replay->mended : path;
    return write_back(replay, error) &&
           (crash == 0 ||
            spoor_library_verify_finding(spoor_session_library(session), crash, proven, error)) &&
           spoor_library_record_replay(spoor_session_library(session), &record, error);
}
