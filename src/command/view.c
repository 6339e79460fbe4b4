#include "command/view.h"

#include <string.h>

#include "base/text.h"
#include "exchange/json.h"
#include "path/words.h"
#include "run/agent.h"
#include "screen/field.h"
#include "screen/widget.h"

enum {
    MOST_ITEMS = 300, /* of each list */
    LONGEST_TEXT = 300,
};

static const char *const set_names[] = {
    [SPOOR_SET_NONE] = "unvisited",  [SPOOR_SET_UNVISITED] = "unvisited", [SPOOR_SET_NEW_ACTIVITY] = "newact",
    [SPOOR_SET_REFRESH] = "refresh", [SPOOR_SET_DEAD] = "dead",           [SPOOR_SET_BLOCKED] = "blocked",
};

static json_t *short_text(const char *text)
{
    g_autofree char *shortened = spoor_text_shorten(text, LONGEST_TEXT);
    return json_string(shortened);
}

/* A list's first label is a row's, and a field's text is its value. */
static const char *label_of(const SpoorWidget *widget)
{
    if (!spoor_widget_is_editable(widget))
        return spoor_widget_takes_touch(widget) ? spoor_widget_label(widget) : widget->desc;
    if (*widget->hint != '\0')
        return widget->hint;
    return *widget->desc != '\0' ? widget->desc : spoor_widget_neighbour_label(widget);
}

/* NULL if no selector finds it. */
static json_t *widget_json(const SpoorScreen *screen, const SpoorWidget *widget, SpoorSet set)
{
    g_auto(SpoorSelector) selector = spoor_selector_for(screen, widget);
    if (spoor_locate(screen, &selector, NULL).widget == NULL)
        return NULL;
    g_autofree char *words = spoor_selector_format(&selector);
    json_t *item = json_pack("{ss so ss}", "selector", words, "label", short_text(label_of(widget)), "set",
                             set_names[set]);
    if (spoor_widget_is_editable(widget))
        json_object_set_new(item, "value",
                            short_text(strcmp(widget->text, widget->hint) != 0 ? widget->text : ""));
    if (widget->flags & SPOOR_WIDGET_SCROLLABLE)
        json_object_set_new(item, "scrolls", json_true());
    if (widget->flags & SPOOR_WIDGET_CHECKABLE)
        json_object_set_new(item, "checked", json_boolean(widget->flags & SPOOR_WIDGET_CHECKED));
    if (widget->flags & SPOOR_WIDGET_SELECTED)
        json_object_set_new(item, "selected", json_true());
    return item;
}

/* Whether each widget is worth a selector. A plain text needs none, as text= finds it. Caller frees. */
static bool *choose_widgets(const SpoorScreen *screen)
{
    bool *chosen = g_new0(bool, (gsize)screen->count + 1);
    g_autoptr(GArray) offers = spoor_screen_offers(screen);
    for (guint i = 0; i < offers->len; i++) {
        const SpoorOffer *offer = &g_array_index(offers, SpoorOffer, i);
        const SpoorWidget *widget = &screen->widgets[offer->widget];
        bool is_named_picture =
            *widget->text == '\0' && (*widget->desc != '\0' || *spoor_widget_stable_id(widget) != '\0');
        chosen[offer->widget] |= spoor_offer_is_declared(offer) || is_named_picture;
    }
    return chosen;
}

void spoor_view_add_screen(json_t *into, const SpoorScreen *screen, const SpoorSet *sets)
{
    json_t *texts = json_array(), *widgets = json_array();
    g_autofree bool *chosen = choose_widgets(screen);
    g_autoptr(GHashTable) told = g_hash_table_new(NULL, NULL); /* labels, by address */
    int left_out = 0;
    for (int i = 0; i < screen->count; i++) {
        const SpoorWidget *widget = &screen->widgets[i];
        bool is_full = json_array_size(widgets) == MOST_ITEMS;
        json_t *item = chosen[i] && !is_full
                           ? widget_json(screen, widget, sets != NULL ? sets[i] : SPOOR_SET_NONE)
                           : NULL;
        left_out += chosen[i] && is_full;
        if (item != NULL) {
            json_array_append_new(widgets, item);
            g_hash_table_add(told,
                             (gpointer)(spoor_widget_is_editable(widget) ? widget->text : label_of(widget)));
        }
        const char *text = spoor_widget_own_label(widget);
        if (*text == '\0' || g_hash_table_remove(told, text) ||
            spoor_rect_is_empty(spoor_widget_visible_bounds(screen, widget)))
            continue;
        if (json_array_size(texts) < MOST_ITEMS)
            json_array_append_new(texts, short_text(text));
        else
            left_out++;
    }
    json_object_set_new(into, "texts", texts);
    json_object_set_new(into, "widgets", widgets);
    if (left_out > 0)
        json_object_set_new(into, "left_out", json_integer(left_out));
    if (screen->unreadable != NULL)
        json_object_set_new(into, "unreadable", spoor_json_text(screen->unreadable));
}

void spoor_view_add(json_t *into, SpoorSession *session)
{
    SpoorScreen *screen = spoor_session_screen(session);
    SpoorExplorer *explorer = spoor_session_explorer(session);
    bool in_app = spoor_session_is_in_app(session, screen);
    const char *page = NULL;
    if (in_app)
        spoor_session_page(session, &page);
    json_object_set_new(into, "page", spoor_json_text(page));
    json_object_set_new(into, "activity", spoor_json_text(screen != NULL ? screen->activity : NULL));
    if (screen != NULL && !in_app)
        json_object_set_new(into, "other_app", spoor_json_text(screen->package));
    bool shows = screen != NULL && spoor_agent_may_see(session, screen);
    g_autofree SpoorSet *sets = shows ? spoor_explorer_sets(explorer, screen) : NULL;
    /* A secret may have become known since the screen was read. */
    g_autoptr(SpoorScreen) blanked =
        shows ? spoor_screen_conceal(screen, NULL, spoor_secrets_known(spoor_session_secrets(session)))
              : spoor_screen_new_empty(&(SpoorScreenContext){0});
    spoor_view_add_screen(into, blanked, sets);
}

static const char *text_of(const json_t *object, const char *key)
{
    const char *text = spoor_json_text_at(object, key);
    return text != NULL ? text : "";
}

char *spoor_view_format(const json_t *view)
{
    GString *out = g_string_new(NULL);
    g_string_printf(out, "%s%s (%s)", text_of(view, "page"), text_of(view, "other_app"),
                    text_of(view, "activity"));
    const json_t *texts = json_object_get(view, "texts"), *widgets = json_object_get(view, "widgets");
    for (size_t i = 0; i < json_array_size(texts); i++) {
        g_string_append(out, i == 0 ? "\n  " : " ");
        spoor_word_append(out, json_string_value(json_array_get(texts, i)), true);
    }
    for (size_t i = 0; i < json_array_size(widgets); i++)
        g_string_append_printf(out, "\n  %-9s  %s", text_of(json_array_get(widgets, i), "set"),
                               text_of(json_array_get(widgets, i), "selector"));
    return g_string_free(out, FALSE);
}
