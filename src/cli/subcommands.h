/* The subcommands, each defined in the file of its name. */
#pragma once

#include "cli/cli.h"

extern const SpoorSubcommand spoor_cli_ui, spoor_cli_demo, spoor_cli_explore, spoor_cli_run, spoor_cli_replay,
    spoor_cli_shrink, spoor_cli_runs, spoor_cli_paths, spoor_cli_crashes, spoor_cli_path, spoor_cli_import,
    spoor_cli_export, spoor_cli_merge, spoor_cli_report, spoor_cli_inspect, spoor_cli_monkey,
    spoor_cli_doctor, spoor_cli_help;

/* In the order of the manual, ended by NULL. `help` describes this list, and is not in it. */
extern const SpoorSubcommand *const spoor_subcommands[];

/* NULL if the list has no such subcommand. */
const SpoorSubcommand *spoor_subcommand_find(const char *name);
