#include "screen/activity.h"

#include <glib.h>
#include <string.h>

char *spoor_activity_expand(const char *package, const char *name)
{
    const char *slash = strchr(name, '/');
    if (slash != NULL) {
        g_autofree char *own_package = g_strndup(name, (gsize)(slash - name));
        return slash[1] == '.' ? g_strconcat(own_package, slash + 1, NULL) : g_strdup(slash + 1);
    }
    if (strchr(name, '.') == NULL)
        return g_strconcat(package, ".", name, NULL);
    return *name == '.' ? g_strconcat(package, name, NULL) : g_strdup(name);
}

bool spoor_activity_matches(const char *pattern, const char *activity)
{
    g_autofree char *full = spoor_activity_expand("", pattern);
    if (*full != '.')
        return strcmp(full, activity) == 0 ||
               (g_str_has_suffix(activity, full) && activity[strlen(activity) - strlen(full) - 1] == '.');
    return g_str_has_suffix(activity, full) || strcmp(full + 1, activity) == 0;
}

const char *spoor_activity_short(const char *activity)
{
    const char *dot = strrchr(activity, '.');
    return dot != NULL ? dot + 1 : activity;
}

const char *spoor_place_page(const char *place)
{
    return place != NULL && g_str_has_prefix(place, SPOOR_PAGE_PREFIX) ? place + strlen(SPOOR_PAGE_PREFIX)
                                                                       : NULL;
}

const char *spoor_place_name(const char *place)
{
    return spoor_place_page(place) != NULL ? spoor_place_page(place) : spoor_activity_short(place);
}
