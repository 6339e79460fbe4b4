#include "tui/term/editor.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <readline/history.h>
#include <readline/readline.h>

#include "tui/term/line.h"
#include "tui/term/terminal.h"

static struct {
    GString *masked;     /* NULL unless the line is masked */
    char *accepted;      /* NULL until readline has finished the line */
    const char *pending; /* what readline has yet to read */
} editor;

static int next_byte(G_GNUC_UNUSED FILE *stream)
{
    /* Ctrl-G aborts any command that wants more keys than have been typed. */
    return *editor.pending != '\0' ? (guchar)*editor.pending++ : CTRL('G');
}

static int has_bytes(void)
{
    return *editor.pending != '\0';
}

static void display_nothing(void)
{
}

static void on_line(char *line)
{
    editor.accepted = g_strdup(line != NULL ? line : "");
    free(line);
    rl_callback_handler_remove();
}

static void set_up_readline(void)
{
    rl_readline_name = "spoor";
    rl_catch_signals = 0;
    rl_catch_sigwinch = 0;
    rl_change_environment = 0;
    rl_prep_term_function = NULL;
    rl_deprep_term_function = NULL;
    rl_redisplay_function = display_nothing;
    rl_getc_function = next_byte;
    rl_input_available_hook = has_bytes;
    rl_inhibit_completion = 1;
    rl_outstream = fopen("/dev/null", "we");
    rl_initialize();
    /* Esc closes the prompt, which leaves vi mode no way into its commands. */
    rl_variable_bind("editing-mode", "emacs");
    rl_variable_bind("revert-all-at-newline", "on");
    rl_variable_bind("convert-meta", "off");
    rl_bind_keyseq("\\e[3~", rl_delete);
}

static void feed_readline(const char *bytes)
{
    for (editor.pending = bytes; has_bytes() && editor.accepted == NULL;)
        rl_callback_read_char();
    editor.pending = "";
}

void spoor_editor_begin(const char *initial, const GPtrArray *history)
{
    editor.pending = "";
    if (rl_getc_function != next_byte)
        set_up_readline();
    /* Not rl_clear_history(), which in readline 8.2 leaves freed entries where Ctrl-R finds them. */
    clear_history();
    for (guint i = 0; history != NULL && i < history->len; i++)
        add_history(history->pdata[i]);
    using_history();
    rl_callback_handler_install("", on_line);
    rl_insert_text(initial);
    spoor_terminal_catch_interrupt(true);
}

void spoor_editor_begin_masked(const char *initial)
{
    editor.masked = g_string_new(initial);
    spoor_terminal_catch_interrupt(true);
}

void spoor_editor_end(void)
{
    if (editor.masked != NULL) {
        g_string_free(g_steal_pointer(&editor.masked), TRUE);
    } else if (editor.accepted == NULL) {
        /* Removing the handler alone would carry a pending search over to the next line. */
        rl_callback_sigcleanup();
        feed_readline("\r");
    }
    g_clear_pointer(&editor.accepted, g_free);
    spoor_terminal_catch_interrupt(false);
}

static bool feed_masked(const SpoorUiGesture *gesture)
{
    GString *text = editor.masked;
    if (gesture->is_text)
        g_string_append(text, gesture->bytes);
    else if (spoor_gesture_is(gesture, "Backspace") && text->len > 0)
        g_string_truncate(text, g_utf8_prev_char(text->str + text->len) - text->str);
    else if (spoor_gesture_is(gesture, "Ctrl-u"))
        g_string_truncate(text, 0);
    return spoor_gesture_is(gesture, "Enter");
}

static bool is_searching(void)
{
    return editor.masked == NULL && RL_ISSTATE(RL_STATE_ISEARCH | RL_STATE_NSEARCH);
}

bool spoor_editor_feed(const SpoorUiGesture *gesture)
{
    if (editor.masked != NULL)
        return feed_masked(gesture);
    if (gesture->kind == SPOOR_GESTURE_PASTE && !is_searching())
        rl_insert_text(gesture->bytes);
    else if (!spoor_gesture_is(gesture, "Tab") && !(spoor_gesture_is(gesture, "Ctrl-d") && rl_end == 0))
        feed_readline(gesture->bytes);
    return editor.accepted != NULL;
}

const char *spoor_editor_text(void)
{
    if (editor.masked != NULL)
        return editor.masked->str;
    return editor.accepted != NULL ? editor.accepted : rl_line_buffer;
}

char *spoor_editor_text_before_cursor(void)
{
    return g_strndup(rl_line_buffer, rl_point);
}

void spoor_editor_replace(int start, const char *text)
{
    if (is_searching())
        return;
    rl_delete_text(start, rl_point);
    rl_point = start;
    rl_insert_text(text);
}

void spoor_editor_draw(SpoorArea area, const char *label)
{
    g_autoptr(GString) lead = g_string_new(NULL);
    spoor_line_add(lead, SPOOR_STYLE_KEY, "%s", is_searching() ? rl_display_prompt : label);
    int x = area.x + spoor_line_draw(area.x, area.y, area.width * 2 / 3, lead->str);
    int room = area.x + area.width - x;

    g_autoptr(GString) line = g_string_new(NULL);
    if (editor.masked != NULL) {
        g_autofree char *stars = g_strnfill(g_utf8_strlen(editor.masked->str, -1), '*');
        spoor_line_add(line, SPOOR_STYLE_PLAIN, "%s", stars);
    } else {
        spoor_line_add(line, SPOOR_STYLE_PLAIN, "%.*s", rl_point, rl_line_buffer);
    }
    int column = spoor_line_width(line->str);
    if (editor.masked == NULL)
        spoor_line_add(line, SPOOR_STYLE_PLAIN, "%s", rl_line_buffer + rl_point);

    int hidden = MAX(column - (room - 2), 0);
    g_autofree char *visible = spoor_line_skip(line->str, hidden);
    spoor_line_draw(x, area.y, room, visible);
    spoor_terminal_place_cursor(x + column - hidden, area.y);
}
