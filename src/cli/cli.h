/* What the subcommands share. Main thread only. */
#pragma once

#include "command/option.h"
#include "exchange/json.h"
#include "library/library.h"
#include "run/options.h"

typedef enum {
    SPOOR_EXIT_OK = 0,
    SPOOR_EXIT_APP_FAILED = 1,
    SPOOR_EXIT_USAGE = 2,
    SPOOR_EXIT_DEVICE = 3,
    SPOOR_EXIT_NOT_TESTED = 4,
} SpoorExit;

typedef struct {
    SpoorOptions options;
    bool json;
    char **argv;          /* as the program got it */
    const char **serials; /* every -s, of which `options` has the last; nullable */
    char *scratch;        /* the folder of a library that goes when the program ends; nullable */
    char **operands;      /* what is left after the options; never NULL */
    int operand_count;
    SpoorLibrary *library;
    GPtrArray *warnings;  /* of strings, which are shown if the subcommand succeeds */
    SpoorExit exit_code;  /* for a subcommand that ends without an error */
    bool ended_by_ctrl_c; /* as the tester was told to end it, so that signal does not decide the exit code */
} SpoorCli;

/* The groups of options that subcommands share. Their rows are in arguments.c. */
typedef enum {
    SPOOR_USES_LIBRARY = 1 << 0,
    SPOOR_USES_JSON = 1 << 1,
    SPOOR_USES_YES = 1 << 2,
    SPOOR_USES_RC = 1 << 3,
    SPOOR_USES_DEVICE = 1 << 4,
    SPOOR_USES_RUN = 1 << 5, /* how the app is started, guarded and measured */
    SPOOR_USES_STRATEGY = 1 << 6,
    SPOOR_USES_SESSION =
        SPOOR_USES_LIBRARY | SPOOR_USES_YES | SPOOR_USES_RC | SPOOR_USES_DEVICE | SPOOR_USES_RUN,
    SPOOR_USES_ALL = SPOOR_USES_SESSION | SPOOR_USES_STRATEGY | SPOOR_USES_JSON,
} SpoorUses;

typedef struct {
    const char *name, *usage, *summary;
    const char *details;        /* more for --help; nullable */
    unsigned uses;              /* of SpoorUses */
    const SpoorOption *options; /* its own; nullable */
    int min_operands;
    int max_operands;   /* -1 for any number */
    bool opens_library; /* `library` is open before it runs */
    /* An error is printed, and its kind decides the exit code. */
    bool (*run)(SpoorCli *cli, GError **error);
} SpoorSubcommand;

/* Each is defined in the file of its name, and listed in help.c. */
extern const SpoorSubcommand spoor_cli_ui, spoor_cli_demo, spoor_cli_explore, spoor_cli_run, spoor_cli_mcp,
    spoor_cli_replay, spoor_cli_shrink, spoor_cli_runs, spoor_cli_paths, spoor_cli_pages, spoor_cli_compare,
    spoor_cli_ci, spoor_cli_findings, spoor_cli_crashes, spoor_cli_path, spoor_cli_sync, spoor_cli_import,
    spoor_cli_export, spoor_cli_merge, spoor_cli_report, spoor_cli_inspect, spoor_cli_monkey, spoor_cli_apk,
    spoor_cli_instrument, spoor_cli_doctor, spoor_cli_help;

/* NULL if there is no such subcommand. */
const SpoorSubcommand *spoor_subcommand_find(const char *name);

/* A table of the `own` options (nullable) and the shared ones, which fill `cli`. Those that `uses` does not
 * name are hidden. Caller frees. */
SpoorOption *spoor_arguments_options(const SpoorOption *own, unsigned uses, SpoorCli *cli);

/* Fills `cli`, whose operands then point into `*argv`. For --help it prints the subcommand's help, and exits.
 */
bool spoor_arguments_parse(const SpoorSubcommand *subcommand, char ***argv, SpoorCli *cli, GError **error);

/* Reads a seed of up to 64 bits into a guint32. */
SpoorOptionReader spoor_option_seed;
SpoorOptionReader spoor_option_checks; /* SpoorCheckSet */

/* From now on SIGINT, SIGTERM and SIGHUP only cancel the result, which is borrowed. Call it just before there
 * is something to clean up: until then they end the program at once, even while it waits for its input. */
GCancellable *spoor_cli_catch_signals(void);

/* The first signal that was caught, or 0. */
int spoor_cli_signal(void);

/* Ends the program by that signal, if there was one, so that a shell sees 128 + N. */
void spoor_cli_raise_signal(void);

/* Prints one JSON value to standard output, and takes it. */
void spoor_cli_print_json(json_t *value);

/* Prints to standard output, with all that could drive a terminal made harmless. */
void spoor_cli_print(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* While this is on, what these calls print goes to standard error, as the progress of a larger job. */
void spoor_cli_print_as_progress(bool on);

/* Prints a file's text as it is. */
void spoor_cli_write(const char *text);

/* Whether standard output is a pipe that nobody reads any more. */
bool spoor_cli_reader_has_gone(void);

/* Whether all output reached its file; if not, it says why. A reader that has gone is no failure. */
bool spoor_cli_flush(void);
