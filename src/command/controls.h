/* The table of controls: the commands that steer spoor and may not stand in a path. It drives dispatch,
 * completion, help and the manual. */
#pragma once

#include "command/interpreter.h"
#include "path/words.h"

/* `words` are those after the control's name, in a number that the table allows; it may change them. */
typedef bool SpoorControlFunc(SpoorInterpreter *interpreter, GPtrArray *words, GError **error);

typedef enum {
    SPOOR_COMPLETES_NOTHING = 0,
    SPOOR_COMPLETES_SELECTOR = 1 << 0,
    SPOOR_COMPLETES_PATH = 1 << 1,
    SPOOR_COMPLETES_ACTIVITY = 1 << 2,
} SpoorCompletes;

typedef struct {
    const char *name, *usage, *summary;
    SpoorControlFunc *run;
    int min_words, max_words; /* a maximum of -1 is any number */
    bool configures;          /* it may stand in the rc file */
    unsigned completes;
    const char *keywords; /* further words to complete, separated by |; nullable */
} SpoorControl;

/* The row at `position`, or NULL past the last. */
const SpoorControl *spoor_control_at(guint position);

/* Ignores case. NULL if there is no such control. */
const SpoorControl *spoor_control_find(const char *name);

/* A parsed line: an event, a control with its words, or neither for a blank line. */
typedef struct {
    SpoorEvent *event;
    const SpoorControl *control;
    GPtrArray *words;
} SpoorCommand;

bool spoor_command_parse(SpoorCommand *command, const char *line, GError **error);
void spoor_command_clear(SpoorCommand *command);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SpoorCommand, spoor_command_clear)

/* Says how the control is written. Returns false. */
bool spoor_control_misused(const char *name, GError **error);

/* The text of a word, or NULL past the last. */
const char *spoor_words_text(const GPtrArray *words, guint position);

/* The words from `first` on, each as it was meant. Caller frees. */
char **spoor_words_literals(const GPtrArray *words, guint first);

/* Runs the standing orders that the library keeps for the app. */
bool spoor_orders_obey(SpoorInterpreter *interpreter, GError **error);

/* control_steering.c */
SpoorControlFunc spoor_control_step, spoor_control_explore, spoor_control_pause, spoor_control_goto,
    spoor_control_refresh, spoor_control_login, spoor_control_keep, spoor_control_discard;

/* control_paths.c */
SpoorControlFunc spoor_control_mark, spoor_control_save, spoor_control_replay, spoor_control_resume,
    spoor_control_skip, spoor_control_abandon, spoor_control_shrink, spoor_control_report, spoor_control_path;

/* control_orders.c */
SpoorControlFunc spoor_control_rule, spoor_control_unrule, spoor_control_block, spoor_control_unblock,
    spoor_control_allow, spoor_control_bind, spoor_control_orders, spoor_control_forget;

/* control_settings.c */
SpoorControlFunc spoor_control_weight, spoor_control_secret, spoor_control_account, spoor_control_sender,
    spoor_control_set, spoor_control_key_bind;
