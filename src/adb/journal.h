/* How to undo what spoor has changed on one device. It is written to disk before each change, so that the
 * next start can undo what a killed spoor left. Holding it open also keeps a second spoor off the device. */
#pragma once

#include "adb/transport/client.h"

typedef struct SpoorJournal SpoorJournal;

typedef enum {
    SPOOR_UNDO_SHELL,   /* a script */
    SPOOR_UNDO_CONSOLE, /* a line for the emulator's console */
    SPOOR_UNDO_SERVER,  /* the session of a UiAutomator2 server to stop; "" while it has none */
} SpoorUndoKind;

/* `identity` names the device, however adb reaches it. Blocks. `client` must outlast the journal. */
SpoorJournal *spoor_journal_open(const SpoorAdbClient *client, const char *identity, GError **error);

/* Each change has a name without spaces. Returns NULL for one that is not noted. Caller frees. */
char *spoor_journal_get(const SpoorJournal *journal, SpoorUndoKind kind, const char *name);
bool spoor_journal_has(const SpoorJournal *journal, SpoorUndoKind kind, const char *name);

/* `undo` NULL forgets the change. Blocks. */
void spoor_journal_set(SpoorJournal *journal, SpoorUndoKind kind, const char *name, const char *undo);

/* Changes Android settings, given as "TABLE KEY VALUE" and ended by NULL. The table "property" holds the
 * system properties. Without a VALUE, the setting is only put back at the end. Blocks. */
bool spoor_journal_put_settings(SpoorJournal *journal, const char *const *settings, GCancellable *cancel,
                                GError **error);

/* Undoes every change made through the shell or the console. What cannot be sent stays noted. Blocks. */
bool spoor_journal_undo(SpoorJournal *journal, GCancellable *cancel, GError **error);

bool spoor_journal_is_empty(const SpoorJournal *journal);

void spoor_journal_close(SpoorJournal *journal);
