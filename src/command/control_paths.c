/* The controls that make, replay and shrink paths. */
#include "base/duration.h"
#include "base/error.h"
#include "base/text.h"
#include "command/control.h"
#include "command/gather.h"
#include "command/jobs.h"
#include "curate/curate.h"
#include "library/findings.h"
#include "library/paths.h"
#include "library/runs.h"
#include "library/target.h"
#include "run/agent.h"

enum {
    /* The pause that the Monkey reproducibility paper gave offline apps. */
    DEFAULT_THROTTLE_MS = 200
};

static bool run_mark(const SpoorControlCall *call, GError **error)
{
    if (!spoor_interpreter_ask_about_touches(call->interpreter, error))
        return false;
    spoor_session_mark(call->session);
    if (spoor_session_is_watched(call->session))
        spoor_session_say(call->session, "marked: the next saved path starts here");
    return true;
}

static bool run_save(const SpoorControlCall *call, GError **error)
{
    const char *name = spoor_words_text(call->words, 0);
    bool existed = spoor_library_has_path(call->library, call->package, name);
    if (!spoor_path_check_name(name, error) || !spoor_interpreter_take_control(call->interpreter, error))
        return false;
    const SpoorTally *tally = spoor_session_tally(call->session);
    if (tally->mark > tally->number)
        return spoor_fail(error, SPOOR_ERROR_INPUT,
                          "there is no step to save since the mark; take one first");
    g_autofree char *question = g_strdup_printf("There is a path called %s already. Replace it?", name);
    if (existed && spoor_session_is_watched(call->session) && call->origin != SPOOR_FROM_AGENT &&
        !spoor_session_confirm(call->session, question, error))
        return false;
    g_autoptr(SpoorPath) path =
        spoor_library_cut(call->library, spoor_session_run(call->session), tally->mark, tally->number, error);
    if (path == NULL)
        return false;
    spoor_text_set(&path->name, name);
    if (!spoor_library_save_path(call->library, path, true, error))
        return false;
    int length = spoor_path_length(path);
    spoor_session_say(call->session, "saved %s: %d step%s%s", name, length, spoor_plural(length),
                      existed ? ", in place of the old path ('path undo' brings that back)" : "");
    return true;
}

bool spoor_replay_options_check(SpoorReplaySettings *settings, GError **error)
{
    if (settings->throttle_ms >= 0 && !settings->coordinates)
        return spoor_fail(error, SPOOR_ERROR_INPUT, "--throttle goes with --coordinates");
    if (settings->coordinates && (settings->timed || settings->update))
        return spoor_fail(error, SPOOR_ERROR_INPUT, "--coordinates does not go with --timed or --update");
    if (settings->throttle_ms < 0)
        settings->throttle_ms = DEFAULT_THROTTLE_MS;
    return true;
}

SpoorPath *spoor_replay_target(SpoorLibrary *library, const char *target, GError **error)
{
    g_autoptr(SpoorPath) path = spoor_library_target(library, target, error);
    g_autoptr(SpoorPath) whole = path != NULL ? spoor_expand_path(library, path, NULL) : NULL;
    if (whole != NULL && whole->events->len == 0 && path->expected == NULL)
        return spoor_fail_null(error, SPOOR_ERROR_DIVERGED,
                               "%s has no steps, so it would test nothing; add some, or remove it", target);
    return g_steal_pointer(&path);
}

static bool run_replay(const SpoorControlCall *call, GError **error)
{
    SpoorReplaySettings settings = SPOOR_REPLAY_UNSET;
    bool paused = false;
    const SpoorOption options[] = {
        SPOOR_REPLAY_OPTIONS(settings), {"paused", .read = spoor_option_switch, &paused}, {0}};
    g_auto(GStrv) operands = spoor_control_read_options(call, options, 1, 1, error);
    if (operands == NULL || !spoor_replay_options_check(&settings, error))
        return false;
    const char *target = operands[0];
    g_autoptr(SpoorPath) path = spoor_replay_target(call->library, target, error);
    if (path == NULL)
        return false;
    settings.waits =
        spoor_session_is_watched(call->session) && settings.times <= 1 && call->origin != SPOOR_FROM_AGENT;
    if (!spoor_interpreter_replay(call->interpreter, path, target, &settings, error))
        return false;
    if (paused)
        spoor_interpreter_pause(call->interpreter, NULL);
    return true;
}

static bool run_shrink(const SpoorControlCall *call, GError **error)
{
    SpoorShrinkSettings settings = SPOOR_SHRINK_DEFAULTS;
    const SpoorOption options[] = {SPOOR_SHRINK_OPTIONS(settings), {0}};
    g_auto(GStrv) operands = spoor_control_read_options(call, options, 1, 2, error);
    if (operands == NULL)
        return false;
    const char *target = operands[0], *duration = operands[1];
    if (duration != NULL && !spoor_duration_parse(duration, &settings.budget_ms, error))
        return false;
    g_autoptr(SpoorPath) path = spoor_library_target(call->library, target, error);
    return path != NULL && spoor_interpreter_shrink(call->interpreter, path, target, &settings, error);
}

static bool run_report(const SpoorControlCall *call, GError **error)
{
    const char *target = spoor_words_text(call->words, 0), *folder = spoor_words_text(call->words, 1);
    gint64 id = 0;
    if (!spoor_target_finding_id(target, &id))
        return spoor_control_misused(call->control, error);
    if (!spoor_agent_check_file(call->session, folder, error))
        return false;
    g_autoptr(SpoorFindingRecord) crash = spoor_library_named_finding(call->library, target, error);
    if (crash == NULL)
        return false;
    g_autoptr(SpoorEvidenceMedia) media = NULL;
    if (crash->steps >= 0) {
        if (!spoor_interpreter_make_way(call->interpreter, error))
            return false;
        media = spoor_gather_media(call->session, crash, error);
        if (media == NULL)
            return false;
    }
    if (!spoor_evidence_write(call->library, id, folder, media, error))
        return false;
    spoor_session_say(call->session,
                      "wrote %s/" SPOOR_EVIDENCE_TICKET "; its pictures and trees may show private data",
                      folder);
    return true;
}

static bool run_path(const SpoorControlCall *call, GError **error)
{
    g_auto(GStrv) texts = spoor_words_literals(call->words, 0);
    g_autoptr(GString) out = g_string_new(NULL);
    if (!spoor_curate_for(spoor_session_secrets(call->session), call->library, (const char *const *)texts,
                          out, error))
        return false;
    spoor_session_say(call->session, "%s", g_strchomp(out->str));
    return true;
}

/* clang-format off */
const SpoorControl spoor_path_controls[] = {
    {"mark", "", "Start the next saved path here", run_mark},
    {"save", "NAME", "Keep the steps since the last mark or launch as a path",
     run_save, .min_words = 1, .max_words = 1, .completes = SPOOR_COMPLETES_PATH},
    {"replay", "TARGET [--times N] [--paused] [OPTION...]", "Replay a path, run:ID or crash:ID, and judge it",
     run_replay, .min_words = 1, .max_words = -1, .completes = SPOOR_COMPLETES_PATH,
     .options = (const SpoorOption[]){SPOOR_REPLAY_OPTIONS((SpoorReplaySettings){0}), {"paused"}, {0}}},
    {"shrink", "TARGET [DURATION] [OPTION...]", "Find the shortest path with the same outcome, and keep it",
     run_shrink, .min_words = 1, .max_words = -1, .completes = SPOOR_COMPLETES_PATH,
     .options = (const SpoorOption[]){SPOOR_SHRINK_OPTIONS((SpoorShrinkSettings){0}), {0}}},
    {"report", "finding:ID FOLDER", "Replay a crash or other finding for pictures, and write its evidence folder",
     run_report, .min_words = 2, .max_words = 2},
    {"path", "COMMAND ...", "Curate paths, as 'spoor path' does",
     run_path, .min_words = 1, .max_words = -1, .completes = SPOOR_COMPLETES_CURATION | SPOOR_COMPLETES_PATH},
    {0},
};
/* clang-format on */
