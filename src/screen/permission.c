#include "screen/permission.h"

#include <string.h>

#include "screen/widget.h"

bool spoor_activity_asks_permission(const char *activity)
{
    return activity != NULL && (g_str_has_suffix(activity, "GrantPermissionsActivity") ||
                                g_str_has_suffix(activity, "ReviewPermissionsActivity"));
}

const SpoorWidget *spoor_screen_grant_button(const SpoorScreen *screen)
{
    static const char *const ids[] = {"permission_allow_button",
                                      "permission_allow_button_1", /* Xiaomi */
                                      "permission_allow_all_button",
                                      "permission_allow_foreground_only_button",
                                      "permission_allow_always_button",
                                      "permission_allow_one_time_button",
                                      "continue_button"};
    if (!spoor_activity_asks_permission(screen->activity))
        return NULL;
    for (gsize i = 0; i < G_N_ELEMENTS(ids); i++)
        for (const SpoorWidget *widget = screen->widgets; widget < screen->widgets + screen->count; widget++)
            if (strcmp(spoor_widget_short_id(widget), ids[i]) == 0)
                return widget;
    return NULL;
}
