#include "path/keys.h"

#include <glib.h>
#include <string.h>

#include "base/text.h"

enum {
    HIGHEST_KEY_CODE = 999
};

/* Each name stands at its code. */
/* clang-format off */
static const char *const names[] = {
    "unknown", "soft_left", "soft_right", "home", "back", "call", "endcall", "keycode_0", "keycode_1",
    "keycode_2", "keycode_3", "keycode_4", "keycode_5", "keycode_6", "keycode_7", "keycode_8", "keycode_9",
    "star", "pound", "dpad_up", "dpad_down", "dpad_left", "dpad_right", "dpad_center", "volume_up",
    "volume_down", "power", "camera", "clear", "a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l",
    "m", "n", "o", "p", "q", "r", "s", "t", "u", "v", "w", "x", "y", "z", "comma", "period", "alt_left",
    "alt_right", "shift_left", "shift_right", "tab", "space", "sym", "explorer", "envelope", "enter", "del",
    "grave", "minus", "equals", "left_bracket", "right_bracket", "backslash", "semicolon", "apostrophe",
    "slash", "at", "num", "headsethook", "focus", "plus", "menu", "notification", "search",
    "media_play_pause", "media_stop", "media_next", "media_previous", "media_rewind", "media_fast_forward",
    "mute", "page_up", "page_down",
    [111] = "escape", "forward_del", [122] = "move_home", "move_end", [125] = "forward", [164] = "volume_mute",
    [187] = "app_switch", [223] = "sleep", "wakeup",
};
/* clang-format on */

int spoor_key_code(const char *name)
{
    gint64 number = 0;
    if (g_ascii_string_to_signed(name, 10, 0, HIGHEST_KEY_CODE, &number, NULL))
        return (int)number;
    int code = spoor_name_index(names, G_N_ELEMENTS(names), name);
    if (code < 0 && g_ascii_strncasecmp(name, "keycode_", strlen("keycode_")) == 0)
        return spoor_name_index(names, G_N_ELEMENTS(names), name + strlen("keycode_"));
    return code;
}

char *spoor_key_name(int code)
{
    bool has_name = code >= 0 && code < (int)G_N_ELEMENTS(names) && names[code] != NULL;
    return has_name ? g_strdup(names[code]) : g_strdup_printf("%d", code);
}
