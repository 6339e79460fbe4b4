#include "command/mailbox.h"

enum {
    MOST_WAITING = 256
};

struct SpoorMailbox {
    SpoorWorkerCallbacks callbacks;
    void *data;

    GMutex lock; /* guards the rest */
    GCond emptied;
    GQueue messages;
    guint source;
    bool closed;
};

static void free_message(gpointer data)
{
    SpoorMessage *message = data;
    g_clear_pointer(&message->snapshot, spoor_snapshot_unref);
    g_clear_pointer(&message->step, spoor_step_unref);
    g_clear_pointer(&message->lines, g_ptr_array_unref);
    g_free(message->text);
    g_free(message->qr);
    g_clear_error(&message->error);
    g_free(message);
}

static void deliver(const SpoorWorkerCallbacks *to, void *data, SpoorMessage *message)
{
    switch (message->kind) {
    case SPOOR_MESSAGE_SNAPSHOT:
        if (message->snapshot != NULL)
            to->snapshot(message->snapshot, data);
        break;
    case SPOOR_MESSAGE_STEP:
        to->step(message->step, data);
        break;
    case SPOOR_MESSAGE_LOG:
        to->log(message->lines, data);
        break;
    case SPOOR_MESSAGE_TEXT:
        to->say(message->text, message->urgent, data);
        break;
    case SPOOR_MESSAGE_QUESTION:
        to->ask(&(SpoorQuestion){.kind = message->question, .text = message->text, .qr = message->qr}, data);
        break;
    case SPOOR_MESSAGE_BUSY:
        to->busy(message->text, data);
        break;
    case SPOOR_MESSAGE_ERROR:
        to->failed(message->error, message->urgent, data);
        break;
    }
}

/* A callback may stop the worker and so free the mailbox, which is why this holds a reference. */
static gboolean deliver_all(gpointer data)
{
    SpoorMailbox *mailbox = g_atomic_rc_box_acquire(data);
    g_mutex_lock(&mailbox->lock);
    GQueue messages = mailbox->messages;
    g_queue_init(&mailbox->messages);
    mailbox->source = 0;
    g_cond_signal(&mailbox->emptied);
    g_mutex_unlock(&mailbox->lock);
    for (GList *link = messages.head; link != NULL && !mailbox->closed; link = link->next)
        deliver(&mailbox->callbacks, mailbox->data, link->data);
    g_queue_clear_full(&messages, free_message);
    spoor_mailbox_free(mailbox);
    return G_SOURCE_REMOVE;
}

void spoor_mailbox_post(SpoorMailbox *mailbox, SpoorMessage message)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&mailbox->lock);
    while (message.kind == SPOOR_MESSAGE_STEP && mailbox->messages.length > MOST_WAITING && !mailbox->closed)
        g_cond_wait(&mailbox->emptied, &mailbox->lock);
    if (message.kind == SPOOR_MESSAGE_SNAPSHOT)
        for (GList *link = mailbox->messages.head; link != NULL; link = link->next)
            g_clear_pointer(&((SpoorMessage *)link->data)->snapshot, spoor_snapshot_unref);
    g_queue_push_tail(&mailbox->messages, g_memdup2(&message, sizeof message));
    if (mailbox->source == 0 && !mailbox->closed)
        mailbox->source = g_idle_add(deliver_all, mailbox);
}

SpoorMailbox *spoor_mailbox_new(const SpoorWorkerCallbacks *callbacks, void *data)
{
    SpoorMailbox *mailbox = g_atomic_rc_box_new0(SpoorMailbox);
    mailbox->callbacks = *callbacks;
    mailbox->data = data;
    g_mutex_init(&mailbox->lock);
    g_cond_init(&mailbox->emptied);
    return mailbox;
}

void spoor_mailbox_close(SpoorMailbox *mailbox)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&mailbox->lock);
    mailbox->closed = true;
    g_clear_handle_id(&mailbox->source, g_source_remove);
    g_cond_signal(&mailbox->emptied);
}

static void clear_mailbox(gpointer data)
{
    SpoorMailbox *mailbox = data;
    g_queue_clear_full(&mailbox->messages, free_message);
    g_mutex_clear(&mailbox->lock);
    g_cond_clear(&mailbox->emptied);
}

void spoor_mailbox_free(SpoorMailbox *mailbox)
{
    g_atomic_rc_box_release_full(mailbox, clear_mailbox);
}
