#include "path/keys.h"

#include <glib.h>
#include <string.h>

#include "base/text.h"

enum {
    HIGHEST_KEY_CODE = 999
};

/* Each name stands at its code. */
static const char *const names[] = {
    "unknown",
    "soft_left",
    "soft_right",
    "home",
    "back",
    "call",
    "endcall",
    "keycode_0",
    "keycode_1",
    "keycode_2",
    "keycode_3",
    "keycode_4",
    "keycode_5",
    "keycode_6",
    "keycode_7",
    "keycode_8",
    "keycode_9",
    "star",
    "pound",
    "dpad_up",
    "dpad_down",
    "dpad_left",
    "dpad_right",
    "dpad_center",
    "volume_up",
    "volume_down",
    "power",
    "camera",
    "clear",
    "a",
    "b",
    "c",
    "d",
    "e",
    "f",
    "g",
    "h",
    "i",
    "j",
    "k",
    "l",
    "m",
    "n",
    "o",
    "p",
    "q",
    "r",
    "s",
    "t",
    "u",
    "v",
    "w",
    "x",
    "y",
    "z",
    "comma",
    "period",
    "alt_left",
    "alt_right",
    "shift_left",
    "shift_right",
    "tab",
    "space",
    "sym",
    "explorer",
    "envelope",
    "enter",
    "del",
    "grave",
    "minus",
    "equals",
    "left_bracket",
    "right_bracket",
    "backslash",
    "semicolon",
    "apostrophe",
    "slash",
    "at",
    "num",
    "headsethook",
    "focus",
    "plus",
    "menu",
    "notification",
    "search",
    "media_play_pause",
    "media_stop",
    "media_next",
    "media_previous",
    "media_rewind",
    "media_fast_forward",
    "mute",
    "page_up",
    "page_down",
};

static const struct {
    const char *name;
    int code;
} later_keys[] = {
    {"escape", 111},      {"forward_del", 112}, {"move_home", 122}, {"move_end", 123}, {"forward", 125},
    {"volume_mute", 164}, {"app_switch", 187},  {"sleep", 223},     {"wakeup", 224},
};

int spoor_key_code(const char *name)
{
    gint64 number = 0;
    if (g_ascii_string_to_signed(name, 10, 0, HIGHEST_KEY_CODE, &number, NULL))
        return (int)number;
    int code = spoor_name_index(names, G_N_ELEMENTS(names), name);
    if (g_ascii_strncasecmp(name, "keycode_", strlen("keycode_")) == 0)
        name += strlen("keycode_");
    for (gsize i = 0; i < G_N_ELEMENTS(later_keys); i++)
        if (g_ascii_strcasecmp(name, later_keys[i].name) == 0)
            return later_keys[i].code;
    return code >= 0 ? code : spoor_name_index(names, G_N_ELEMENTS(names), name);
}

char *spoor_key_name(int code)
{
    for (gsize i = 0; i < G_N_ELEMENTS(later_keys); i++)
        if (later_keys[i].code == code)
            return g_strdup(later_keys[i].name);
    return code >= 0 && code < (int)G_N_ELEMENTS(names) ? g_strdup(names[code]) : g_strdup_printf("%d", code);
}
