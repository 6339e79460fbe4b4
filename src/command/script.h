/* A file of commands. Its syntax is checked whole before any of it runs, and errors start with its name and
 * line. Blocks. */
#pragma once

#include "command/interpreter.h"

typedef struct SpoorScript SpoorScript;

/* "-" is standard input. */
SpoorScript *spoor_script_read(const char *filename, GError **error);

/* The same for an rc file, which may only configure. NULL takes $XDG_CONFIG_HOME/spoor/rc, which need not
 * exist. */
SpoorScript *spoor_script_read_rc(const char *filename, GError **error);

/* The rc file that `filename` (nullable) stands for. Caller frees. */
char *spoor_script_rc_filename(const char *filename);

/* The value in the script's last `set NAME VALUE` line, or NULL. */
const char *spoor_script_setting(const SpoorScript *script, const char *name);

/* Each line runs to its end before the next. It stops at the first that fails. */
bool spoor_script_run(SpoorScript *script, SpoorInterpreter *interpreter, GError **error);

void spoor_script_free(SpoorScript *script);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpoorScript, spoor_script_free)
