#include "explore/signposts.h"

#include "path/words.h"
#include "screen/translation.h"
#include "screen/widget.h"

/* A menu may show its items in capitals. Caller frees. */
static char *key_of(const char *activity, const char *selector)
{
    g_autofree char *key = g_strjoin(" ", activity, selector, NULL);
    return g_utf8_strup(key, -1);
}

GHashTable *spoor_signposts_new(const SpoorApk *apk)
{
    GHashTable *signposts =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    for (guint i = 0; apk != NULL && i < apk->edges->len; i++) {
        const SpoorApkEdge *edge = &g_array_index(apk->edges, SpoorApkEdge, i);
        for (const char **selector = edge->widgets; *selector != NULL; selector++) {
            g_autofree char *key = key_of(edge->from, *selector);
            GPtrArray *activities = g_hash_table_lookup(signposts, key);
            if (activities == NULL)
                g_hash_table_insert(signposts, g_steal_pointer(&key), activities = g_ptr_array_new());
            g_ptr_array_add(activities, (char *)g_intern_string(edge->to));
        }
    }
    return signposts;
}

static const GPtrArray *look_up(GHashTable *signposts, const SpoorScreen *screen, SpoorSelector selector)
{
    g_autofree char *text = spoor_selector_format(&selector);
    g_autofree char *key = key_of(screen->activity, text);
    return g_hash_table_lookup(signposts, key);
}

const GPtrArray *spoor_signposts_find(GHashTable *signposts, const SpoorScreen *screen,
                                      const SpoorWidget *widget)
{
    if (g_hash_table_size(signposts) == 0)
        return NULL;
    const GPtrArray *found =
        look_up(signposts, screen, (SpoorSelector){.id = (char *)spoor_widget_short_id(widget)});
    if (found == NULL && widget->parent != NULL && spoor_widget_is_list(widget->parent))
        found =
            look_up(signposts, screen, (SpoorSelector){.id = (char *)spoor_widget_short_id(widget->parent)});
    for (const SpoorWidget *part = widget; found == NULL && part < widget->end; part++) {
        SpoorWidget english = spoor_widget_in_english(part);
        const char *label = *english.text != '\0' ? english.text : english.desc;
        if (*label != '\0')
            return look_up(signposts, screen, (SpoorSelector){.text = (char *)label});
    }
    return found;
}
