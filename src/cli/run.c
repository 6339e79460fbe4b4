/* spoor run */
#include <errno.h>
#include <fcntl.h>
#include <gio/gunixinputstream.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/error.h"
#include "base/limits.h"
#include "cli/link.h"
#include "command/channel.h"
#include "command/script.h"

static bool verbose, streams;
static const char *agent_name;

static const SpoorOption options[] = {
    {"verbose", NULL, "List each step on standard error", spoor_option_switch, &verbose, .letter = 'v'},
    {"stream", NULL, "Run each line as it comes, as an agent, and answer it with a line of JSON",
     spoor_option_switch, &streams},
    {"name", "NAME", "With --stream, what stands beside its steps", spoor_option_text, &agent_name},
    {0},
};

/* Lines are cut at the byte 10, so UTF-16 is turned into UTF-8 first. Blocks until there is input. */
static GInputStream *open_lines(const char *filename, GError **error)
{
    int file = strcmp(filename, "-") == 0 ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                          : open(filename, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return spoor_fail_null(error, SPOOR_ERROR_INPUT, "cannot open %s: %s", filename, g_strerror(errno));
    g_autoptr(GInputStream) bytes = g_unix_input_stream_new(file, TRUE);
    g_autoptr(GInputStream) buffered = g_buffered_input_stream_new(bytes);
    char mark[3] = "";
    if (g_buffered_input_stream_fill(G_BUFFERED_INPUT_STREAM(buffered), -1, NULL, error) < 0)
        return NULL;
    g_buffered_input_stream_peek(G_BUFFERED_INPUT_STREAM(buffered), mark, 0, 2);
    if (strcmp(mark, "\xff\xfe") != 0 && strcmp(mark, "\xfe\xff") != 0)
        return g_steal_pointer(&buffered);
    g_autoptr(GCharsetConverter) converter = g_charset_converter_new("UTF-8", "UTF-16", error);
    g_autoptr(GInputStream) text =
        converter != NULL ? g_converter_input_stream_new(buffered, G_CONVERTER(converter)) : NULL;
    return text != NULL ? g_buffered_input_stream_new(text) : NULL;
}

static bool run_stream(SpoorCli *cli, GError **error)
{
    g_autoptr(GInputStream) input = open_lines(cli->operands[1], error);
    if (input == NULL)
        return false;
    SpoorLink link = {{.cli = cli, .cancel = spoor_cli_catch_signals(), .lists_steps = verbose},
                      cli->operands[0]};
    if (!spoor_link_open(&link, error))
        return false;
    while (!ferror(stdout)) {
        bool too_long = false;
        g_autofree char *line = spoor_channel_read(G_BUFFERED_INPUT_STREAM(input), SPOOR_MAX_LINE_BYTES,
                                                   &too_long, link.own.cancel);
        if (line == NULL)
            break;
        bool is_no_command = strchr("#@", *g_strchug(line)) != NULL;
        if (is_no_command && !too_long)
            continue;
        json_auto_t *answer = too_long
                                  ? spoor_call_refusal("a line is limited to 64 KiB")
                                  : spoor_link_call(&link, agent_name, json_pack("{ss}", "commands", line));
        g_autofree char *text = spoor_json_line(answer);
        spoor_cli_print("%s\n", text);
        fflush(stdout);
    }
    return spoor_link_close(&link, cli, error);
}

static bool run_script(SpoorCli *cli, GError **error)
{
    if (streams)
        return run_stream(cli, error);
    if (agent_name != NULL)
        return spoor_fail(error, SPOOR_ERROR_INPUT, "--name goes with --stream");
    g_autoptr(SpoorScript) script = spoor_script_read(cli->operands[1], error);
    g_auto(SpoorHeadless) headless = {.cli = cli, .lists_steps = verbose};
    if (script == NULL || !spoor_headless_open(&headless, cli->operands[0], "script", error))
        return false;
    const char *ending =
        spoor_script_run(script, headless.interpreter, error) ? "the script ended" : "the script failed";
    spoor_headless_end(&headless, ending, error);
    spoor_summary_print(cli, headless.session, ending);
    return spoor_headless_judge(cli, spoor_session_has_failed(headless.session), error);
}

const SpoorSubcommand spoor_cli_run = {
    .name = "run",
    .usage = "PACKAGE FILE",
    .summary = "Run commands from a file, or from standard input for -",
    .details =
        "The app is launched before the first step that needs it. 'spoor help commands' lists the commands.",
    .uses = SPOOR_USES_ALL,
    .options = options,
    .min_operands = 2,
    .max_operands = 2,
    .run = run_script,
};
