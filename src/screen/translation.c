#include "screen/translation.h"

#include <string.h>

#include "screen/app_strings.h"
#include "screen/builder.h"
#include "screen/label.h"
#include "screen/meaning.h"
#include "screen/widget.h"

enum {
    LABEL_COUNT = 3
};

#define HARMFUL (SPOOR_MEANING_BIT(SPOOR_MEANING_CALL + 1) - SPOOR_MEANINGS(LOG_OUT))

static const char *const english_names[LABEL_COUNT] = {"english-text", "english-desc", "english-hint"};

/* What a field holds is content, whatever it says. */
static const char *label_at(const SpoorWidget *widget, int position)
{
    bool holds_text = spoor_widget_is_editable(widget) && strcmp(widget->text, widget->hint) != 0;
    const char *labels[LABEL_COUNT] = {holds_text ? "" : widget->text, widget->desc, widget->hint};
    return labels[position];
}

/* One word may stand for several strings, such as Clear and Delete. The guard must see the worse. */
static bool find_string(GVariant *strings, const char *label, SpoorAppString *chosen)
{
    SpoorAppString found[SPOOR_MAX_NAMESAKES];
    guint count = spoor_app_strings_find(strings, label, found);
    for (guint i = count; i-- > 0;) {
        *chosen = found[i];
        bool is_english = spoor_labels_look_alike(label, found[i].english, true);
        if (is_english || (i > 0 && (spoor_text_meanings(found[i].english) & HARMFUL)))
            break;
    }
    return count > 0;
}

static void add_kept_extra(SpoorScreenBuilder *builder, const char *name, const char *value)
{
    spoor_builder_add_extra(builder, name, spoor_builder_keep(builder, value, strlen(value)));
}

static bool add_named(SpoorScreenBuilder *builder, const SpoorWidget *widget, GVariant *strings)
{
    bool named = false;
    for (int i = 0; i < LABEL_COUNT; i++) {
        SpoorAppString string = {0};
        if (!find_string(strings, label_at(widget, i), &string))
            continue;
        if (!named)
            add_kept_extra(builder, "string", string.name);
        named = true;
        if (!spoor_labels_look_alike(label_at(widget, i), string.english, true))
            add_kept_extra(builder, english_names[i], string.english);
    }
    spoor_builder_add_copy(builder, widget);
    return named;
}

SpoorScreen *spoor_screen_name_strings(SpoorScreen *screen, GVariant *strings)
{
    if (strings == NULL)
        return spoor_screen_ref(screen);
    g_autoptr(SpoorScreenBuilder) builder = spoor_builder_new();
    bool named = false;
    for (int i = 0; i < screen->count; i++)
        named |= add_named(builder, &screen->widgets[i], strings);
    return named ? spoor_builder_finish_copy(g_steal_pointer(&builder), screen) : spoor_screen_ref(screen);
}

bool spoor_widget_shows_string(const SpoorWidget *widget)
{
    return spoor_widget_extra(widget, "string") != NULL;
}

SpoorWidget spoor_widget_in_english(const SpoorWidget *widget)
{
    SpoorWidget copy = *widget;
    const char **labels[LABEL_COUNT] = {&copy.text, &copy.desc, &copy.hint};
    for (int i = 0; i < LABEL_COUNT; i++) {
        const char *english = spoor_widget_extra(widget, english_names[i]);
        *labels[i] = english != NULL ? english : *labels[i];
    }
    return copy;
}

static bool has_translation(const SpoorScreen *screen)
{
    for (int i = 0; i < screen->count; i++)
        for (const char *const *extra = screen->widgets[i].extras; *extra != NULL; extra += 2)
            if (g_str_has_prefix(*extra, "english-"))
                return true;
    return false;
}

SpoorScreen *spoor_screen_in_english(const SpoorScreen *screen)
{
    if (!has_translation(screen))
        return spoor_screen_ref((SpoorScreen *)screen);
    SpoorScreenBuilder *builder = spoor_builder_new();
    for (int i = 0; i < screen->count; i++) {
        SpoorWidget copy = spoor_widget_in_english(&screen->widgets[i]);
        spoor_builder_add_copy(builder, &copy);
    }
    return spoor_builder_finish_copy(builder, (SpoorScreen *)screen);
}

const char *spoor_screen_wording_of(const SpoorScreen *screen, GVariant *strings, const char *label)
{
    const char *wording = "";
    for (int i = 0; i < screen->count; i++) {
        for (int j = 0; j < LABEL_COUNT; j++) {
            const char *shown = label_at(&screen->widgets[i], j);
            if (spoor_labels_look_alike(label, shown, true))
                return NULL;
            if (!spoor_widget_shows_string(&screen->widgets[i]) ||
                !spoor_app_strings_same(strings, label, shown))
                continue;
            if (*wording != '\0' && strcmp(wording, shown) != 0)
                return NULL;
            wording = shown;
        }
    }
    return *wording != '\0' ? wording : NULL;
}
