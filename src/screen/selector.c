#include "screen/selector.h"

#include <string.h>

#include "screen/label.h"
#include "screen/translation.h"
#include "screen/widget.h"

enum {
    LONGEST_DURABLE_LABEL = 48,
    LONGEST_LABEL = 400,
};

void spoor_selector_clear(SpoorSelector *selector)
{
    for (int part = 0; part < SPOOR_PART_COUNT; part++) {
        g_free(selector->parts[part]);
        g_free(selector->references[part]);
    }
    *selector = (SpoorSelector){0};
}

SpoorSelector spoor_selector_copy(const SpoorSelector *selector)
{
    SpoorSelector copy = *selector;
    for (int part = 0; part < SPOOR_PART_COUNT; part++) {
        copy.parts[part] = g_strdup(selector->parts[part]);
        copy.references[part] = g_strdup(selector->references[part]);
    }
    return copy;
}

static bool has_any(char *const *parts)
{
    for (int part = 0; part < SPOOR_PART_COUNT; part++)
        if (parts[part] != NULL)
            return true;
    return false;
}

bool spoor_selector_is_empty(const SpoorSelector *selector)
{
    return !has_any(selector->parts) && (selector->on | selector->off) == 0 && !selector->has_index;
}

bool spoor_selector_is_literal(const SpoorSelector *selector)
{
    return selector->patterns == 0 && !has_any(selector->references);
}

bool spoor_selector_is_plain(const SpoorSelector *selector)
{
    return spoor_selector_is_literal(selector) && (selector->on | selector->off) == 0;
}

static bool is_pattern(const SpoorSelector *selector, SpoorPart part)
{
    return selector->patterns & 1U << part;
}

/* A pattern is asked of every widget in turn, so each thread keeps the last one of each part compiled. */
static bool finds(const SpoorSelector *selector, SpoorPart part, const char *text)
{
#define REGEX_SLOT G_PRIVATE_INIT((GDestroyNotify)g_regex_unref)
    static GPrivate compiled[] = {REGEX_SLOT, REGEX_SLOT, REGEX_SLOT, REGEX_SLOT};
    GRegex *regex = g_private_get(&compiled[part]);
    if (regex == NULL || strcmp(g_regex_get_pattern(regex), selector->parts[part]) != 0) {
        regex = g_regex_new(selector->parts[part], 0, 0, NULL);
        g_private_replace(&compiled[part], regex);
    }
    if (regex == NULL || *text == '\0')
        return false;
    g_autofree char *plain = spoor_label_plain(text);
    return g_regex_match(regex, text, 0, NULL) ||
           (strcmp(plain, text) != 0 && g_regex_match(regex, plain, 0, NULL));
}

static bool names_label(const SpoorSelector *selector)
{
    return selector->text != NULL || selector->desc != NULL;
}

static bool name_matches(const char *wanted, const char *whole, const char *last_part)
{
    return wanted == NULL || strcmp(wanted, last_part) == 0 || strcmp(wanted, whole) == 0;
}

static bool kind_matches(const SpoorSelector *selector, const SpoorWidget *widget)
{
    bool id_matches = is_pattern(selector, SPOOR_PART_ID)
                          ? finds(selector, SPOOR_PART_ID, spoor_widget_short_id(widget))
                          : name_matches(selector->id, widget->id, spoor_widget_short_id(widget));
    return id_matches &&
           name_matches(selector->class_name, widget->class_name, spoor_widget_short_class(widget));
}

static bool reads_as(const SpoorSelector *selector, const char *wanted, const char *label)
{
    return *label != '\0' ? spoor_labels_look_alike(wanted, label, selector->is_wide) : *wanted == '\0';
}

/* An empty field shows its hint as its text on some drivers and not on others. In what a field holds, a stray
 * space may be the bug that a test looks for. */
static bool shown_label_matches(const SpoorSelector *selector, const SpoorWidget *widget)
{
    if (is_pattern(selector, SPOOR_PART_DESC)
            ? !finds(selector, SPOOR_PART_DESC, widget->desc)
            : selector->desc != NULL && !reads_as(selector, selector->desc, widget->desc))
        return false;
    if (is_pattern(selector, SPOOR_PART_TEXT))
        return finds(selector, SPOOR_PART_TEXT, widget->text);
    if (selector->text == NULL || strcmp(selector->text, widget->text) == 0)
        return true;
    if (*widget->hint != '\0' && reads_as(selector, selector->text, widget->hint))
        return true;
    return reads_as(selector, selector->text, widget->text) &&
           (selector->is_wide || !spoor_widget_is_editable(widget));
}

/* A block that was written in English holds in all of the app's languages. */
static bool label_matches(const SpoorSelector *selector, const SpoorWidget *widget)
{
    if (shown_label_matches(selector, widget))
        return true;
    if (!selector->is_wide)
        return false;
    SpoorWidget english = spoor_widget_in_english(widget);
    return shown_label_matches(selector, &english);
}

/* Of two labels that look alike, the exact one is meant. */
static bool is_exact(const SpoorSelector *selector, const SpoorWidget *widget)
{
    bool text_is_exact = selector->text == NULL || strcmp(selector->text, widget->text) == 0 ||
                         strcmp(selector->text, widget->hint) == 0;
    return selector->is_wide || selector->patterns != 0 ||
           (text_is_exact && (selector->desc == NULL || strcmp(selector->desc, widget->desc) == 0));
}

/* What `widget` stands for under the selector, leaving `near`, `in` and `index` aside; NULL if it does not
 * match.
 */
static const SpoorWidget *match(const SpoorSelector *selector, const SpoorWidget *widget)
{
    if (!names_label(selector)) {
        bool names_kind = selector->id != NULL || selector->class_name != NULL;
        bool matches = names_kind ? kind_matches(selector, widget) : spoor_widget_takes_touch(widget);
        return matches ? widget : NULL;
    }
    if (!label_matches(selector, widget))
        return NULL;
    const SpoorWidget *owner = spoor_widget_touch_owner(widget);
    if (owner == NULL)
        return kind_matches(selector, widget) ? widget : NULL;
    for (; widget != owner->parent; widget = widget->parent)
        if (kind_matches(selector, widget))
            return owner;
    return NULL;
}

/* Keeps the widgets whose closest label is `near`; failing those, the closest to it. */
static GPtrArray *narrow_to_neighbours(const GPtrArray *matches, const char *near)
{
    GPtrArray *kept = g_ptr_array_new();
    int least = G_MAXINT;
    for (guint i = 0; i < matches->len; i++) {
        int distance = 0;
        if (spoor_widget_neighbour(matches->pdata[i], near, &distance) == NULL)
            continue;
        distance = spoor_labels_look_alike(spoor_widget_neighbour_label(matches->pdata[i]), near, false)
                       ? -1
                       : distance;
        if (distance < least)
            g_ptr_array_set_size(kept, 0);
        if (distance <= least)
            g_ptr_array_add(kept, matches->pdata[i]);
        least = MIN(least, distance);
    }
    return kept;
}

static bool holds(const SpoorWidget *outer, const SpoorWidget *inner)
{
    return inner != NULL && outer <= inner && inner < outer->end;
}

static bool has_caption(const SpoorWidget *box, const SpoorWidget *widget)
{
    for (const SpoorWidget *inner = box; inner < box->end; inner++)
        if (*spoor_widget_own_label(inner) != '\0' && !holds(widget, inner) &&
            !spoor_widget_takes_touch(inner))
            return true;
    return false;
}

/* The row or card of a widget: the most around it that holds neither of its twins, which may be NULL. With no
 * twin and no list to bound that, it is the least that has a caption. */
static const SpoorWidget *card_of(const SpoorWidget *widget, const SpoorWidget *before,
                                  const SpoorWidget *after)
{
    const SpoorWidget *row = spoor_widget_row(widget), *card = widget;
    for (; card->parent != NULL; card = card->parent)
        if (card == row || holds(card->parent, before) || holds(card->parent, after))
            return card;
    for (card = widget; card->parent != NULL && !has_caption(card, widget);)
        card = card->parent;
    return card;
}

static bool has_label(const SpoorWidget *card, const char *label)
{
    for (const SpoorWidget *inner = card; inner < card->end; inner++)
        if (label_matches(&(SpoorSelector){.text = (char *)label}, inner) ||
            label_matches(&(SpoorSelector){.desc = (char *)label}, inner))
            return true;
    return false;
}

bool spoor_widget_is_in_row(const SpoorWidget *widget, const char *label)
{
    return has_label(card_of(widget, NULL, NULL), label);
}

bool spoor_widget_needs_row(const SpoorWidget *widget)
{
    const SpoorWidget *row = spoor_widget_row(widget);
    return row != NULL && spoor_widget_label(row) != spoor_widget_label(widget) &&
           *spoor_widget_label(row) != '\0';
}

static const SpoorWidget *card_at(const GPtrArray *matches, guint position)
{
    return card_of(matches->pdata[position], position > 0 ? matches->pdata[position - 1] : NULL,
                   position + 1 < matches->len ? matches->pdata[position + 1] : NULL);
}

static GPtrArray *narrow_to_row(const GPtrArray *matches, const char *label)
{
    GPtrArray *kept = g_ptr_array_new();
    for (guint i = 0; i < matches->len; i++)
        if (has_label(card_at(matches, i), label))
            g_ptr_array_add(kept, matches->pdata[i]);
    return kept;
}

static bool can_be_checked(const SpoorWidget *widget)
{
    return widget->flags & (SPOOR_WIDGET_CHECKABLE | SPOOR_WIDGET_CHECKED);
}

/* The widget itself, or else the only switch in it or on the same line beside it; NULL if there is none. */
static const SpoorWidget *switch_of(const SpoorWidget *widget)
{
    if (can_be_checked(widget))
        return widget;
    const SpoorWidget *box = widget->end > widget + 1 || widget->parent == NULL ? widget : widget->parent,
                      *sole = NULL;
    for (const SpoorWidget *inner = box; inner < box->end; inner++) {
        if (!can_be_checked(inner) || inner->bounds.top >= widget->bounds.bottom ||
            inner->bounds.bottom <= widget->bounds.top)
            continue;
        if (sole != NULL)
            return NULL;
        sole = inner;
    }
    return sole;
}

bool spoor_widget_state(const SpoorWidget *widget, SpoorWidgetFlag flag, bool *is_on)
{
    const SpoorWidget *holder = flag == SPOOR_WIDGET_CHECKED ? switch_of(widget) : widget;
    *is_on = holder != NULL && (holder->flags & flag);
    /* A tab often marks only its label. */
    bool asks_inside =
        flag == SPOOR_WIDGET_SELECTED && spoor_widget_takes_touch(widget) && !spoor_widget_is_list(widget);
    for (const SpoorWidget *inner = widget; asks_inside && inner < widget->end; inner++)
        *is_on |= (inner->flags & flag) && spoor_widget_touch_owner(inner) == widget;
    return holder != NULL;
}

static bool states_match(const SpoorSelector *selector, const SpoorWidget *widget)
{
    for (guint flag = 1; flag <= (selector->on | selector->off); flag <<= 1) {
        bool is_on = false;
        if (((selector->on | selector->off) & flag) &&
            (!spoor_widget_state(widget, flag, &is_on) || is_on != ((selector->on & flag) != 0)))
            return false;
    }
    return true;
}

GPtrArray *spoor_selector_find(const SpoorSelector *selector, const SpoorScreen *screen)
{
    g_autoptr(GPtrArray) matches = g_ptr_array_new();
    if (spoor_selector_is_empty(selector))
        return g_steal_pointer(&matches);
    g_autofree guint8 *fits = g_new0(guint8, (gsize)screen->count + 1);
    guint8 best_fit = 1;
    for (int i = 0; i < screen->count; i++) {
        const SpoorWidget *found = match(selector, &screen->widgets[i]);
        if (found == NULL)
            continue;
        guint8 *fit = &fits[found - screen->widgets];
        *fit = MAX(*fit, 1 + is_exact(selector, &screen->widgets[i]));
        best_fit = MAX(best_fit, *fit);
    }
    for (int i = 0; i < screen->count; i++)
        if (fits[i] == best_fit)
            g_ptr_array_add(matches, (gpointer)&screen->widgets[i]);
    if (selector->in != NULL) {
        g_autoptr(GPtrArray) everywhere = g_steal_pointer(&matches);
        matches = narrow_to_row(everywhere, selector->in);
    }
    GPtrArray *found =
        selector->near != NULL ? narrow_to_neighbours(matches, selector->near) : g_steal_pointer(&matches);
    for (guint i = found->len; i-- > 0;)
        if (!states_match(selector, found->pdata[i]))
            g_ptr_array_remove_index(found, i);
    if (selector->has_index) {
        bool present = (guint)selector->index < found->len;
        if (present)
            found->pdata[0] = found->pdata[selector->index];
        g_ptr_array_set_size(found, present);
    }
    return found;
}

const SpoorWidget *spoor_selector_anchor(const SpoorSelector *selector, const SpoorWidget *found)
{
    if (!names_label(selector))
        return found;
    for (const SpoorWidget *inner = found; inner < found->end; inner++)
        if (match(selector, inner) == found)
            return inner;
    return found;
}

/* The widget that carries the label by which `widget` can be selected, or NULL. */
static const SpoorWidget *label_holder(const SpoorWidget *widget)
{
    const SpoorWidget *end = spoor_widget_takes_touch(widget) ? widget->end : widget + 1;
    for (const SpoorWidget *inner = widget; inner < end;) {
        const char *label = spoor_widget_own_label(inner);
        if (inner != widget && spoor_widget_takes_touch(inner))
            inner = inner->end;
        else if (*label != '\0' && strlen(label) <= LONGEST_LABEL && !spoor_widget_is_editable(inner))
            return inner;
        else
            inner++;
    }
    return NULL;
}

/* Counts, times and long messages will have changed by the next run. */
static bool is_durable(const char *label)
{
    return strpbrk(label, "0123456789\n") == NULL && g_utf8_strlen(label, -1) <= LONGEST_DURABLE_LABEL;
}

typedef enum {
    BY_DURABLE_LABEL = 1 << 0,
    BY_LABEL = 1 << 1,
    BY_ID = 1 << 2,
    BY_CLASS = 1 << 3,
    BY_NEAR = 1 << 4,
    BY_INDEX = 1 << 5,
    BY_ROW = 1 << 6,
} Parts;

/* Fills `selector` with borrowed strings. False if the widget lacks one of the parts. */
static bool compose(SpoorSelector *selector, const SpoorWidget *widget, const SpoorWidget *holder,
                    guint parts)
{
    *selector = (SpoorSelector){0};
    if (parts & (BY_DURABLE_LABEL | BY_LABEL)) {
        if (holder == NULL || ((parts & BY_DURABLE_LABEL) && !is_durable(spoor_widget_own_label(holder))))
            return false;
        if (spoor_widget_own_label(holder) == holder->text)
            selector->text = (char *)holder->text;
        else
            selector->desc = (char *)holder->desc;
    }
    if (parts & BY_ID) {
        selector->id = (char *)spoor_widget_stable_id(widget);
        if (*selector->id == '\0')
            return false;
    }
    if (parts & BY_CLASS)
        selector->class_name = (char *)spoor_widget_short_class(widget);
    if (!(parts & BY_NEAR))
        return true;
    selector->near = (char *)spoor_widget_neighbour_label(widget);
    return *selector->near != '\0' && is_durable(selector->near);
}

/* The label that best tells the card from the others: one that no other widget has, a word before a number or
 * an initial, and a text before a picture's description. NULL if it has none but `own`. */
static const char *name_of_card(const SpoorScreen *screen, const SpoorWidget *card, const SpoorWidget *own)
{
    const char *best = NULL;
    int best_points = -1;
    for (const SpoorWidget *inner = card; inner < card->end && best_points < 7; inner++) {
        const char *label = spoor_widget_own_label(inner);
        if (inner == own || *label == '\0' || strlen(label) > LONGEST_LABEL ||
            spoor_widget_is_editable(inner))
            continue;
        bool is_unique = true;
        for (const SpoorWidget *other = screen->widgets; is_unique && other < screen->widgets + screen->count;
             other++)
            is_unique = holds(card, other) || strcmp(label, spoor_widget_own_label(other)) != 0;
        bool is_word = strlen(label) > 1 && g_unichar_isalpha(g_utf8_get_char(label));
        int points = 4 * is_unique + 2 * is_word + (*inner->text != '\0');
        if (points > best_points) {
            best = label;
            best_points = points;
        }
    }
    return best;
}

/* Fills `selector` with borrowed strings. False if these parts do not single the widget out. */
static bool try_parts(SpoorSelector *selector, const SpoorScreen *screen, const SpoorWidget *widget,
                      guint parts)
{
    const SpoorWidget *holder = label_holder(widget);
    if (!compose(selector, widget, holder, parts))
        return false;
    const SpoorWidget *wanted = names_label(selector) ? match(selector, holder) : widget;
    g_autoptr(GPtrArray) found = spoor_selector_find(selector, screen);
    guint position = 0;
    if (!g_ptr_array_find(found, wanted, &position))
        return false;
    if (parts & BY_INDEX) {
        selector->has_index = found->len > 1;
        selector->index = (int)position;
        return true;
    }
    /* Being alone now is no help in a list: tomorrow it may be alone in another row. */
    if (found->len == 1 && ((parts & BY_NEAR) || !spoor_widget_needs_row(wanted)))
        return true;
    if (!(parts & BY_ROW))
        return false;
    /* Half a page is no card, and what else it shows is no name for the widget. */
    const SpoorWidget *card = card_at(found, position);
    if (card != spoor_widget_row(wanted) && card->bounds.bottom - card->bounds.top > screen->height / 2)
        return false;
    selector->in = (char *)name_of_card(screen, card, names_label(selector) ? holder : NULL);
    g_autoptr(GPtrArray) narrowed = spoor_selector_find(selector, screen);
    return narrowed->len == 1;
}

SpoorSelector spoor_selector_for(const SpoorScreen *screen, const SpoorWidget *widget)
{
    static const guint attempts[] = {
        BY_DURABLE_LABEL,
        BY_ID,
        BY_LABEL,
        BY_ID | BY_LABEL,
        BY_CLASS | BY_LABEL,
        BY_DURABLE_LABEL | BY_ROW,
        BY_ID | BY_ROW,
        BY_ID | BY_NEAR,
        BY_CLASS | BY_NEAR,
        BY_LABEL | BY_ROW,
        BY_CLASS | BY_ROW,
        BY_LABEL | BY_NEAR,
        BY_LABEL | BY_INDEX,
        BY_ID | BY_INDEX,
        BY_CLASS | BY_INDEX,
    };
    SpoorSelector selector = {0};
    for (gsize i = 0; i < G_N_ELEMENTS(attempts); i++)
        if (try_parts(&selector, screen, widget, attempts[i]))
            break;
    return spoor_selector_copy(&selector);
}
