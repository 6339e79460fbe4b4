/* spoor path */
#include <signal.h>

#include <string.h>

#include "base/error.h"
#include "base/text.h"
#include "cli/headless.h"
#include "command/script.h"
#include "curate/curate.h"
#include "curate/ways.h"
#include "path/words.h"
#include "replay/verdict.h"
#include "screen/title.h"

static bool screens, no_verify;

static const SpoorOption options[] = {
    {"screens", NULL, "With show: print each recorded screen", spoor_option_switch, &screens},
    {"no-verify", NULL, "With extract: do not try the paths on the device", spoor_option_switch, &no_verify},
    {0},
};

typedef struct {
    SpoorHeadless headless;
    char *package; /* of the last way; without a session, the device lacks it */
    bool asked, may_wipe;
    bool app_failed;
} Verifier;

static bool close_session(Verifier *verifier, GError **error)
{
    SpoorHeadless *headless = &verifier->headless;
    bool closed = headless->interpreter == NULL ||
                  spoor_interpreter_end(headless->interpreter, "the paths were tried", error);
    verifier->app_failed |= headless->interpreter != NULL && spoor_session_has_failed(headless->session);
    spoor_headless_clear(headless);
    g_clear_pointer(&verifier->package, g_free);
    return closed && *error == NULL;
}

/* Nobody has asked for this way to be walked, so it may neither wipe nor send without leave. */
static bool may_try(Verifier *verifier, const SpoorPath *way)
{
    SpoorSession *session = verifier->headless.session;
    const SpoorOptions *given = spoor_session_options(session);
    bool wipes = way->reset == SPOOR_RESET_CLEAR, is_harmful = false;
    for (guint i = 0; i < way->events->len; i++) {
        wipes |= spoor_event_clears_data(way->events->pdata[i]);
        is_harmful |= ((const SpoorEvent *)way->events->pdata[i])->once;
    }
    if ((is_harmful && !(given->has_guard && given->guard == SPOOR_GUARD_OFF)) ||
        spoor_path_find_tag(way, SPOOR_OLD_START_TAG) >= 0)
        return false;
    if (wipes && !verifier->asked) {
        verifier->may_wipe =
            spoor_device_info(spoor_session_device(session))->sealed ||
            spoor_session_confirm(session, "Verifying these paths wipes the app's data. Go on?", NULL);
        verifier->asked = true;
        if (!verifier->may_wipe)
            g_message("paths that wipe the app's data are not verified; --yes allows that");
    }
    return !wipes || verifier->may_wipe;
}

/* A way is made of pieces, and its last may have been recorded under another title, as for another contact.
 */
static void note_title(SpoorPath *way, const SpoorScreen *screen)
{
    SpoorEvent *last = way->events->pdata[way->events->len - 1];
    const SpoorWidget *title = spoor_screen_title(screen);
    if (last->hints.widget.label != NULL && title != NULL)
        spoor_text_set(&last->hints.widget.label, title->text);
}

static bool try_way(SpoorPath *way, SpoorWayResult *result, void *data, GError **error)
{
    Verifier *verifier = data;
    g_autoptr(GError) problem = NULL;
    *result = SPOOR_WAY_UNTRIED;
    if (g_strcmp0(verifier->package, way->package) != 0) {
        if (!close_session(verifier, error))
            return false;
        verifier->package = g_strdup(way->package);
        spoor_headless_open(&verifier->headless, way->package, "replay", &problem);
    }
    if (verifier->headless.session != NULL && may_try(verifier, way)) {
        g_autoptr(SpoorReplay) replay =
            spoor_replay_new(verifier->headless.session, way, way->name, &(SpoorReplaySettings){0});
        if (spoor_replay_finish(replay, &problem))
            *result = spoor_verdict_of(replay).matched > 0 ? SPOOR_WAY_WORKS : SPOOR_WAY_FAILS;
        if (*result == SPOOR_WAY_WORKS)
            note_title(way, spoor_session_screen(verifier->headless.session));
        g_autofree char *details = *result == SPOOR_WAY_FAILS ? spoor_verdict_details(replay, false) : NULL;
        if (details != NULL)
            g_message("%s does not work:\n%s", way->name, g_strchomp(details));
    }
    if (spoor_error_is_cancelled(problem))
        return spoor_fail_with(error, problem);
    if (problem != NULL)
        g_message("%s is not verified: %s", verifier->headless.session != NULL ? way->name : way->package,
                  problem->message);
    return true;
}

static bool extract_and_verify(SpoorCli *cli, GString *out, GError **error)
{
    Verifier verifier = {.headless = {.cli = cli}};
    spoor_extract(cli->library, cli->operands[1], try_way, &verifier, out, error);
    close_session(&verifier, error);
    if (verifier.app_failed)
        cli->exit_code = SPOOR_EXIT_APP_FAILED;
    return *error == NULL;
}

static bool curate(SpoorCli *cli, GError **error)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_addv(builder, (const char **)cli->operands);
    if (screens && g_ascii_strcasecmp(cli->operands[0], "show") == 0)
        g_strv_builder_add(builder, "--screens");
    if (cli->options.yes && g_ascii_strcasecmp(cli->operands[0], "prune") == 0)
        g_strv_builder_add(builder, "--yes");
    if (g_ascii_strcasecmp(cli->operands[0], "edit") == 0)
        spoor_cli_catch_signals(); /* Ctrl-C belongs to the editor */
    g_auto(GStrv) words = g_strv_builder_end(builder);

    /* Reading them may run a password manager, so only a command that stores new text does. */
    bool stores_text = spoor_choice_index("insert|expect|edit|note|tag", cli->operands[0]) >= 0;
    g_autoptr(SpoorSecrets) secrets =
        stores_text ? spoor_script_read_secrets(cli->options.rc, NULL, error) : NULL;
    if (stores_text && secrets == NULL)
        return false;

    g_autoptr(GString) out = g_string_new(NULL);
    bool verifies = g_ascii_strcasecmp(cli->operands[0], "extract") == 0 && cli->operand_count <= 2 &&
                    !no_verify && spoor_adb_wanted_serial(&cli->options.device) != NULL;
    if (verifies ? !extract_and_verify(cli, out, error)
                 : !spoor_curate_for(secrets, cli->library, (const char *const *)words, out, error))
        return false;
    cli->ended_by_ctrl_c = spoor_cli_signal() == SIGINT;
    if (cli->json)
        spoor_cli_print_json(json_pack("{ss}", "output", out->str));
    else
        spoor_cli_print("%s", out->str);
    return true;
}

const SpoorSubcommand spoor_cli_path = {
    .name = "path",
    .usage = "show|cut|edit|rename|tag|trim|rm|undo|... ARGUMENT...",
    .summary = "Curate paths",
    .details = "`spoor help curation` lists the commands. Steps are numbered as `show` lists them; STEPS is\n"
               "one, or a range like 2-5 or 7-.",
    .uses = SPOOR_USES_SESSION | SPOOR_USES_JSON,
    .options = options,
    .min_operands = 1,
    .max_operands = -1,
    .opens_library = true,
    .run = curate,
};
