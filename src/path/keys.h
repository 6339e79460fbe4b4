/* Android's key codes. Pure. */
#pragma once

enum {
    SPOOR_KEY_HOME = 3,
    SPOOR_KEY_BACK = 4,
    SPOOR_KEY_CALL = 5,
    SPOOR_KEY_DPAD_CENTER = 23,
    SPOOR_KEY_SPACE = 62,
    SPOOR_KEY_ENTER = 66,
    SPOOR_KEY_MENU = 82,
    SPOOR_KEY_NUMPAD_ENTER = 160,
};

/* The code for "enter", "KEYCODE_ENTER" or "66", in any case; -1 if unknown. */
int spoor_key_code(const char *name);

/* The name in lower case, or the number where the key has none. Caller frees. */
char *spoor_key_name(int code);
