#include "base/duration.h"

#include <string.h>

#include "base/error.h"

static const struct {
    const char *names;
    double ms;
} units[] = {
    {" d day days ", 864e5},
    {" h hr hrs hour hours ", 36e5},
    {" m min mins minute minutes ", 6e4},
    {" s sec secs second seconds ", 1e3},
    {" ms ", 1},
};

enum {
    SECONDS = 3
};

/* A position in `units`, or -1. A number with no unit is in the one after `previous`, so 1h30 is 90 minutes.
 */
static int find_unit(const char *name, int previous)
{
    if (*name == '\0' && previous < 0)
        return SECONDS;
    if (*name == '\0')
        return previous < SECONDS ? previous + 1 : -1;
    g_autofree char *lower = g_ascii_strdown(name, -1);
    g_autofree char *word = g_strconcat(" ", lower, " ", NULL);
    for (int i = previous + 1; i < (int)G_N_ELEMENTS(units); i++)
        if (strstr(units[i].names, word) != NULL)
            return i;
    return -1;
}

bool spoor_duration_parse(const char *text, gint64 *ms, GError **error)
{
    double total = 0;
    int unit = -1;
    const char *at = text;
    do {
        g_autofree char *number = g_strndup(at, strspn(at, "0123456789."));
        at += strlen(number);
        g_autofree char *name = g_strndup(at, strcspn(at, "0123456789"));
        at += strlen(name);
        char *end = NULL;
        double amount = g_ascii_strtod(number, &end);
        unit = find_unit(g_strstrip(name), unit);
        bool has_unit = unit >= 0 && (*name != '\0' || *at == '\0');
        if (!g_ascii_isdigit(*number) || *end != '\0' || amount > 1e9 || !has_unit)
            return spoor_fail(error, SPOOR_ERROR_INPUT,
                              "'%s' is not a duration; write one like 90s, 15m or 1h30m", text);
        total += amount * units[unit].ms;
    } while (*at != '\0');
    *ms = (gint64)MIN(total, 1e15);
    return true;
}

char *spoor_duration_format(gint64 ms)
{
    int seconds = (int)MIN(ms / 1000, G_MAXINT);
    if (seconds < 1)
        return g_strdup_printf("%d ms", (int)ms);
    if (seconds < 60)
        return g_strdup_printf("%d s", seconds);
    if (seconds < 3600)
        return g_strdup_printf("%d min %d s", seconds / 60, seconds % 60);
    return g_strdup_printf("%d h %d min", seconds / 3600, seconds / 60 % 60);
}
