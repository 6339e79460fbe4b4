#include "cli/subcommands.h"

#include <string.h>

const SpoorSubcommand *const spoor_subcommands[] = {
    &spoor_cli_ui,     &spoor_cli_demo,   &spoor_cli_explore,
    &spoor_cli_run,    &spoor_cli_replay, &spoor_cli_shrink,
    &spoor_cli_runs,   &spoor_cli_paths,  &spoor_cli_crashes,
    &spoor_cli_path,   &spoor_cli_import, &spoor_cli_export,
    &spoor_cli_merge,  &spoor_cli_report, &spoor_cli_inspect,
    &spoor_cli_monkey, &spoor_cli_doctor, NULL,
};

const SpoorSubcommand *spoor_subcommand_find(const char *name)
{
    for (const SpoorSubcommand *const *subcommand = spoor_subcommands; *subcommand != NULL; subcommand++)
        if (*name != '\0' && strcmp((*subcommand)->name, name) == 0)
            return *subcommand;
    return NULL;
}
