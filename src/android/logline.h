/* One line of logcat, in any of the forms that logcat and Android Studio print. Pure; any thread. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    char stamp[32];      /* as printed; "" if there is none */
    char tag[64];        /* "" for a line with no prefix */
    int pid;             /* 0 if there is none */
    const char *message; /* points into the parsed text */
} SpoorLogLine;

/* `text` is valid UTF-8 with no line end. */
SpoorLogLine spoor_log_line_parse(const char *text);

/* The fields of an entry of the events buffer, "[a,b,c]", where the last takes all that is left. NULL unless
 * the line has this tag and at least `least` fields. Caller frees. */
char **spoor_log_line_event(const SpoorLogLine *line, const char *tag, guint least, int most);
