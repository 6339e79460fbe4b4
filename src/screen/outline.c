#include "screen/outline.h"

#include <string.h>

#include "base/text.h"
#include "screen/identity.h"
#include "screen/widget.h"

char *spoor_widget_describe(const SpoorWidget *widget)
{
    g_autoptr(GString) line = g_string_new(spoor_widget_short_class(widget));
    if (*spoor_widget_stable_id(widget) != '\0')
        g_string_append_printf(line, " %s", spoor_widget_short_id(widget));
    if (*widget->text != '\0')
        g_string_append_printf(line, " \"%s\"", widget->text);
    if (*widget->desc != '\0')
        g_string_append_printf(line, " (%s)", widget->desc);
    return spoor_text_printable(line->str);
}

static void append_widget(GString *out, const SpoorWidget *widget)
{
    g_autofree char *description = spoor_widget_describe(widget);
    SpoorRect box = widget->bounds;
    g_string_append_printf(out, "%s  [%d,%d][%d,%d]", description, box.left, box.top, box.right, box.bottom);
    for (int bit = 0; bit < SPOOR_WIDGET_FLAG_COUNT; bit++)
        if (widget->flags & 1U << bit & ~(guint)(SPOOR_WIDGET_ENABLED | SPOOR_WIDGET_FOCUSABLE))
            g_string_append_printf(out, " %s", spoor_widget_flag_name(bit));
    g_string_append(out, widget->flags & SPOOR_WIDGET_ENABLED ? "\n" : " disabled\n");
}

char *spoor_screen_outline(const SpoorScreen *screen)
{
    GString *out = g_string_new(NULL);
    for (int i = 0; i < screen->count; i++) {
        g_string_append_printf(out, "%*s", 2 * screen->widgets[i].depth, "");
        append_widget(out, &screen->widgets[i]);
    }
    return g_string_free(out, FALSE);
}

static void append_own_widgets(GString *out, const char *sign, const SpoorScreen *screen,
                               const SpoorScreen *other)
{
    if (strcmp(screen->activity, other->activity) != 0) {
        g_autofree char *activity = spoor_text_printable(screen->activity);
        g_string_append_printf(out, "%sactivity %s\n", sign, activity);
    }
    g_autofree bool *changed = spoor_screen_changes(screen, other);
    for (int i = 0; i < screen->count; i++)
        if (changed[i])
            append_widget(g_string_append(out, sign), &screen->widgets[i]);
}

char *spoor_screen_diff(const SpoorScreen *expected, const SpoorScreen *actual)
{
    GString *out = g_string_new(NULL);
    append_own_widgets(out, "- ", expected, actual);
    append_own_widgets(out, "+ ", actual, expected);
    return g_string_free(out, FALSE);
}
