/* The command line: a subcommand's own options, and those that several share. Main thread only. */
#pragma once

#include "cli/cli.h"

/* The shared options that `uses` (of SpoorUses) names, as a list that fills `cli`. Caller unrefs. */
GArray *spoor_arguments_shared(unsigned uses, SpoorCli *cli);

/* The subcommand's own options. Caller unrefs. */
GArray *spoor_arguments_own(const SpoorSubcommand *subcommand);

/* The place in `argv` of the first word that is no shared option or its value; that of the NULL if there is
 * none. */
char **spoor_arguments_first_operand(char **argv);

/* Fills `cli`, whose operands then point into `*argv`. For --help it prints the subcommand's help, and exits.
 */
bool spoor_arguments_parse(const SpoorSubcommand *subcommand, char ***argv, SpoorCli *cli, GError **error);

/* Reads a seed of up to 64 bits. */
bool spoor_seed_parse(const char *text, guint32 *seed, GError **error);
