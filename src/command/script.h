/* Files of commands: scripts, and the rc file with which every session is set up. A file's syntax is checked
 * whole before any of it runs, and errors start with its name and line. Blocks. */
#pragma once

#include "command/interpreter.h"

typedef struct SpoorScript SpoorScript;

/* "-" is standard input. */
SpoorScript *spoor_script_read(const char *filename, GError **error);

/* The text of the rc file. NULL takes $XDG_CONFIG_HOME/spoor/rc, which need not exist. A pipe is read once,
 * and gives every later call the same text. Any thread. Caller frees. */
char *spoor_script_read_rc(const char *filename, GError **error);

/* The rc file that `filename` (nullable) stands for. Caller frees. */
char *spoor_script_rc_filename(const char *filename);

/* The secrets of the environment and of that rc file, for work that opens no session. Caller frees. */
SpoorSecrets *spoor_script_read_secrets(const char *rc_filename, GCancellable *cancel, GError **error);

/* Each line runs to its end before the next. It stops at the first that fails. */
bool spoor_script_run(SpoorScript *script, SpoorInterpreter *interpreter, GError **error);

void spoor_script_free(SpoorScript *script);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpoorScript, spoor_script_free)

/* Opens a session, then obeys the rc file and the app's standing orders. Nothing is launched yet. A `kind` of
 * NULL names the run after its strategy. */
SpoorInterpreter *spoor_setup_interpreter(const SpoorOptions *options, const char *kind,
                                          const SpoorFrontEnd *front_end, GCancellable *cancel,
                                          GError **error);
