/* The command line: the options that every subcommand shares, and its own. Main thread only. */
#pragma once

#include "cli/cli.h"

typedef struct {
    SpoorCli cli; /* borrows from the rest */
    char **words;
} SpoorArguments;

/* The place in `argv` of the first word that is no common option or its value; that of the NULL if there is
 * none. */
char **spoor_arguments_first_operand(char **argv);

/* Frees a word, and closes the gap in its vector. */
void spoor_arguments_remove(char **word);

/* Prints the subcommand's help and exits where that is asked for. */
bool spoor_arguments_parse(SpoorArguments *arguments, const SpoorSubcommand *subcommand, char **argv,
                           GError **error);
void spoor_arguments_clear(SpoorArguments *arguments);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SpoorArguments, spoor_arguments_clear)

/* The common options, ended by one with no name. */
const GOptionEntry *spoor_common_options(void);

/* Reads a seed of up to 64 bits. */
bool spoor_seed_parse(const char *text, guint32 *seed, GError **error);
