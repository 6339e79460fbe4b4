/* What the subcommands share. Main thread only. */
#pragma once

#include "exchange/json.h"
#include "library/library.h"
#include "run/options.h"

typedef enum {
    SPOOR_EXIT_OK = 0,
    SPOOR_EXIT_APP_FAILED = 1,
    SPOOR_EXIT_USAGE = 2,
    SPOOR_EXIT_DEVICE = 3,
    SPOOR_EXIT_DIVERGED = 4,
} SpoorExit;

typedef struct {
    SpoorOptions options;
    bool json;
    char **operands; /* what is left after the options; never NULL */
    int operand_count;
    GCancellable *cancel; /* cancelled by SIGINT, SIGTERM and SIGHUP */
} SpoorCli;

typedef struct {
    const char *name, *usage, *summary;
    const char *details;         /* more for --help; nullable */
    const GOptionEntry *options; /* its own, beside the common ones; nullable */
    int min_operands;
    int max_operands;        /* -1 for any number */
    bool parses_own_options; /* options that it does not list are left among its operands */
    bool handles_signals;    /* it installs its own handlers, and `cancel` is not used */
    /* Returns the exit code. If it sets `error`, that is printed and decides the code instead. */
    SpoorExit (*run)(SpoorCli *cli, GError **error);
} SpoorSubcommand;

/* Opens the library that the options name. */
SpoorLibrary *spoor_cli_open_library(const SpoorCli *cli, GError **error);

/* Prints one JSON value to standard output, and takes it. */
void spoor_cli_print_json(json_t *value);

/* Prints to standard output, with all that could drive a terminal made harmless. */
void spoor_cli_print(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Prints rows (an array of string vectors) in aligned columns under `headings`. */
void spoor_cli_print_table(const char *const *headings, const GPtrArray *rows);

/* Whether all output reached its file; if not, it says why. A reader that has gone is no failure. */
bool spoor_cli_flush(void);

/* Shows each string of the array as a warning. */
void spoor_cli_warn_all(const GPtrArray *warnings);
