#include "screen/identity.h"

#include <stdlib.h>
#include <string.h>

#include "base/hash.h"
#include "screen/label.h"
#include "screen/widget.h"

typedef guint64 (*WidgetKey)(const SpoorWidget *widget);

static guint64 shape_key(const SpoorWidget *widget)
{
    const char *id = *spoor_widget_stable_id(widget) != '\0' ? widget->id : "";
    return spoor_hash_text(spoor_hash_text(SPOOR_HASH_SEED, widget->class_name), id);
}

static guint64 label_key(const SpoorWidget *widget)
{
    return spoor_hash_text(spoor_hash_text(shape_key(widget), widget->text), widget->desc);
}

static guint64 content_key(const SpoorWidget *widget)
{
    return spoor_hash_number(label_key(widget), widget->flags & ~(guint)SPOOR_WIDGET_FOCUSED);
}

/* A toast comes and goes by the clock, whatever the app's state. The server puts it after the windows. */
static int count_without_toasts(const SpoorScreen *screen)
{
    int count = screen->count;
    while (count > 0 && screen->widgets[count - 1].parent == NULL &&
           strcmp(screen->widgets[count - 1].class_name, "android.widget.Toast") == 0)
        count--;
    return count;
}

const char *spoor_screen_toast(const SpoorScreen *screen)
{
    return screen != NULL && count_without_toasts(screen) < screen->count
               ? screen->widgets[screen->count - 1].text
               : NULL;
}

static GArray *sorted_keys(const SpoorScreen *screen, WidgetKey key)
{
    GArray *keys = g_array_sized_new(TRUE, FALSE, sizeof(guint64), (guint)screen->count);
    for (int i = count_without_toasts(screen); i-- > 0;) {
        guint64 value = key(&screen->widgets[i]);
        g_array_append_val(keys, value);
    }
    g_array_sort(keys, spoor_hash_compare);
    return keys;
}

guint64 spoor_screen_shape(const SpoorScreen *screen)
{
    g_autoptr(GArray) keys = sorted_keys(screen, shape_key);
    return spoor_hash_set(spoor_hash_text(SPOOR_HASH_SEED, screen->activity), keys);
}

guint64 spoor_screen_content(const SpoorScreen *screen)
{
    g_autoptr(GArray) keys = sorted_keys(screen, content_key);
    return spoor_hash_set(spoor_hash_number(spoor_hash_text(SPOOR_HASH_SEED, screen->activity), keys->len),
                          keys);
}

static bool shows_clock(const char *text)
{
    for (const char *colon = strchr(text, ':'); colon != NULL; colon = strchr(colon + 1, ':'))
        if (colon > text && g_ascii_isdigit(colon[-1]) && g_ascii_isdigit(colon[1]))
            return true;
    return false;
}

static guint64 timeless_key(const SpoorWidget *widget)
{
    return shows_clock(widget->text) || shows_clock(widget->desc) ? shape_key(widget) : content_key(widget);
}

guint64 spoor_screen_timeless(const SpoorScreen *screen)
{
    g_autoptr(GArray) keys = sorted_keys(screen, timeless_key);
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
    g_array_append_vals(set, kinds, count_without_toasts(screen));
    return spoor_hash_set(spoor_hash_text(SPOOR_HASH_SEED, screen->activity), set);
}

guint64 spoor_screen_census(const SpoorScreen *screen)
{
    /* A sum counts every widget and ignores their order. */
    guint64 sum = 0;
    for (int i = count_without_toasts(screen); i-- > 0;)
        sum += spoor_hash_text(SPOOR_HASH_SEED, screen->widgets[i].class_name);
    return spoor_hash_number(spoor_hash_text(SPOOR_HASH_SEED, screen->activity), sum);
}

static bool holds(const GArray *keys, guint64 key)
{
    return bsearch(&key, keys->data, keys->len, sizeof key, spoor_hash_compare) != NULL;
}

bool spoor_screen_same_layout(const SpoorScreen *a, const SpoorScreen *b)
{
    int count = count_without_toasts(a);
    if (count != count_without_toasts(b) || strcmp(a->activity, b->activity) != 0)
        return false;
    for (int i = 0; i < count; i++) {
        const SpoorWidget *first = &a->widgets[i], *second = &b->widgets[i];
        if (!spoor_rect_equal(first->bounds, second->bounds) ||
            strcmp(first->class_name, second->class_name) != 0 || strcmp(first->id, second->id) != 0)
            return false;
    }
    return true;
}

guint64 spoor_screen_layout(const SpoorScreen *screen)
{
    guint64 hash = spoor_hash_text(SPOOR_HASH_SEED, screen->activity);
    for (int i = count_without_toasts(screen); i-- > 0;) {
        SpoorRect box = screen->widgets[i].bounds;
        hash = spoor_hash_number(hash, (guint64)(guint32)box.left << 32 | (guint32)box.top);
        hash = spoor_hash_number(hash, (guint64)(guint32)box.right << 32 | (guint32)box.bottom);
    }
    return hash;
}

static bool same_but_for_focus(const SpoorScreen *a, const SpoorScreen *b)
{
    if (!spoor_screen_same_layout(a, b))
        return false;
    for (int i = count_without_toasts(a); i-- > 0;)
        if (content_key(&a->widgets[i]) != content_key(&b->widgets[i]))
            return false;
    return true;
}

bool spoor_screen_reacted(const SpoorScreen *before, const SpoorScreen *after)
{
    if (before == NULL || after == NULL)
        return before != after;
    return before->digest != after->digest && !same_but_for_focus(before, after);
}

static double overlap(const SpoorScreen *a, const SpoorScreen *b, WidgetKey key)
{
    g_autoptr(GArray) first = sorted_keys(a, key);
    g_autoptr(GArray) second = sorted_keys(b, key);
    int shared = 0, distinct = 0;
    for (int side = 0; side < 2; side++) {
        const GArray *own = side == 0 ? first : second, *other = side == 0 ? second : first;
        for (guint i = 0; i < own->len; i++) {
            guint64 value = g_array_index(own, guint64, i);
            if (i == 0 || value != g_array_index(own, guint64, i - 1)) {
                distinct++;
                shared += holds(other, value);
            }
        }
    }
    return distinct == 0 ? 1 : (double)shared / distinct;
}

double spoor_screen_similarity(const SpoorScreen *a, const SpoorScreen *b)
{
    return (overlap(a, b, shape_key) + overlap(a, b, label_key)) / 2;
}

bool spoor_screen_is_popup(const SpoorScreen *screen)
{
    if (screen->count == 0)
        return false;
    const SpoorWidget *root = screen->widgets, *only = root + 1;
    bool is_web_layer = strstr(root->class_name, "WebView") != NULL && only < root->end &&
                        only->end == root->end && only->end > only + 1;
    SpoorRect box = is_web_layer ? only->bounds : root->bounds;
    return box.right - box.left < screen->width * 19 / 20 || box.top > screen->height / 5;
}

/* A web page draws its empty boxes, which may take touches, and its bottom bar before its content. */
static bool shows_something(const SpoorScreen *screen, const SpoorWidget *widget)
{
    const char *label = spoor_widget_own_label(widget);
    bool is_box = g_str_has_suffix(widget->class_name, ".View") && *label == '\0';
    if ((is_box || widget->bounds.top > screen->height * 5 / 6) && spoor_widget_is_in_web_page(widget))
        return false;
    return spoor_widget_takes_touch(widget) || (*label != '\0' && !spoor_label_trails_off(label));
}

static bool is_bare(const SpoorScreen *screen)
{
    for (int i = count_without_toasts(screen); i-- > 0;)
        if (shows_something(screen, &screen->widgets[i]))
            return false;
    return screen->unreadable == NULL;
}

bool spoor_screen_says_wait(const SpoorScreen *screen)
{
    for (int i = count_without_toasts(screen); i-- > 0;)
        if (spoor_label_trails_off(spoor_widget_own_label(&screen->widgets[i])))
            return is_bare(screen);
    return false;
}

bool spoor_screen_looks_busy(const SpoorScreen *screen)
{
    const SpoorWidget *end = screen->widgets + count_without_toasts(screen);
    for (const SpoorWidget *widget = screen->widgets; widget < end; widget++)
        if (g_str_has_suffix(widget->class_name, "ProgressBar") && !spoor_rect_is_empty(widget->bounds))
            return true;
    return is_bare(screen);
}

bool *spoor_screen_changes(const SpoorScreen *screen, const SpoorScreen *other)
{
    g_autoptr(GArray) keys = sorted_keys(other, content_key);
    bool *changed = g_new0(bool, (gsize)screen->count + 1);
    for (int i = 0; i < screen->count; i++)
        changed[i] = !holds(keys, content_key(&screen->widgets[i]));
    return changed;
}

bool spoor_screen_looks_like_splash(const SpoorScreen *screen)
{
    int labels = 0, pictures = 0;
    for (const SpoorWidget *widget = screen->widgets; widget < screen->widgets + screen->count; widget++) {
        if (spoor_widget_takes_touch(widget) || (widget->flags & SPOOR_WIDGET_SCROLLABLE))
            return false;
        labels += *widget->text != '\0';
        pictures += widget->end == widget + 1 && *widget->text == '\0';
    }
    return pictures > 0 && labels <= 2;
}
