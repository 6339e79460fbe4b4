/* The controls that make, walk and shrink paths. */
#include "base/error.h"
#include "base/text.h"
#include "command/controls.h"
#include "command/gather.h"
#include "curate/curate.h"
#include "library/findings.h"
#include "library/paths.h"
#include "library/runs.h"
#include "replay/shrink.h"

bool spoor_control_mark(SpoorInterpreter *interpreter, GPtrArray *words G_GNUC_UNUSED, GError **error)
{
    if (spoor_session_tally(interpreter->session)->number > 0 &&
        !spoor_interpreter_take_control(interpreter, error))
        return false;
    spoor_session_mark(interpreter->session);
    if (spoor_session_is_watched(interpreter->session))
        spoor_session_say(interpreter->session, "marked: the next saved path starts here");
    return true;
}

bool spoor_control_save(SpoorInterpreter *interpreter, GPtrArray *words, GError **error)
{
    SpoorSession *session = interpreter->session;
    const char *name = spoor_words_text(words, 0);
    bool existed = spoor_library_has_path(spoor_session_library(session), name);
    if (!spoor_path_check_name(name, error) || !spoor_interpreter_take_control(interpreter, error))
        return false;
    if (spoor_session_tally(session)->mark > spoor_session_tally(session)->number)
        return spoor_fail(error, SPOOR_ERROR_INPUT,
                          "there is no step to save since the mark; take one first");
    g_autofree char *question = g_strdup_printf("There is a path called %s already. Replace it?", name);
    if (existed && spoor_session_is_watched(session) && !spoor_session_confirm(session, question, error))
        return false;
    g_autoptr(SpoorPath) path =
        spoor_library_cut(spoor_session_library(session), spoor_session_run(session),
                          spoor_session_tally(session)->mark, spoor_session_tally(session)->number, error);
    if (path == NULL)
        return false;
    g_free(path->name);
    path->name = g_strdup(name);
    if (!spoor_library_save_path(spoor_session_library(session), path, true, error))
        return false;
    int length = spoor_path_length(path);
    spoor_session_say(session, "saved %s: %d step%s%s", name, length, spoor_plural(length),
                      existed ? ", in place of the old path ('path undo' brings that back)" : "");
    return true;
}

/* The target, or NULL. */
static const char *read_replay_words(const GPtrArray *words, SpoorReplaySettings *settings, bool *paused,
                                     GError **error)
{
    const char *target = NULL;
    int targets = 0;
    for (guint i = 0; i < words->len; i++) {
        const SpoorWord *word = words->pdata[i];
        if (spoor_word_is(word, "--times") && i + 1 < words->len) {
            if (!spoor_word_number(words->pdata[++i], "--times", &settings->times, error))
                return NULL;
        } else if (spoor_word_is(word, "--paused")) {
            *paused = true;
        } else if (spoor_word_is(word, "--update")) {
            settings->update = true;
        } else if (spoor_word_is(word, "--timed")) {
            settings->timed = true;
        } else {
            target = word->text;
            targets++;
        }
    }
    return targets == 1 || spoor_control_misused("replay", error) ? target : NULL;
}

/* Finds the target, and clears the way for walking it. */
static SpoorPath *take_target(SpoorInterpreter *interpreter, const char *target, GError **error)
{
    g_autoptr(SpoorPath) path =
        spoor_library_target(spoor_session_library(interpreter->session), target, error);
    if (path == NULL ||
        (interpreter->replay != NULL && !spoor_interpreter_close_replay(interpreter, error)) ||
        (spoor_session_tally(interpreter->session)->number > 0 &&
         !spoor_interpreter_take_control(interpreter, error)))
        return NULL;
    spoor_interpreter_pause(interpreter, NULL);
    return g_steal_pointer(&path);
}

bool spoor_control_replay(SpoorInterpreter *interpreter, GPtrArray *words, GError **error)
{
    SpoorReplaySettings settings = {0};
    bool paused = false;
    const char *target = read_replay_words(words, &settings, &paused, error);
    g_autoptr(SpoorPath) path = target != NULL ? take_target(interpreter, target, error) : NULL;
    if (path == NULL)
        return false;
    settings.waits = spoor_session_is_watched(interpreter->session) && settings.times <= 1;
    interpreter->replay = spoor_replay_new(interpreter->session, path, target, &settings);
    interpreter->mode = paused ? SPOOR_MODE_REPLAY_PAUSED : SPOOR_MODE_REPLAYING;
    return true;
}

static bool has_replay(const SpoorInterpreter *interpreter, GError **error)
{
    return interpreter->replay != NULL ||
           spoor_fail(error, SPOOR_ERROR_INPUT, "no replay is under way; 'replay' starts one");
}

bool spoor_control_resume(SpoorInterpreter *interpreter, GPtrArray *words G_GNUC_UNUSED, GError **error)
{
    SpoorSession *session = interpreter->session;
    if (!has_replay(interpreter, error) ||
        (spoor_session_tally(session)->number > 0 && !spoor_interpreter_take_control(interpreter, error)))
        return false;
    if (interpreter->replay->explainer != NULL &&
        spoor_session_tally(session)->takeover_last == spoor_session_tally(session)->number)
        spoor_walk_rejoin(interpreter->replay->walk);
    spoor_interpreter_pause(interpreter, NULL);
    interpreter->mode = SPOOR_MODE_REPLAYING;
    return true;
}

bool spoor_control_skip(SpoorInterpreter *interpreter, GPtrArray *words G_GNUC_UNUSED, GError **error)
{
    if (!has_replay(interpreter, error))
        return false;
    if (interpreter->replay->explainer == NULL)
        return spoor_fail(error, SPOOR_ERROR_INPUT, "the reset cannot be skipped; 'step' takes it");
    spoor_walk_skip(interpreter->replay->walk);
    spoor_interpreter_pause(interpreter, NULL);
    return true;
}

bool spoor_control_abandon(SpoorInterpreter *interpreter, GPtrArray *words G_GNUC_UNUSED, GError **error)
{
    return has_replay(interpreter, error) && spoor_interpreter_close_replay(interpreter, error);
}

bool spoor_control_shrink(SpoorInterpreter *interpreter, GPtrArray *words, GError **error)
{
    SpoorShrinkSettings settings = SPOOR_SHRINK_DEFAULTS;
    const char *target = spoor_words_text(words, 0);
    if (words->len > 1 && !spoor_duration_parse(spoor_words_text(words, 1), &settings.budget_ms, error))
        return false;
    g_autoptr(SpoorPath) path = take_target(interpreter, target, error);
    if (path == NULL)
        return false;
    g_auto(SpoorShrinkResult) result = {0};
    interpreter->mode = SPOOR_MODE_SHRINKING;
    bool shrunk = spoor_shrink(interpreter->session, path, target, &settings, &result, error);
    spoor_interpreter_pause(interpreter, NULL);
    g_autofree char *text = shrunk ? spoor_shrink_describe(&result) : NULL;
    if (shrunk)
        spoor_session_say(interpreter->session, "%s", text);
    return shrunk;
}

bool spoor_control_report(SpoorInterpreter *interpreter, GPtrArray *words, GError **error)
{
    const char *target = spoor_words_text(words, 0), *folder = spoor_words_text(words, 1);
    gint64 id = 0;
    if (!spoor_target_finding_id(target, &id))
        return spoor_control_misused("report", error);
    g_autoptr(SpoorFindingRecord) crash =
        spoor_library_finding(spoor_session_library(interpreter->session), id, error);
    if (crash == NULL)
        return false;
    bool has_steps = crash->steps >= 0;
    g_autoptr(SpoorPath) path = has_steps ? take_target(interpreter, target, error) : NULL;
    g_autoptr(SpoorEvidenceMedia) media =
        path != NULL ? spoor_gather_media(interpreter->session, path, error) : NULL;
    if ((has_steps && media == NULL) ||
        !spoor_evidence_write(spoor_session_library(interpreter->session), id, folder, media, error))
        return false;
    spoor_session_say(interpreter->session,
                      "wrote %s/" SPOOR_EVIDENCE_TICKET "; its pictures and trees may show private data",
                      folder);
    return true;
}

bool spoor_control_path(SpoorInterpreter *interpreter, GPtrArray *words, GError **error)
{
    g_auto(GStrv) texts = spoor_words_literals(words, 0);
    g_autoptr(GString) out = g_string_new(NULL);
    if (!spoor_curate(spoor_session_library(interpreter->session), (const char *const *)texts, out, error))
        return false;
    spoor_session_say(interpreter->session, "%s", g_strchomp(out->str));
    return true;
}
