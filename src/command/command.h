/* One line of the command language: parsing it on any thread, and running it on the session's. */
#pragma once

#include "command/control.h"

/* The control at `position` in the order of the manual, or NULL past the last. */
const SpoorControl *spoor_control_at(guint position);

/* Ignores case. NULL if there is no such control. */
const SpoorControl *spoor_control_find(const char *name);

/* An event, a control with its words, or neither for a blank line. */
typedef struct {
    SpoorEvent *event;
    const SpoorControl *control;
    GPtrArray *words;
} SpoorCommand;

bool spoor_command_parse(SpoorCommand *command, const char *line, GError **error);
void spoor_command_clear(SpoorCommand *command);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SpoorCommand, spoor_command_clear)

/* Whether the agent that acts, if one does, may use the control. Running it checks this too. */
bool spoor_command_check_agent(const SpoorCommand *command, const SpoorSession *session, GError **error);

/* A control such as `explore` only sets the mode, for spoor_interpreter_advance(). Blocks. */
bool spoor_command_run_control(const SpoorCommand *command, SpoorInterpreter *interpreter, SpoorOrigin origin,
                               GError **error);

/* Runs a line of the tester's, or of the agent that acts, be it an event or a control. Blocks. */
bool spoor_command_run_line(SpoorInterpreter *interpreter, const char *line, GError **error);
