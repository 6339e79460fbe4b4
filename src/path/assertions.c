#include "path/assertions.h"

#include <string.h>

#include "base/text.h"
#include "path/words.h"
#include "screen/field.h"
#include "screen/widget.h"

typedef struct {
    const SpoorScreen *screen;
    GPtrArray *lines;
} Offers;

static void offer(Offers *offers, const char *verb, const SpoorSelector *selector, const char *ending)
{
    g_autoptr(GPtrArray) found = spoor_selector_find(selector, offers->screen);
    g_autofree char *words = spoor_selector_format(selector);
    g_autofree char *line = g_strconcat(verb, " ", words, ending, NULL);
    if (found->len > 0 && !spoor_texts_have(offers->lines, line))
        g_ptr_array_add(offers->lines, g_steal_pointer(&line));
}

/* The text with any number in place of each that it has. Caller frees. */
static char *with_any_numbers(const char *text)
{
    g_autoptr(GRegex) number = g_regex_new("[0-9]+((\\\\\\.|[,:])[0-9]+)*", 0, 0, NULL);
    g_autofree char *escaped = g_regex_escape_string(text, -1);
    g_autofree char *pattern = g_regex_replace_literal(number, escaped, -1, 0, "[0-9][0-9.,:]*", 0, NULL);
    return g_strconcat("^", pattern, "$", NULL);
}

static void offer_text(Offers *offers, SpoorSelector selector, const char *text)
{
    selector.text = (char *)text;
    offer(offers, "expect", &selector, "");
    g_autofree char *pattern = with_any_numbers(text);
    selector.text = pattern;
    selector.patterns = 1U << SPOOR_PART_TEXT;
    if (strpbrk(text, G_CSET_DIGITS) != NULL)
        offer(offers, "expect", &selector, "");
}

static void offer_states(Offers *offers, SpoorSelector selector, const SpoorWidget *widget)
{
    static const SpoorWidgetFlag flags[] = {SPOOR_WIDGET_CHECKED, SPOOR_WIDGET_SELECTED,
                                            SPOOR_WIDGET_ENABLED};
    for (gsize i = 0; i < G_N_ELEMENTS(flags); i++) {
        bool is_on = false;
        bool applies = spoor_widget_state(widget, flags[i], &is_on);
        if (flags[i] == SPOOR_WIDGET_SELECTED)
            applies = is_on;
        else if (flags[i] == SPOOR_WIDGET_ENABLED)
            applies = spoor_widget_takes_touch(widget) || !is_on;
        selector.on = is_on ? flags[i] : 0;
        selector.off = is_on ? 0 : flags[i];
        if (applies)
            offer(offers, "expect", &selector, "");
    }
}

char **spoor_widget_assertions(const SpoorScreen *screen, const SpoorWidget *widget)
{
    Offers offers = {screen, g_ptr_array_new()};
    g_auto(SpoorSelector) usual = spoor_selector_for(screen, widget);
    offer(&offers, "expect", &usual, "");
    /* A value is checked and read in a widget that is known by something else. */
    SpoorSelector holder = usual;
    holder.text = holder.desc = NULL;
    if (usual.text != NULL || usual.desc != NULL)
        holder.id = *spoor_widget_stable_id(widget) != '\0' ? (char *)spoor_widget_short_id(widget) : NULL;
    bool has_value = *widget->text != '\0' && !spoor_widget_is_password(widget);
    /* A further part would change what an index counts. */
    if (has_value && !usual.has_index)
        offer_text(&offers, holder, widget->text);
    g_autoptr(GPtrArray) found = spoor_selector_find(&usual, screen);
    if (found->len == 1 && !usual.has_index)
        offer_states(&offers, usual, found->pdata[0]);
    if (holder.id == NULL && holder.class_name == NULL) {
        holder.class_name = (char *)spoor_widget_short_class(widget);
        holder.near = (char *)spoor_widget_neighbour_label(widget);
    }
    g_autoptr(GPtrArray) holders = spoor_selector_find(&holder, screen);
    if (has_value && holders->len == 1 && holders->pdata[0] == widget) {
        g_autofree char *name = g_ascii_strup(holder.id != NULL ? holder.id : "value", -1);
        g_autofree char *ending =
            g_strconcat(" as ", g_strcanon(name, G_CSET_A_2_Z G_CSET_DIGITS, '_'), NULL);
        offer(&offers, "read", &holder, ending);
    }
    g_ptr_array_add(offers.lines, NULL);
    return (char **)g_ptr_array_free(offers.lines, FALSE);
}
