#include "screen/identity.h"

#include <string.h>

#include "base/hash.h"
#include "screen/widget.h"

guint64 spoor_widget_shape_key(const SpoorWidget *widget)
{
    return spoor_hash_text(spoor_hash_text(SPOOR_HASH_SEED, widget->class_name), widget->id);
}

guint64 spoor_widget_label_key(const SpoorWidget *widget)
{
    return spoor_hash_text(spoor_hash_text(spoor_widget_shape_key(widget), widget->text), widget->desc);
}

guint64 spoor_widget_content_key(const SpoorWidget *widget)
{
    return spoor_hash_number(spoor_widget_label_key(widget), widget->flags & ~(guint)SPOOR_WIDGET_FOCUSED);
}

bool spoor_widget_is_toast(const SpoorWidget *widget)
{
    return widget->parent == NULL && strcmp(widget->class_name, "android.widget.Toast") == 0;
}

GArray *spoor_screen_sorted_keys(const SpoorScreen *screen, SpoorWidgetKey key)
{
    GArray *keys = g_array_sized_new(TRUE, FALSE, sizeof(guint64), (guint)screen->count);
    for (int i = 0; i < screen->count; i++) {
        guint64 value = key(&screen->widgets[i]);
        if (!spoor_widget_is_toast(&screen->widgets[i]))
            g_array_append_val(keys, value);
    }
    g_array_sort(keys, spoor_hash_compare);
    return keys;
}

guint64 spoor_screen_shape(const SpoorScreen *screen)
{
    g_autoptr(GArray) keys = spoor_screen_sorted_keys(screen, spoor_widget_shape_key);
    return spoor_hash_set(spoor_hash_text(SPOOR_HASH_SEED, screen->activity), keys);
}

guint64 spoor_screen_content(const SpoorScreen *screen)
{
    g_autoptr(GArray) keys = spoor_screen_sorted_keys(screen, spoor_widget_content_key);
    return spoor_hash_set(spoor_hash_number(spoor_hash_text(SPOOR_HASH_SEED, screen->activity), keys->len),
                          keys);
}

guint64 spoor_hash_wording(guint64 hash, const char *text)
{
    if (strpbrk(text, "0123456789") == NULL)
        return spoor_hash_text(hash, text);
    g_autofree char *wording = g_strdup(text);
    char *end = wording;
    for (const char *c = text; *c != '\0'; c++)
        if (!g_ascii_isdigit(*c))
            *end++ = *c;
    *end = '\0';
    return spoor_hash_text(hash, wording);
}

guint64 spoor_hash_identity(guint64 hash, const SpoorWidget *widget)
{
    hash = spoor_hash_text(hash, spoor_widget_short_class(widget));
    return spoor_hash_text(hash, spoor_widget_has_resource_id(widget) ? spoor_widget_short_id(widget) : "");
}

guint64 *spoor_screen_kinds(const SpoorScreen *screen)
{
    guint64 *kinds = g_new0(guint64, screen->count + 1);
    for (int i = 0; i < screen->count; i++) {
        const SpoorWidget *widget = &screen->widgets[i];
        guint64 kind = spoor_hash_identity(SPOOR_HASH_SEED, widget);
        if (!spoor_widget_has_resource_id(widget)) {
            kind = spoor_hash_number(kind, widget->flags & (SPOOR_WIDGET_CLICKABLE | SPOOR_WIDGET_CHECKABLE));
            kind =
                spoor_hash_number(kind, widget->parent != NULL ? kinds[widget->parent - screen->widgets] : 0);
        }
        kinds[i] = kind;
    }
    return kinds;
}

guint64 spoor_screen_state(const SpoorScreen *screen)
{
    g_autofree guint64 *kinds = spoor_screen_kinds(screen);
    g_autoptr(GArray) set = g_array_sized_new(FALSE, FALSE, sizeof(guint64), screen->count);
    g_array_append_vals(set, kinds, screen->count);
    return spoor_hash_set(spoor_hash_text(SPOOR_HASH_SEED, screen->activity), set);
}

guint64 spoor_screen_census(const SpoorScreen *screen)
{
    /* A sum counts every widget and ignores their order. */
    guint64 sum = 0;
    for (int i = 0; i < screen->count; i++)
        sum += spoor_hash_text(SPOOR_HASH_SEED, screen->widgets[i].class_name);
    return spoor_hash_number(spoor_hash_text(SPOOR_HASH_SEED, screen->activity), sum);
}
