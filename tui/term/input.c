#include "tui/term/input.h"

#include <curses.h>
#include <string.h>

#include "base/limits.h"

enum {
    ESCAPE = 27,
    ESCAPE_DELAY_MS = 25,
    DOUBLE_CLICK_US = 400000,
    WHEEL_ROWS = 3,
    /* Above the codes that curses gives to a terminal's own extended keys. */
    PASTE_START = KEY_MAX + 1000,
    PASTE_END,
    WORD_LEFT,
    WORD_RIGHT,
};

static const struct {
    int code;
    const char *name, *bytes;
} named_keys[] = {
    {' ', "Space", " "},
    {'\r', "Enter", "\r"},
    {'\n', "Enter", "\r"},
    {KEY_ENTER, "Enter", "\r"},
    {'\t', "Tab", "\t"},
    {KEY_BTAB, "Shift-Tab", ""},
    {ESCAPE, "Esc", ""},
    {KEY_BACKSPACE, "Backspace", "\177"},
    {127, "Backspace", "\177"},
    {'\b', "Backspace", "\177"},
    {KEY_DC, "Delete", "\033[3~"},
    {KEY_IC, "Insert", ""},
    {KEY_UP, "Up", "\033[A"},
    {KEY_DOWN, "Down", "\033[B"},
    {KEY_RIGHT, "Right", "\033[C"},
    {KEY_LEFT, "Left", "\033[D"},
    {KEY_HOME, "Home", "\033[H"},
    {KEY_END, "End", "\033[F"},
    {KEY_PPAGE, "PgUp", ""},
    {KEY_NPAGE, "PgDn", ""},
    {WORD_LEFT, "Ctrl-Left", "\033b"},
    {WORD_RIGHT, "Ctrl-Right", "\033f"},
};

/* Terminals send these whatever their terminfo entry says. */
static const struct {
    const char *sequence;
    int code;
} common_sequences[] = {
    {"\033[200~", PASTE_START}, {"\033[201~", PASTE_END}, {"\033[1;5D", WORD_LEFT}, {"\033[1;5C", WORD_RIGHT},
    {"\033[A", KEY_UP},         {"\033[B", KEY_DOWN},     {"\033[C", KEY_RIGHT},    {"\033[D", KEY_LEFT},
    {"\033[H", KEY_HOME},       {"\033[F", KEY_END},      {"\033[1~", KEY_HOME},    {"\033[4~", KEY_END},
};

static GString *paste; /* NULL unless one is arriving */

void spoor_input_start(void)
{
    nodelay(stdscr, TRUE);
    keypad(stdscr, TRUE);
    set_escdelay(ESCAPE_DELAY_MS);
    for (gsize i = 0; i < G_N_ELEMENTS(common_sequences); i++) {
        define_key(common_sequences[i].sequence, 0);
        define_key(common_sequences[i].sequence, common_sequences[i].code);
    }
    mouseinterval(0);
    mousemask(BUTTON1_PRESSED | BUTTON1_RELEASED | BUTTON4_PRESSED | BUTTON5_PRESSED, NULL);
}

bool spoor_gesture_is(const SpoorUiGesture *gesture, const char *name)
{
    return strcmp(gesture->name, name) == 0;
}

/* The rest of a character or sequence may be a moment behind its first byte. */
static int read_soon(void)
{
    timeout(ESCAPE_DELAY_MS);
    int code = getch();
    nodelay(stdscr, TRUE);
    return code;
}

static void send_key(const char *name, const char *bytes, SpoorUiGestureFunc func, void *data)
{
    bool is_text = g_unichar_isdefined(g_utf8_get_char(bytes)) && !g_unichar_iscntrl(g_utf8_get_char(bytes));
    func(&(SpoorUiGesture){.kind = SPOOR_GESTURE_KEY, .name = name, .bytes = bytes, .is_text = is_text},
         data);
}

static void read_character(int first, SpoorUiGestureFunc func, void *data)
{
    char bytes[8] = {(char)first};
    for (int i = 1; i < g_utf8_skip[first]; i++) {
        int next = read_soon();
        if (next < 0x80 || next > 0xbf) {
            if (next != ERR)
                ungetch(next);
            return;
        }
        bytes[i] = (char)next;
    }
    if (g_utf8_validate(bytes, -1, NULL))
        send_key(bytes, bytes, func, data);
}

/* Whether the escape began an Alt key or an unknown sequence, which has then been dealt with. */
static bool read_after_escape(SpoorUiGestureFunc func, void *data)
{
    int next = getch();
    if (next == '[') {
        do
            next = read_soon();
        while (next >= ' ' && next < '@');
        return true;
    }
    if (next == KEY_BACKSPACE || next == 127) {
        send_key("Alt-Backspace", "\033\177", func, data);
        return true;
    }
    if (next >= 'a' && next <= 'z') {
        g_autofree char *name = g_strdup_printf("Alt-%c", next);
        send_key(name, (char[]){ESCAPE, (char)next, '\0'}, func, data);
        return true;
    }
    if (next != ERR)
        ungetch(next);
    return false;
}

static void read_mouse(SpoorUiGestureFunc func, void *data)
{
    static MEVENT last;
    static gint64 last_time;
    MEVENT event;
    if (getmouse(&event) != OK)
        return;
    SpoorUiGesture gesture = {
        .kind = SPOOR_GESTURE_WHEEL, .name = "", .bytes = "", .x = event.x, .y = event.y};
    if (event.bstate & (BUTTON4_PRESSED | BUTTON5_PRESSED)) {
        gesture.rows = event.bstate & BUTTON4_PRESSED ? -WHEEL_ROWS : WHEEL_ROWS;
    } else if (event.bstate & BUTTON1_PRESSED) {
        gint64 now = g_get_monotonic_time();
        bool again = event.x == last.x && event.y == last.y && now - last_time < DOUBLE_CLICK_US;
        gesture.kind = again ? SPOOR_GESTURE_DOUBLE_CLICK : SPOOR_GESTURE_CLICK;
        last = event;
        last_time = again ? 0 : now;
    } else {
        return;
    }
    func(&gesture, data);
}

static void continue_paste(int code, SpoorUiGestureFunc func, void *data)
{
    if (code != PASTE_END) {
        if (code > 0 && code <= 0xff && paste->len < SPOOR_MAX_LINE_BYTES)
            g_string_append_c(paste, (char)code);
        return;
    }
    g_autoptr(GString) pasted = g_steal_pointer(&paste);
    while (pasted->len > 0 && strchr("\r\n", pasted->str[pasted->len - 1]) != NULL)
        g_string_truncate(pasted, pasted->len - 1);
    g_autofree char *text = g_utf8_make_valid(pasted->str, -1);
    for (char *at = text; *at != '\0'; at++) {
        if (g_ascii_iscntrl(*at))
            *at = ' ';
    }
    func(&(SpoorUiGesture){.kind = SPOOR_GESTURE_PASTE, .name = "", .bytes = text, .is_text = true}, data);
}

static void read_key(int code, SpoorUiGestureFunc func, void *data)
{
    for (gsize i = 0; i < G_N_ELEMENTS(named_keys); i++) {
        if (named_keys[i].code == code) {
            send_key(named_keys[i].name, named_keys[i].bytes, func, data);
            return;
        }
    }
    if (code >= KEY_F(1) && code <= KEY_F(12)) {
        g_autofree char *name = g_strdup_printf("F%d", code - KEY_F0);
        send_key(name, "", func, data);
    } else if (code > 0 && code < ' ') {
        g_autofree char *name = g_strdup_printf("Ctrl-%c", g_ascii_tolower((char)(code + '@')));
        send_key(name, (char[]){(char)code, '\0'}, func, data);
    } else if (code > 0 && code <= 0xff) {
        read_character(code, func, data);
    }
}

bool spoor_input_read(SpoorUiGestureFunc func, void *data)
{
    int code = getch();
    if (code == ERR)
        return false;
    if (paste != NULL)
        continue_paste(code, func, data);
    else if (code == PASTE_START)
        paste = g_string_new(NULL);
    else if (code == KEY_MOUSE)
        read_mouse(func, data);
    else if (code != ESCAPE || !read_after_escape(func, data))
        read_key(code, func, data);
    return true;
}

char *spoor_input_key_name(const char *written)
{
    if (g_utf8_strlen(written, -1) == 1)
        return g_strdup(*written == ' ' ? "Space" : written);
    for (gsize i = 0; i < G_N_ELEMENTS(named_keys); i++) {
        if (g_ascii_strcasecmp(written, named_keys[i].name) == 0)
            return g_strdup(named_keys[i].name);
    }
    if (g_regex_match_simple("^f([1-9]|1[0-2])$", written, G_REGEX_CASELESS, 0))
        return g_ascii_strup(written, -1);
    /* The control letters that are left out are signals, or arrive as Backspace, Tab and Enter. */
    if (g_regex_match_simple("^(ctrl-|c-|\\^)[abd-gkln-y]$", written, G_REGEX_CASELESS, 0))
        return g_strdup_printf("Ctrl-%c", g_ascii_tolower(written[strlen(written) - 1]));
    if (g_regex_match_simple("^(alt|m)-[a-z]$", written, G_REGEX_CASELESS, 0))
        return g_strdup_printf("Alt-%c", g_ascii_tolower(written[strlen(written) - 1]));
    return NULL;
}
