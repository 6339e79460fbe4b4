#include "cli/interrupt.h"

#include <glib-unix.h>
#include <signal.h>

/* A second SIGINT ends the program at once, but only after this long: a wrapper script may pass on the signal
 * that the terminal has delivered already, and that must not skip the clean-up. */
#define SECOND_SIGINT_AFTER_US ((gint64)5 * G_USEC_PER_SEC)

static GCancellable *cancel;
static int received;
static gint64 received_us;

void spoor_interrupt_raise(void)
{
    int number = g_atomic_int_get(&received);
    if (number != 0) {
        signal(number, SIG_DFL);
        raise(number);
    }
}

static gboolean on_signal(gpointer number)
{
    if (g_atomic_int_compare_and_exchange(&received, 0, GPOINTER_TO_INT(number))) {
        received_us = g_get_monotonic_time();
        g_cancellable_cancel(cancel);
    } else if (GPOINTER_TO_INT(number) == SIGINT &&
               g_get_monotonic_time() - received_us > SECOND_SIGINT_AFTER_US) {
        spoor_interrupt_raise();
    }
    return G_SOURCE_CONTINUE;
}

static gpointer listen_for_ever(gpointer context)
{
    g_main_loop_run(g_main_loop_new(context, FALSE));
    return NULL;
}

GCancellable *spoor_interrupt_watch(void)
{
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    cancel = g_cancellable_new();
    GMainContext *context = g_main_context_new();
    for (gsize i = 0; i < G_N_ELEMENTS(numbers); i++) {
        struct sigaction inherited = {0};
        /* Under nohup a night's run must outlive its terminal. */
        if (numbers[i] == SIGHUP && sigaction(SIGHUP, NULL, &inherited) == 0 &&
            inherited.sa_handler == SIG_IGN)
            continue;
        g_autoptr(GSource) source = g_unix_signal_source_new(numbers[i]);
        g_source_set_callback(source, on_signal, GINT_TO_POINTER(numbers[i]), NULL);
        g_source_attach(source, context);
    }
    g_thread_unref(g_thread_new("signals", listen_for_ever, context));
    return cancel;
}
