/* How often replay names the right cause, against the built-in phone's ground truth. It records walks through
 * the messenger without faults, then replays each under faults, blindly and by selector. A cause is right if
 * the phone says that a fault of that kind turned aside an input of the very step that is blamed. */
#include <glib/gstdio.h>
#include <stdio.h>

#include "command/command.h"
#include "command/script.h"
#include "library/runs.h"
#include "replay/verdict.h"
#include "sim/sim.h"

#define APP "com.example.chat"

enum {
    WALKS = 20,
    STEPS = 25,
    ATTEMPTS = 10,
    THROTTLE_MS = 200,
};

typedef struct {
    int attempts, matched;
    int right_kind, right_step;
} Score;

typedef struct {
    SpoorInterpreter *interpreter;
    SpoorReplay *replay;
    GArray *truth; /* for each step's number, a bit for each cause that struck it */
} Bench;

static const SpoorCause cause_of_fault[] = {
    [SPOOR_FAULT_DROP] = SPOOR_CAUSE_INJECTION_FAILURE,
    [SPOOR_FAULT_AMBIGUOUS] = SPOOR_CAUSE_EVENT_AMBIGUITY,
    [SPOOR_FAULT_LOAD] = SPOOR_CAUSE_DATA_LOADING,
    [SPOOR_FAULT_ANIMATE] = SPOOR_CAUSE_WIDGET_LOADING,
    [SPOOR_FAULT_SHUFFLE] = SPOOR_CAUSE_DYNAMIC_CONTENT,
};

static void check(bool good, GError **error)
{
    if (!good)
        g_error("%s", (*error)->message);
}

static void on_step(SpoorStep *step G_GNUC_UNUSED, void *data)
{
    Bench *bench = data;
    g_autoptr(GArray) faults =
        spoor_sim_take_faults(spoor_session_device(spoor_interpreter_session(bench->interpreter)));
    guint number = (guint)spoor_walk_position(spoor_replay_walk(bench->replay)).number;
    g_array_set_size(bench->truth, MAX(bench->truth->len, number + 1));
    for (guint i = 0; i < faults->len; i++)
        g_array_index(bench->truth, guint, number) |=
            1U << cause_of_fault[g_array_index(faults, SpoorFaultRecord, i).fault];
}

static SpoorInterpreter *open_phone(const char *library, const char *serial, guint32 seed, Bench *bench)
{
    SpoorOptions options = {.device = {serial},
                            .package = APP,
                            .library = library,
                            .rc = "/dev/null",
                            .seed = seed,
                            .strategy = spoor_strategy_find(seed % 2 == 0 ? "guided" : "sets"),
                            .has_reset = true,
                            .reset = SPOOR_RESET_CLEAR};
    SpoorFrontEnd front_end = {.step = bench != NULL ? on_step : NULL, .data = bench};
    g_autoptr(GError) error = NULL;
    SpoorInterpreter *interpreter = spoor_setup_interpreter(&options, "script", &front_end, NULL, &error);
    check(interpreter != NULL, &error);
    check(spoor_command_run_line(interpreter, "secret PASSWORD wonderland", &error), &error);
    return interpreter;
}

static SpoorPath *record_walk(const char *library, guint32 seed)
{
    static const char *const lines[] = {"tap text=\"Log in\"", "type id=user alice",
                                        "type id=password $PASSWORD", "tap id=submit"};
    g_autoptr(SpoorInterpreter) interpreter = open_phone(library, "sim:", seed, NULL);
    SpoorSession *session = spoor_interpreter_session(interpreter);
    g_autoptr(GError) error = NULL;
    for (gsize i = 0; i < G_N_ELEMENTS(lines); i++)
        check(spoor_command_run_line(interpreter, lines[i], &error), &error);
    while (spoor_session_tally(session)->steps < STEPS && spoor_session_tally(session)->crashes == 0)
        check(spoor_command_run_line(interpreter, "step", &error), &error);
    SpoorPath *path = spoor_library_cut(spoor_session_library(session), spoor_session_run(session), 1,
                                        spoor_session_tally(session)->number, &error);
    check(path != NULL, &error);
    return path;
}

static void judge(Score *score, const Bench *bench)
{
    const SpoorAttempt *attempt = spoor_replay_result(bench->replay)->attempts->pdata[0];
    const SpoorDivergence *divergence = attempt->divergence;
    score->attempts++;
    score->matched += attempt->matched;
    guint anywhere = 0, there = 0;
    for (guint number = 0; divergence != NULL && number < bench->truth->len; number++) {
        guint struck = g_array_index(bench->truth, guint, number) & 1U << divergence->cause;
        anywhere |= struck;
        there |= (int)number == divergence->number ? struck : 0;
    }
    score->right_kind += anywhere != 0;
    score->right_step += there != 0;
    if (g_getenv("VERBOSE") != NULL && !attempt->matched && there == 0) {
        g_autofree char *details = spoor_verdict_details(bench->replay, false);
        for (guint number = 0; number < bench->truth->len; number++)
            for (int cause = 0; cause < SPOOR_CAUSE_COUNT; cause++)
                if (g_array_index(bench->truth, guint, number) & 1U << cause)
                    printf("step %u: %s; ", number, spoor_cause_name((SpoorCause)cause));
        printf("but %s:\n%s", spoor_replay_mode_name(attempt->mode), details);
    }
}

static void replay_walk(const char *library, const SpoorPath *path, const char *faults, guint32 seed,
                        bool blind, Score *score)
{
    g_autofree char *serial = g_strdup_printf("sim:,%s,seed=%u", faults, seed);
    g_autoptr(GArray) truth = g_array_new(FALSE, TRUE, sizeof(guint));
    Bench bench = {.truth = truth};
    g_autoptr(SpoorInterpreter) interpreter = bench.interpreter = open_phone(library, serial, seed, &bench);
    for (int i = 0; i < ATTEMPTS; i++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(SpoorReplay) replay = bench.replay =
            spoor_replay_new(spoor_interpreter_session(interpreter), path, "walk",
                             &(SpoorReplaySettings){1, blind, THROTTLE_MS});
        g_array_set_size(truth, 0);
        check(spoor_replay_finish(replay, &error), &error);
        judge(score, &bench);
    }
}

int main(void)
{
    /* Few widgets take a long press, so alone that fault needs a higher rate to show. */
    static const char *const faults[] = {"faults=drop",    "ambiguous=0.5",  "faults=load",
                                         "faults=animate", "faults=shuffle", "faults=all"};
    g_autofree char *folder = g_dir_make_tmp("spoor-causes-XXXXXX", NULL);
    g_autofree char *library = g_build_filename(folder, "library.db", NULL);
    Score scores[G_N_ELEMENTS(faults)][2] = {0};
    for (guint32 seed = 1; seed <= WALKS; seed++) {
        g_autoptr(SpoorPath) path = record_walk(library, seed);
        for (gsize i = 0; i < 2 * G_N_ELEMENTS(faults); i++)
            replay_walk(library, path, faults[i / 2], seed, i % 2 == 0, &scores[i / 2][i % 2]);
        g_remove(library);
    }
    printf("%-16s %-12s %12s %8s %12s %22s\n", "faults", "replay", "as recorded", "failed", "right cause",
           "right cause and step");
    for (gsize i = 0; i < 2 * G_N_ELEMENTS(faults); i++) {
        const Score *score = &scores[i / 2][i % 2];
        printf("%-16s %-12s %8d/%d %8d %12d %22d\n", faults[i / 2], i % 2 == 0 ? "blind" : "by selector",
               score->matched, score->attempts, score->attempts - score->matched, score->right_kind,
               score->right_step);
    }
    return g_rmdir(folder) == 0 ? 0 : 1;
}
