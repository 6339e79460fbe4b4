#include "cli/cli.h"

#include <errno.h>
#include <glib-unix.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#include "base/text.h"
#include "cli/dialogue.h"

/* A second SIGINT ends the program at once, but only after this long: a wrapper script may pass on the signal
 * that the terminal has delivered already, and that must not skip the clean-up. */
#define SECOND_SIGINT_AFTER_US ((gint64)5 * G_USEC_PER_SEC)

static int write_errno;
static GCancellable *cancel;
static int received;
static gint64 received_us;

int spoor_cli_signal(void)
{
    return g_atomic_int_get(&received);
}

void spoor_cli_raise_signal(void)
{
    int number = spoor_cli_signal();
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
        spoor_library_stop_waiting();
    } else if (GPOINTER_TO_INT(number) == SIGINT &&
               g_get_monotonic_time() - received_us > SECOND_SIGINT_AFTER_US) {
        spoor_cli_raise_signal();
    }
    return G_SOURCE_CONTINUE;
}

static gpointer listen_for_ever(gpointer context)
{
    g_main_loop_run(g_main_loop_new(context, FALSE));
    return NULL;
}

GCancellable *spoor_cli_catch_signals(void)
{
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    if (cancel != NULL)
        return cancel;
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

static bool is_progress;

void spoor_cli_print_as_progress(bool on)
{
    is_progress = on;
}

void spoor_cli_write(const char *text)
{
    spoor_progress_clear();
    if (is_progress)
        spoor_dialogue_print("%s", text);
    else if (fputs(text, stdout) == EOF)
        write_errno = errno;
}

bool spoor_cli_reader_has_gone(void)
{
    struct pollfd output = {.fd = STDOUT_FILENO, .events = POLLOUT};
    return poll(&output, 1, 0) > 0 && (output.revents & (POLLERR | POLLHUP));
}

/* An earlier flush may have failed, and left only the stream's flag. */
bool spoor_cli_flush(void)
{
    if (fflush(stdout) == EOF)
        write_errno = errno;
    if (!ferror(stdout) || write_errno == EPIPE || spoor_cli_reader_has_gone())
        return true;
    g_message("cannot write the output: %s",
              write_errno != 0 ? g_strerror(write_errno) : "is the disk full?");
    return false;
}

void spoor_cli_print_json(json_t *value)
{
    g_autofree char *text = spoor_json_format(value);
    spoor_cli_write(text);
    spoor_cli_write("\n");
    json_decref(value);
}

void spoor_cli_print(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *printable = spoor_text_printable_lines(text);
    spoor_cli_write(printable);
}
