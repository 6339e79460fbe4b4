/* Controls: the commands that steer spoor and may not stand in a path. Each is one row and one function in a
 * control_*.c file. The rows drive dispatch, completion, help and the manual. The session's thread. */
#pragma once

#include "command/interpreter.h"
#include "command/option.h"
#include "path/words.h"

/* Where a line comes from. */
typedef enum {
    SPOOR_FROM_TESTER,    /* the prompt or a script */
    SPOOR_FROM_RC,        /* the rc file, which serves every app */
    SPOOR_FROM_LIBRARY,   /* a standing order that the tester gave earlier */
    SPOOR_FROM_ELSEWHERE, /* a standing order that was imported or merged */
    SPOOR_FROM_AGENT,     /* any line while run/agent.h has an agent acting */
} SpoorOrigin;

typedef struct SpoorControl SpoorControl;

/* Borrows all. */
typedef struct {
    const SpoorControl *control;
    GPtrArray *words; /* after the control's name, as many as its row allows; the control may change them */
    SpoorOrigin origin;
    SpoorInterpreter *interpreter;
    SpoorSession *session;
    SpoorLibrary *library;
    const char *package;
    SpoorSecrets *secrets; /* `secret` needs only this and `cancel`, and so runs without a session too */
    GCancellable *cancel;
} SpoorControlCall;

typedef enum {
    SPOOR_COMPLETES_SELECTOR = 1 << 0,
    SPOOR_COMPLETES_PATH = 1 << 1,
    SPOOR_COMPLETES_ACTIVITY = 1 << 2,
    SPOOR_COMPLETES_STRATEGY = 1 << 3,
    SPOOR_COMPLETES_CURATION = 1 << 4, /* for its first word */
} SpoorCompletes;

struct SpoorControl {
    const char *name, *usage, *summary;
    bool (*run)(const SpoorControlCall *call, GError **error);
    bool (*act)(SpoorInterpreter *interpreter, GError **error); /* instead of `run`, where that is all */
    int min_words, max_words;                                   /* a maximum of -1 is any number */
    bool configures;                                            /* it may stand in the rc file */
    bool is_order;              /* the library keeps it, and so it may come from anywhere */
    const SpoorOption *options; /* for completion; nullable */
    unsigned completes;         /* of SpoorCompletes */
    const char *keywords;       /* further words to complete, separated by |; nullable */
};

/* Each table ends with a row that has no name. */
extern const SpoorControl spoor_steering_controls[], spoor_path_controls[], spoor_note_controls[],
    spoor_order_controls[], spoor_setting_controls[];

/* Says how the control is written. Returns false. */
bool spoor_control_misused(const SpoorControl *control, GError **error);

/* Reads the options of `table`, and returns the other words, of which there must be `least` to `most`. Caller
 * frees. */
char **spoor_control_read_options(const SpoorControlCall *call, const SpoorOption *table, guint least,
                                  guint most, GError **error);

/* The text of a word, or NULL past the last. */
const char *spoor_words_text(const GPtrArray *words, guint position);

/* The words from `first` on, each as it was meant. Caller frees. */
char **spoor_words_literals(const GPtrArray *words, guint first);
