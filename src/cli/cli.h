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
    SPOOR_EXIT_DIVERGED = 4,
} SpoorExit;

typedef struct {
    SpoorOptions options;
    bool json;
    char **operands; /* what is left after the options; never NULL */
    int operand_count;
    GCancellable *cancel; /* cancelled by SIGINT, SIGTERM and SIGHUP */
    SpoorExit exit_code;  /* for a subcommand that ends without an error */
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
    const char *details; /* more for --help; nullable */
    unsigned uses;       /* of SpoorUses */
    struct {
        const SpoorOption *table; /* nullable */
        void *values;             /* the struct that the table fills */
    } options[2];                 /* its own */
    int min_operands;
    int max_operands;     /* -1 for any number */
    bool handles_signals; /* it installs its own handlers, and `cancel` is not used */
    /* An error is printed, and its kind decides the exit code. */
    bool (*run)(SpoorCli *cli, GError **error);
} SpoorSubcommand;

/* Opens the library that the options name. */
SpoorLibrary *spoor_cli_open_library(const SpoorCli *cli, GError **error);

/* Prints one JSON value to standard output, and takes it. */
void spoor_cli_print_json(json_t *value);

/* Prints to standard output, with all that could drive a terminal made harmless. */
void spoor_cli_print(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Prints a file's text as it is. */
void spoor_cli_write(const char *text);

/* Prints rows (an array of string vectors) in aligned columns under `headings`. */
void spoor_cli_print_table(const char *const *headings, const GPtrArray *rows);

/* Whether all output reached its file; if not, it says why. A reader that has gone is no failure. */
bool spoor_cli_flush(void);

/* Shows each string of the array as a warning. */
void spoor_cli_warn_all(const GPtrArray *warnings);
