/* Carries the worker's news to the main thread, in order. Posting belongs to the worker, and the
 * other calls to the thread that runs the default main context. Private to this folder. */
#pragma once

#include "command/worker.h"

/* Only the fields of its kind are set, and it owns them. */
typedef struct {
    enum {
        SPOOR_MESSAGE_SNAPSHOT,
        SPOOR_MESSAGE_STEP,
        SPOOR_MESSAGE_LOG,
        SPOOR_MESSAGE_TEXT,
        SPOOR_MESSAGE_QUESTION,
        SPOOR_MESSAGE_BUSY,
        SPOOR_MESSAGE_ERROR
    } kind;
    SpoorSnapshot *snapshot;
    SpoorStep *step;
    GPtrArray *lines;
    char *text;
    SpoorQr *qr;
    SpoorQuestionKind question;
    GError *error;
    bool urgent; /* rings, or is fatal */
} SpoorMessage;

typedef struct SpoorMailbox SpoorMailbox;

SpoorMailbox *spoor_mailbox_new(const SpoorWorkerCallbacks *callbacks, void *data);

/* From now on nothing is delivered, and no post waits. */
void spoor_mailbox_close(SpoorMailbox *mailbox);
void spoor_mailbox_free(SpoorMailbox *mailbox);

/* Takes the message. A snapshot replaces one that has not been delivered. A step waits while the main thread
 * is far behind, so that a fast device cannot fill the memory. */
void spoor_mailbox_post(SpoorMailbox *mailbox, SpoorMessage message);
