#include "command/mailbox.h"

enum {
    MOST_WAITING = 256
};

/* Only the fields of its kind are set. */
typedef struct {
    enum {
        MESSAGE_SNAPSHOT,
        MESSAGE_STEP,
        MESSAGE_LOG,
        MESSAGE_TEXT,
        MESSAGE_QUESTION,
        MESSAGE_BUSY,
        MESSAGE_ERROR
    } kind;
    SpoorSnapshot *snapshot;
    SpoorStep *step;
    GPtrArray *lines;
    char *text;
    SpoorQr *qr;
    SpoorQuestionKind question;
    GError *error;
    bool urgent; /* rings, or is fatal */
} Message;

struct SpoorMailbox {
    SpoorWorkerCallbacks callbacks;
    void *data;
    bool busy; /* whether the worker last said that it is busy; only the worker uses it */

    GMutex lock; /* guards the rest */
    GCond emptied;
    GQueue messages;
    guint source;
    bool closed;
};

static void free_message(gpointer data)
{
    Message *message = data;
    g_clear_pointer(&message->snapshot, spoor_snapshot_unref);
    g_clear_pointer(&message->step, spoor_step_unref);
    g_clear_pointer(&message->lines, g_ptr_array_unref);
    g_free(message->text);
    g_free(message->qr);
    g_clear_error(&message->error);
    g_free(message);
}

static void deliver(const SpoorWorkerCallbacks *to, void *data, Message *message)
{
    switch (message->kind) {
    case MESSAGE_SNAPSHOT:
        if (message->snapshot != NULL)
            to->snapshot(message->snapshot, data);
        break;
    case MESSAGE_STEP:
        to->step(message->step, data);
        break;
    case MESSAGE_LOG:
        to->log(message->lines, data);
        break;
    case MESSAGE_TEXT:
        to->say(message->text, message->urgent, data);
        break;
    case MESSAGE_QUESTION:
        to->ask(&(SpoorQuestion){.kind = message->question, .text = message->text, .qr = message->qr}, data);
        break;
    case MESSAGE_BUSY:
        to->busy(message->text, data);
        break;
    case MESSAGE_ERROR:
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

static void post(SpoorMailbox *mailbox, Message message)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&mailbox->lock);
    while (message.kind == MESSAGE_STEP && mailbox->messages.length > MOST_WAITING && !mailbox->closed)
        g_cond_wait(&mailbox->emptied, &mailbox->lock);
    if (message.kind == MESSAGE_SNAPSHOT)
        for (GList *link = mailbox->messages.head; link != NULL; link = link->next)
            g_clear_pointer(&((Message *)link->data)->snapshot, spoor_snapshot_unref);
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

void spoor_mailbox_post_snapshot(SpoorMailbox *mailbox, SpoorSnapshot *snapshot)
{
    post(mailbox, (Message){.kind = MESSAGE_SNAPSHOT, .snapshot = snapshot});
}

void spoor_mailbox_post_step(SpoorMailbox *mailbox, SpoorStep *step)
{
    post(mailbox, (Message){.kind = MESSAGE_STEP, .step = spoor_step_ref(step)});
}

void spoor_mailbox_post_log(SpoorMailbox *mailbox, const GPtrArray *lines)
{
    GPtrArray *copy = g_ptr_array_new_full(lines->len, g_free);
    for (guint i = 0; i < lines->len; i++)
        g_ptr_array_add(copy, g_strdup(lines->pdata[i]));
    post(mailbox, (Message){.kind = MESSAGE_LOG, .lines = copy});
}

void spoor_mailbox_post_text(SpoorMailbox *mailbox, const char *text, bool ring)
{
    post(mailbox, (Message){.kind = MESSAGE_TEXT, .text = g_strdup(text), .urgent = ring});
}

void spoor_mailbox_post_question(SpoorMailbox *mailbox, const SpoorQuestion *question)
{
    post(mailbox, (Message){.kind = MESSAGE_QUESTION,
                            .text = g_strdup(question->text),
                            .qr = spoor_qr_copy(question->qr),
                            .question = question->kind});
}

void spoor_mailbox_post_busy(SpoorMailbox *mailbox, const char *what)
{
    if (what != NULL || mailbox->busy)
        post(mailbox, (Message){.kind = MESSAGE_BUSY, .text = g_strdup(what)});
    mailbox->busy = what != NULL;
}

void spoor_mailbox_post_error(SpoorMailbox *mailbox, const GError *error, bool fatal)
{
    post(mailbox, (Message){.kind = MESSAGE_ERROR, .error = g_error_copy(error), .urgent = fatal});
}
