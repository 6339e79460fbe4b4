#include "tui/term/terminal.h"

#include <curses.h>
#include <errno.h>
#include <fcntl.h>
#include <glib-unix.h>
#include <locale.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include "base/error.h"
#include "tui/term/area.h"
#include "tui/term/theme.h"

#define PASTE_ON "\033[?2004h"
#define PASTE_OFF "\033[?2004l"
#define MOUSE_OFF "\033[?1000l\033[?1006l"

static const int stopping_signals[] = {SIGINT, SIGTERM, SIGHUP};
static const int fatal_signals[] = {SIGQUIT, SIGABRT, SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP};

static struct {
    SCREEN *screen;
    const SpoorTerminalCallbacks *callbacks;
    void *data;
    GPtrArray *sources;
    int suspend_pipe[2];
    struct termios shell_modes;
    GString *reset; /* made beforehand, since a signal handler cannot call curses */
    struct sigaction replaced[G_N_ELEMENTS(fatal_signals)];
    int cursor_x, cursor_y;
} tty;

static void send_text(const char *text)
{
    fputs(text, stdout);
    fflush(stdout);
}

static void release_fatal_signals(void)
{
    for (gsize i = 0; i < G_N_ELEMENTS(fatal_signals); i++)
        sigaction(fatal_signals[i], &tty.replaced[i], NULL);
}

/* The signal then goes to whoever had it before, such as a sanitizer. */
static void on_fatal_signal(int number)
{
    G_GNUC_UNUSED ssize_t written = write(STDOUT_FILENO, tty.reset->str, tty.reset->len);
    tcsetattr(STDIN_FILENO, TCSANOW, &tty.shell_modes);
    release_fatal_signals();
    raise(number);
}

/* GLib cannot watch SIGTSTP, so it reaches the main loop through a pipe. */
static void on_suspend_signal(int number)
{
    int saved = errno;
    G_GNUC_UNUSED ssize_t written = write(tty.suspend_pipe[1], &number, 1);
    errno = saved;
}

static void handle(int number, void (*handler)(int))
{
    sigaction(number, &(struct sigaction){.sa_handler = handler, .sa_flags = SA_RESTART}, NULL);
}

static void adopt_size(void)
{
    struct winsize size;
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_row > 0 && size.ws_col > 0)
        resize_term(size.ws_row, size.ws_col);
    spoor_terminal_distrust();
}

void spoor_terminal_lend(void)
{
    send_text(PASTE_OFF);
    endwin();
    handle(SIGTSTP, SIG_DFL);
}

void spoor_terminal_reclaim(void)
{
    handle(SIGTSTP, on_suspend_signal);
    refresh();
    send_text(PASTE_ON);
    adopt_size();
}

static gboolean on_suspend(int fd, G_GNUC_UNUSED GIOCondition condition, G_GNUC_UNUSED void *data)
{
    char requests[64];
    if (read(fd, requests, sizeof requests) > 0) {
        spoor_terminal_lend();
        raise(SIGTSTP);
        spoor_terminal_reclaim();
        tty.callbacks->redraw(tty.data);
    }
    return G_SOURCE_CONTINUE;
}

static gboolean on_resize(G_GNUC_UNUSED void *data)
{
    adopt_size();
    tty.callbacks->redraw(tty.data);
    return G_SOURCE_CONTINUE;
}

static gboolean on_stop(void *number)
{
    tty.callbacks->stop(GPOINTER_TO_INT(number), tty.data);
    return G_SOURCE_CONTINUE;
}

static gboolean on_input(G_GNUC_UNUSED int fd, GIOCondition condition, G_GNUC_UNUSED void *data)
{
    if (condition & (G_IO_HUP | G_IO_ERR | G_IO_NVAL)) {
        tty.callbacks->stop(SIGHUP, tty.data);
        return G_SOURCE_REMOVE;
    }
    while (spoor_input_read(tty.callbacks->gesture, tty.data))
        continue;
    tty.callbacks->redraw(tty.data);
    return G_SOURCE_CONTINUE;
}

static void drop_source(void *source)
{
    g_source_destroy(source);
    g_source_unref(source);
}

static void keep_source(guint id)
{
    g_ptr_array_add(tty.sources, g_source_ref(g_main_context_find_source_by_id(NULL, id)));
}

/* Curses installs handlers of its own only where there are none, so this comes first. */
static void watch(void)
{
    tty.sources = g_ptr_array_new_with_free_func(drop_source);
    for (gsize i = 0; i < G_N_ELEMENTS(stopping_signals); i++)
        keep_source(g_unix_signal_add(stopping_signals[i], on_stop, GINT_TO_POINTER(stopping_signals[i])));
    keep_source(g_unix_signal_add(SIGWINCH, on_resize, NULL));
    keep_source(g_unix_fd_add(tty.suspend_pipe[0], G_IO_IN, on_suspend, NULL));
    keep_source(g_unix_fd_add(STDIN_FILENO, G_IO_IN | G_IO_HUP | G_IO_ERR, on_input, NULL));
    handle(SIGTSTP, on_suspend_signal);
}

static void unwatch(void)
{
    handle(SIGTSTP, SIG_DFL);
    g_clear_pointer(&tty.sources, g_ptr_array_unref);
    close(tty.suspend_pipe[0]);
    close(tty.suspend_pipe[1]);
}

static void prepare_for_fatal_signals(void)
{
    static const char *const capabilities[] = {"sgr0", "cnorm", "rmkx", "rmcup"};
    tty.reset = g_string_new(PASTE_OFF MOUSE_OFF);
    for (gsize i = 0; i < G_N_ELEMENTS(capabilities); i++) {
        const char *sequence = tigetstr(capabilities[i]);
        if (sequence != NULL)
            g_string_append(tty.reset, sequence);
    }
    for (gsize i = 0; i < G_N_ELEMENTS(fatal_signals); i++) {
        sigaction(fatal_signals[i], NULL, &tty.replaced[i]);
        if (tty.replaced[i].sa_handler != SIG_IGN)
            handle(fatal_signals[i], on_fatal_signal);
    }
}

static bool start_curses(void)
{
    tty.screen = newterm(NULL, stdout, stdin);
    if (tty.screen != NULL && tigetstr("cup") == NULL) {
        endwin();
        g_clear_pointer(&tty.screen, delscreen);
    }
    return tty.screen != NULL;
}

/* Otherwise Ctrl-s freezes the screen, and neither it nor Ctrl-q can be bound. */
static void free_flow_keys(void)
{
    struct termios modes;
    if (tcgetattr(STDIN_FILENO, &modes) != 0)
        return;
    modes.c_iflag &= ~(tcflag_t)IXON;
    tcsetattr(STDIN_FILENO, TCSANOW, &modes);
    def_prog_mode();
}

bool spoor_terminal_open(const SpoorTerminalCallbacks *callbacks, void *data, GError **error)
{
    if (!isatty(STDOUT_FILENO) || tcgetattr(STDIN_FILENO, &tty.shell_modes) != 0)
        return spoor_fail(error, SPOOR_ERROR_INPUT,
                          "the UI needs a terminal; in a script, use 'spoor explore' or 'spoor run'");
    if (!g_unix_open_pipe(tty.suspend_pipe, FD_CLOEXEC, error))
        return false;
    setlocale(LC_CTYPE, "");
    tty.callbacks = callbacks;
    tty.data = data;
    watch();
    if (!start_curses()) {
        unwatch();
        return spoor_fail(error, SPOOR_ERROR_INPUT,
                          "cannot draw on a terminal of type '%s'; set TERM to one such as xterm-256color",
                          g_getenv("TERM") != NULL ? g_getenv("TERM") : "");
    }
    prepare_for_fatal_signals();
    cbreak();
    free_flow_keys();
    noecho();
    nonl();
    typeahead(-1);
    spoor_theme_start();
    spoor_input_start();
    send_text(PASTE_ON);
    adopt_size();
    return true;
}

void spoor_terminal_close(void)
{
    spoor_terminal_lend();
    g_clear_pointer(&tty.screen, delscreen);
    release_fatal_signals();
    g_string_free(g_steal_pointer(&tty.reset), TRUE);
    unwatch();
}

void spoor_terminal_catch_interrupt(bool catch)
{
    struct termios modes;
    if (tcgetattr(STDIN_FILENO, &modes) != 0)
        return;
    modes.c_cc[VINTR] = catch ? _POSIX_VDISABLE : tty.shell_modes.c_cc[VINTR];
    tcsetattr(STDIN_FILENO, TCSANOW, &modes);
    def_prog_mode();
}

void spoor_terminal_begin_frame(void)
{
    erase();
    spoor_area_forget_borders();
    tty.cursor_x = -1;
}

void spoor_terminal_place_cursor(int x, int y)
{
    tty.cursor_x = x;
    tty.cursor_y = y;
}

void spoor_terminal_end_frame(void)
{
    curs_set(tty.cursor_x >= 0 && move(tty.cursor_y, tty.cursor_x) == OK);
    refresh();
}

void spoor_terminal_distrust(void)
{
    clearok(curscr, TRUE);
}

void spoor_terminal_ring(void)
{
    beep();
}
