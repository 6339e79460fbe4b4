#include "command/mailbox.h"

enum {
    MOST_WAITING = 256
};

/* Just one part is set, but for a question's text and its code. */
typedef struct {
    enum {
        LETTER_SNAPSHOT,
        LETTER_STEP,
        LETTER_LOG,
        LETTER_TEXT,
        LETTER_QUESTION,
        LETTER_BUSY,
        LETTER_ERROR
    } kind;
    SpoorSnapshot *snapshot;
    SpoorStep *step;
    GPtrArray *lines;
    char *text;
    SpoorQr *qr;
    SpoorQuestionKind question;
    GError *error;
    bool urgent; /* rings, or is fatal */
} Letter;

struct SpoorMailbox {
    SpoorWorkerCallbacks callbacks;
    void *data;
    bool busy; /* the worker's: what it last posted */

    GMutex lock; /* guards the rest */
    GCond emptied;
    GQueue letters;
    guint source;
    bool closed;
};

static void free_letter(gpointer data)
{
    Letter *letter = data;
    g_clear_pointer(&letter->snapshot, spoor_snapshot_unref);
    g_clear_pointer(&letter->step, spoor_step_unref);
    g_clear_pointer(&letter->lines, g_ptr_array_unref);
    g_free(letter->text);
    g_free(letter->qr);
    g_clear_error(&letter->error);
    g_free(letter);
}

static void deliver(const SpoorWorkerCallbacks *to, void *data, Letter *letter)
{
    switch (letter->kind) {
    case LETTER_SNAPSHOT:
        if (letter->snapshot != NULL)
            to->snapshot(letter->snapshot, data);
        break;
    case LETTER_STEP:
        to->step(letter->step, data);
        break;
    case LETTER_LOG:
        to->log(letter->lines, data);
        break;
    case LETTER_TEXT:
        to->say(letter->text, letter->urgent, data);
        break;
    case LETTER_QUESTION:
        to->ask(&(SpoorQuestion){letter->question, letter->text, letter->qr}, data);
        break;
    case LETTER_BUSY:
        to->busy(letter->text, data);
        break;
    case LETTER_ERROR:
        to->failed(letter->error, letter->urgent, data);
        break;
    }
}

/* A callback may stop the worker and so free the mailbox, which is why this holds a reference. */
static gboolean deliver_all(gpointer data)
{
    SpoorMailbox *mailbox = g_atomic_rc_box_acquire(data);
    g_mutex_lock(&mailbox->lock);
    GQueue letters = mailbox->letters;
    g_queue_init(&mailbox->letters);
    mailbox->source = 0;
    g_cond_signal(&mailbox->emptied);
    g_mutex_unlock(&mailbox->lock);
    for (GList *link = letters.head; link != NULL && !mailbox->closed; link = link->next)
        deliver(&mailbox->callbacks, mailbox->data, link->data);
    g_queue_clear_full(&letters, free_letter);
    spoor_mailbox_free(mailbox);
    return G_SOURCE_REMOVE;
}

static void post(SpoorMailbox *mailbox, Letter letter)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&mailbox->lock);
    while (letter.kind == LETTER_STEP && mailbox->letters.length > MOST_WAITING && !mailbox->closed)
        g_cond_wait(&mailbox->emptied, &mailbox->lock);
    for (GList *link = mailbox->letters.head; link != NULL && letter.kind == LETTER_SNAPSHOT;
         link = link->next)
        g_clear_pointer(&((Letter *)link->data)->snapshot, spoor_snapshot_unref);
    g_queue_push_tail(&mailbox->letters, g_memdup2(&letter, sizeof letter));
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
    g_queue_clear_full(&mailbox->letters, free_letter);
    g_mutex_clear(&mailbox->lock);
    g_cond_clear(&mailbox->emptied);
}

void spoor_mailbox_free(SpoorMailbox *mailbox)
{
    g_atomic_rc_box_release_full(mailbox, clear_mailbox);
}

void spoor_mailbox_post_snapshot(SpoorMailbox *mailbox, SpoorSnapshot *snapshot)
{
    post(mailbox, (Letter){LETTER_SNAPSHOT, .snapshot = snapshot});
}

void spoor_mailbox_post_step(SpoorMailbox *mailbox, SpoorStep *step)
{
    post(mailbox, (Letter){LETTER_STEP, .step = spoor_step_ref(step)});
}

void spoor_mailbox_post_log(SpoorMailbox *mailbox, const GPtrArray *lines)
{
    GPtrArray *copy = g_ptr_array_new_full(lines->len, g_free);
    for (guint i = 0; i < lines->len; i++)
        g_ptr_array_add(copy, g_strdup(lines->pdata[i]));
    post(mailbox, (Letter){LETTER_LOG, .lines = copy});
}

void spoor_mailbox_post_text(SpoorMailbox *mailbox, const char *text, bool ring)
{
    post(mailbox, (Letter){LETTER_TEXT, .text = g_strdup(text), .urgent = ring});
}

void spoor_mailbox_post_question(SpoorMailbox *mailbox, const SpoorQuestion *question)
{
    post(mailbox, (Letter){LETTER_QUESTION, .text = g_strdup(question->text),
                           .qr = spoor_qr_copy(question->qr), .question = question->kind});
}

void spoor_mailbox_post_busy(SpoorMailbox *mailbox, const char *what)
{
    if (what != NULL || mailbox->busy)
        post(mailbox, (Letter){LETTER_BUSY, .text = g_strdup(what)});
    mailbox->busy = what != NULL;
}

void spoor_mailbox_post_error(SpoorMailbox *mailbox, const GError *error, bool fatal)
{
    post(mailbox, (Letter){LETTER_ERROR, .error = g_error_copy(error), .urgent = fatal});
}
