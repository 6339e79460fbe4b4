#include "android/logline.h"

#include <string.h>

#include "base/text.h"

#define STAMP "^\\s*(?:(?<stamp>(?:\\d{4}-)?\\d\\d-\\d\\d \\d\\d:\\d\\d:\\d\\d\\.\\d+|\\d+\\.\\d+):?\\s+)?"
#define TAG "(?<tag>[^\\s:][^:]{0,60}?)"

static const char *const patterns[] = {
    /* threadtime, with or without a user */
    STAMP "(?:\\w+\\s+(?=\\d+\\s+\\d))?(?<pid>\\d+)\\s+\\d+\\s+[VDIWEFA]\\s+(?<tag>.{0,60}?)\\s*:(?: |$)",
    /* time and brief */
    STAMP "[VDIWEFA]/" TAG "\\s*\\(\\s*(?<pid>\\d+)\\):(?: |$)",
    /* Android Studio up to 2021, which once used a small colon */
    STAMP "(?:(?<pid>\\d+)-\\d+/\\S*\\s+)?[VDIWEFA]/" TAG "\\s*[:﹕](?: |$)",
    /* Android Studio since */
    STAMP "(?<pid>\\d+)-\\d+\\s+" TAG "\\s+\\S+\\s+[VDIWEFA](?:  |$)",
    /* threadtime with its numbers cut off */
    STAMP "[VDIWEFA] (?<tag>[\\w.-]+)\\s*:(?: |$)",
};

static GRegex *const *line_forms(void)
{
    static GRegex *forms[G_N_ELEMENTS(patterns) + 1];
    static gsize compiled;
    if (g_once_init_enter(&compiled)) {
        for (guint i = 0; i < G_N_ELEMENTS(patterns); i++)
            forms[i] = g_regex_new(patterns[i], 0, 0, NULL);
        g_once_init_leave(&compiled, 1);
    }
    return forms;
}

static void copy_group(const GMatchInfo *match, const char *name, char *into, gsize size)
{
    int start = -1, end = -1;
    if (g_match_info_fetch_named_pos(match, name, &start, &end) && start >= 0)
        g_strlcpy(into, g_match_info_get_string(match) + start, MIN(size, (gsize)(end - start) + 1));
}

SpoorLogLine spoor_log_line_parse(const char *text)
{
    SpoorLogLine line = {.message = text};
    for (GRegex *const *form = line_forms(); *form != NULL; form++) {
        g_autoptr(GMatchInfo) match = NULL;
        if (!g_regex_match(*form, text, 0, &match))
            continue;
        char pid[16] = "";
        int end = 0;
        copy_group(match, "stamp", line.stamp, sizeof line.stamp);
        copy_group(match, "tag", line.tag, sizeof line.tag);
        copy_group(match, "pid", pid, sizeof pid);
        g_match_info_fetch_pos(match, 0, NULL, &end);
        line.pid = spoor_leading_number(pid);
        line.message = text + end;
        break;
    }
    return line;
}

char **spoor_log_line_event(const SpoorLogLine *line, const char *tag, guint least, int most)
{
    if (strcmp(line->tag, tag) != 0 || line->message[0] != '[')
        return NULL;
    g_autofree char *inside = g_strchomp(g_strdup(line->message + 1));
    if (g_str_has_suffix(inside, "]"))
        inside[strlen(inside) - 1] = '\0';
    g_auto(GStrv) fields = g_strsplit(inside, ",", most);
    return g_strv_length(fields) >= least ? g_steal_pointer(&fields) : NULL;
}
