/* The app that a command's operands name: APK files, a folder of them, or an installed package. */
#pragma once

#include "base/file.h"
#include "cli/cli.h"

/* The names of its files or folders. An installed package is copied into `*copies`, which the caller removes.
 * Caller frees. Blocks. */
char **spoor_apk_operands(const SpoorCli *cli, SpoorTempFolder **copies, GCancellable *cancel,
                          GError **error);
