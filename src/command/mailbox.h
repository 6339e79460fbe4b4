/* Carries the worker's news to the main thread, in order. The posting calls belong to the worker, and the
 * others to the thread that runs the default main context. Private to this folder. */
#pragma once

#include "command/worker.h"

typedef struct SpoorMailbox SpoorMailbox;

SpoorMailbox *spoor_mailbox_new(const SpoorWorkerCallbacks *callbacks, void *data);

/* From now on nothing is delivered, and no post waits. */
void spoor_mailbox_close(SpoorMailbox *mailbox);
void spoor_mailbox_free(SpoorMailbox *mailbox);

/* Takes the snapshot. It replaces one that has not been delivered. */
void spoor_mailbox_post_snapshot(SpoorMailbox *mailbox, SpoorSnapshot *snapshot);

/* Waits while the main thread is far behind, so that a fast device cannot fill the memory. */
void spoor_mailbox_post_step(SpoorMailbox *mailbox, SpoorStep *step);

/* These copy what they are given. */
void spoor_mailbox_post_log(SpoorMailbox *mailbox, const GPtrArray *lines);
void spoor_mailbox_post_text(SpoorMailbox *mailbox, const char *text, bool ring);
void spoor_mailbox_post_question(SpoorMailbox *mailbox, const SpoorQuestion *question);
void spoor_mailbox_post_busy(SpoorMailbox *mailbox, const char *what);
void spoor_mailbox_post_error(SpoorMailbox *mailbox, const GError *error, bool fatal);
