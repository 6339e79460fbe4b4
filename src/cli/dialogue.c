#include "cli/dialogue.h"

#include <fcntl.h>
#include <stdio.h>
#include <termios.h>
#include <unistd.h>

#include "base/text.h"

#define ERASE_LINE "\r\033[K"
#define BLACK_ON_WHITE "\033[38;5;16;48;5;231m"
#define PLAIN "\033[0m"

enum {
    PROGRESS_INTERVAL_US = 100000
};

static GMutex lock;
static bool progress_shown;
static gint64 progress_us;

void spoor_progress_clear(void)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    if (progress_shown)
        fputs(ERASE_LINE, stderr);
    progress_shown = false;
}

bool spoor_progress_is_due(void)
{
    if (g_get_monotonic_time() - progress_us < PROGRESS_INTERVAL_US)
        return false;
    progress_us = g_get_monotonic_time();
    return isatty(STDERR_FILENO) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
}

void spoor_progress_show(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *printable = spoor_text_printable(text);
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    /* With wrapping off, a line that is too long stays one line. */
    fprintf(stderr, ERASE_LINE "\033[?7l%s\033[?7h", printable);
    progress_shown = true;
}

void spoor_dialogue_print(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *printable = spoor_text_printable_lines(text);
    spoor_progress_clear();
    fflush(stdout);
    fputs(printable, stderr);
}

static void on_log(const char *domain G_GNUC_UNUSED, GLogLevelFlags level, const char *message,
                   gpointer data G_GNUC_UNUSED)
{
    spoor_dialogue_print("spoor: %s%s\n", level & G_LOG_LEVEL_WARNING ? "warning: " : "", message);
}

void spoor_dialogue_install(void)
{
    g_log_set_handler(G_LOG_DOMAIN, G_LOG_LEVEL_MESSAGE | G_LOG_LEVEL_WARNING, on_log, NULL);
}

/* A job in the background would be stopped by reading, so it has no terminal either. */
bool spoor_dialogue_can_ask(void)
{
    return isatty(STDERR_FILENO) && tcgetpgrp(STDERR_FILENO) == getpgrp();
}

static char *read_line(int terminal, GCancellable *cancel)
{
    g_autoptr(GString) line = g_string_new(NULL);
    GPollFD watched[2] = {{.fd = terminal, .events = G_IO_IN}};
    bool cancellable = g_cancellable_make_pollfd(cancel, &watched[1]);
    char c = '\0';
    while (c != '\n' && !g_cancellable_is_cancelled(cancel)) {
        if (g_poll(watched, 1 + cancellable, -1) <= 0 || watched[0].revents == 0)
            continue;
        if (read(terminal, &c, 1) != 1)
            break;
        g_string_append_len(line, &c, c != '\n');
    }
    if (cancellable)
        g_cancellable_release_fd(cancel);
    return c == '\n' ? spoor_text_decode(line->str, line->len, NULL) : NULL;
}

static void show_question(const SpoorQuestion *question)
{
    static const char *const prompts[] = {
        [SPOOR_ASK_CONFIRM] = " [y/N] ",
        [SPOOR_ASK_SECRET] = ": ",
        [SPOOR_ASK_TEXT] = ": ",
        [SPOOR_ASK_ACT] = "\nPress Enter when it is done, or n to give up: ",
    };
    g_auto(GStrv) code = question->qr != NULL ? spoor_qr_to_lines(question->qr) : NULL;
    for (char **line = code; line != NULL && *line != NULL; line++)
        fprintf(stderr, BLACK_ON_WHITE "%s" PLAIN "\n", *line);
    spoor_dialogue_print("%s%s", question->text, prompts[question->kind]);
}

static bool declines(const SpoorQuestion *question, const char *answer)
{
    if (answer == NULL)
        return true;
    if (question->kind == SPOOR_ASK_CONFIRM)
        return g_ascii_tolower(*answer) != 'y';
    return question->kind == SPOOR_ASK_ACT && g_ascii_tolower(*answer) == 'n';
}

char *spoor_dialogue_ask(const SpoorQuestion *question, GCancellable *cancel)
{
    int terminal = open("/dev/tty", O_RDWR | O_CLOEXEC);
    if (terminal < 0)
        return NULL;
    struct termios usual = {0};
    if (tcgetattr(terminal, &usual) != 0) {
        close(terminal);
        return NULL;
    }
    struct termios asking = usual;
    if (question->kind == SPOOR_ASK_SECRET)
        asking.c_lflag = (asking.c_lflag & ~(tcflag_t)ECHO) | ECHONL;
    tcsetattr(terminal, TCSAFLUSH, &asking);
    spoor_progress_clear();
    show_question(question);
    g_autofree char *answer = read_line(terminal, cancel);
    tcsetattr(terminal, TCSANOW, &usual);
    close(terminal);
    return declines(question, answer) ? NULL : g_steal_pointer(&answer);
}
