#include "base/duration.h"

#include <string.h>

#include "base/error.h"
#include "base/text.h"

bool spoor_duration_parse(const char *text, gint64 *ms, GError **error)
{
    static const char *const units[] = {"ms", "", "s", "m", "min", "h", "d"};
    static const double unit_ms[] = {1, 1e3, 1e3, 6e4, 6e4, 36e5, 864e5};
    double total = 0;
    const char *at = text;
    do {
        char *unit = NULL;
        double amount = g_ascii_strtod(at, &unit);
        gsize length = strcspn(unit, "0123456789");
        g_autofree char *name = g_strstrip(g_strndup(unit, length));
        int position = spoor_name_index(units, G_N_ELEMENTS(units), name);
        if (!g_ascii_isdigit(*at) || position < 0 || amount > 1e9)
            return spoor_fail(error, SPOOR_ERROR_INPUT,
                              "'%s' is not a duration; write one like 90s, 15m or 1h30m", text);
        total += amount * unit_ms[position];
        at = unit + length;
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
