#include "screen/offer.h"

#include <string.h>

#include "base/hash.h"
#include "screen/field.h"
#include "screen/forms.h"
#include "screen/identity.h"
#include "screen/label.h"
#include "screen/meaning.h"
#include "screen/title.h"
#include "screen/widget.h"

enum {
    MAX_COMMAND_CHARS = 28,
    MAX_SPLASH_LABELS = 2,
    SHORTEST_SENTENCE_BYTES = 20,
    MAX_COLUMNS = 6,
};

#define LINK_WORDS (SPOOR_MEANINGS(SIGN_UP) | SPOOR_MEANINGS(LOG_IN) | SPOOR_MEANINGS(SIDE_LINK))

typedef struct {
    const SpoorScreen *screen;
    const guint64 *kinds;
    SpoorForm form;
    const SpoorWidget *title; /* nullable */
    GArray *offers;
} Survey;

bool spoor_gesture_is_scroll(SpoorGesture gesture)
{
    return gesture >= SPOOR_GESTURE_SCROLL_DOWN;
}

const char *spoor_gesture_direction(SpoorGesture gesture)
{
    static const char *const directions[] = {"down", "up", "right", "left"};
    return directions[gesture - SPOOR_GESTURE_SCROLL_DOWN];
}

SpoorGesture spoor_gesture_of_direction(const char *direction)
{
    SpoorGesture gesture = SPOOR_GESTURE_SCROLL_DOWN;
    while (gesture < SPOOR_GESTURE_COUNT && g_strcmp0(direction, spoor_gesture_direction(gesture)) != 0)
        gesture++;
    return gesture;
}

SpoorGesture spoor_gesture_opposite(SpoorGesture gesture)
{
    return SPOOR_GESTURE_SCROLL_DOWN + ((gesture - SPOOR_GESTURE_SCROLL_DOWN) ^ 1);
}

bool spoor_offer_is_declared(const SpoorOffer *offer)
{
    return offer->role != SPOOR_ROLE_PLAIN && offer->role != SPOOR_ROLE_SURFACE &&
           offer->role != SPOOR_ROLE_SCROLL_ACROSS;
}

static bool class_has(const SpoorWidget *widget, const char *part)
{
    return strstr(widget->class_name, part) != NULL;
}

/* In a web page a tap on the caption of a field or a check box is one on that. */
static bool is_caption(const SpoorScreen *screen, const SpoorWidget *widget)
{
    if (spoor_widget_has_resource_id(widget) || !class_has(widget, "TextView") || widget == screen->widgets)
        return false;
    const SpoorWidget *next = widget->end, *previous = widget - 1;
    return (next < screen->widgets + screen->count && next->parent == widget->parent &&
            spoor_widget_is_editable(next)) ||
           (previous->parent == widget->parent && (previous->flags & SPOOR_WIDGET_CHECKABLE));
}

static SpoorRole tap_role(const Survey *survey, const SpoorWidget *widget)
{
    if (spoor_widget_is_editable(widget) || is_caption(survey->screen, widget) ||
        (widget->end - widget <= 4 && spoor_widget_is_editable(widget->end - 1)))
        return SPOOR_ROLE_FOCUS;
    if (widget->flags & (SPOOR_WIDGET_CHECKABLE | SPOOR_WIDGET_SELECTED))
        return SPOOR_ROLE_TOGGLE;
    SpoorMeanings meanings = spoor_widget_meanings(widget);
    if (meanings & SPOOR_MEANINGS(EXIT))
        return SPOOR_ROLE_EXIT;
    bool sends = spoor_form_is_sent_by(&survey->form, widget) && widget != survey->title;
    /* "Add" beside a search field has nothing to do with it. */
    if (sends && (spoor_field_kind(survey->form.last_field) != SPOOR_MEANING_SEARCH ||
                  (meanings & (SPOOR_MEANINGS(SEARCH) | SPOOR_MEANINGS(GO_ON)))))
        return SPOOR_ROLE_SUBMIT;
    if (meanings & SPOOR_MEANINGS(DEMO))
        return SPOOR_ROLE_DEMO;
    if (meanings & SPOOR_MEANINGS(MENU))
        return SPOOR_ROLE_OPENER;
    return spoor_widget_is_in_list(widget) ? SPOOR_ROLE_ROW : SPOOR_ROLE_BUTTON;
}

static double share_of_screen(const SpoorScreen *screen, const SpoorWidget *widget)
{
    return (double)spoor_rect_area(spoor_widget_visible_bounds(screen, widget)) /
           ((double)screen->width * screen->height);
}

/* Whether a list or page that is drawn later takes the touches at `point`. An app with one activity often
 * leaves its earlier screens in the tree, under the one that shows. */
static bool is_buried(const SpoorScreen *screen, const SpoorWidget *widget, SpoorPoint point)
{
    for (const SpoorWidget *later = widget->end; later < screen->widgets + screen->count; later++)
        if (spoor_rect_contains(later->bounds, point) && (later->flags & SPOOR_WIDGET_SCROLLABLE) &&
            later->end > later + 1 && later->bounds.top <= widget->bounds.top &&
            later->bounds.bottom >= widget->bounds.bottom)
            return true;
    return false;
}

static bool is_minor(const SpoorScreen *screen, const SpoorWidget *widget, SpoorGesture gesture)
{
    if (spoor_gesture_is_scroll(gesture))
        return share_of_screen(screen, widget) < 0.25 || !(widget->flags & SPOOR_WIDGET_SCROLLABLE);
    SpoorRect box = spoor_widget_visible_bounds(screen, widget);
    bool is_sliver =
        MIN(box.right - box.left, box.bottom - box.top) < MIN(screen->width, screen->height) / 35;
    bool is_running_text = g_utf8_strlen(spoor_widget_label(widget), -1) > 2L * MAX_COMMAND_CHARS;
    /* A link within a text mostly leaves the app, and what is deleted first cannot be explored. */
    bool is_in_text =
        widget->parent != NULL && *widget->parent->text != '\0' && class_has(widget, "TextView");
    return is_sliver || is_running_text || is_in_text || spoor_widget_means(widget, SPOOR_MEANING_DELETE) ||
           is_buried(screen, widget, spoor_rect_centre(box));
}

/* Its place among a few buttons side by side, which differ more than those of a column or a grid do. */
static int column_of(const SpoorWidget *widget)
{
    int before = 0, all = 0;
    const SpoorWidget *parent = widget->parent;
    for (const SpoorWidget *other = parent != NULL ? parent + 1 : NULL; other != NULL && other < parent->end;
         other = other->end) {
        if (++all > MAX_COLUMNS)
            return 0;
        before += other->bounds.right <= spoor_rect_centre(widget->bounds).x;
    }
    return before;
}

/* A web page often numbers its ids as it makes them. */
static guint64 by_id(G_GNUC_UNUSED const SpoorOffer *offer, const SpoorWidget *widget, guint64 name)
{
    const char *id = spoor_widget_stable_id(widget);
    return spoor_widget_has_resource_id(widget) ? spoor_hash_text(name, id) : spoor_hash_wording(name, id);
}

/* A label that follows a field may be a button, or a message that comes and goes. */
static const char *caption_of(const SpoorWidget *field)
{
    const SpoorWidget *neighbour = spoor_widget_neighbour(field, NULL, &(int){0});
    const char *label = neighbour != NULL && neighbour < field ? spoor_widget_own_label(neighbour) : "";
    return spoor_label_is_wording(label) ? label : "";
}

static void add(Survey *survey, const SpoorWidget *widget, SpoorGesture gesture, SpoorRole role)
{
    int position = widget - survey->screen->widgets;
    /* A field's text and a list's first row change, so they cannot name it. */
    bool labelled = !spoor_gesture_is_scroll(gesture) && !spoor_widget_is_editable(widget);
    const char *label = labelled ? spoor_widget_label(widget) : widget->hint;
    if (spoor_widget_is_editable(widget) && *label == '\0' && *spoor_widget_stable_id(widget) == '\0')
        label = *widget->desc != '\0' ? widget->desc : caption_of(widget);
    guint64 name =
        spoor_hash_text(spoor_hash_number(SPOOR_HASH_SEED, gesture), spoor_widget_short_class(widget));
    /* Words outlast a build better than ids do. */
    if (!spoor_label_is_wording(label))
        name = by_id(NULL, widget, name);
    SpoorOffer offer = {
        .widget = position,
        .gesture = gesture,
        .role = role,
        .family = spoor_hash_number(spoor_hash_number(survey->kinds[position], gesture), column_of(widget)),
        .name = *label != '\0' || spoor_widget_is_editable(widget) || *spoor_widget_stable_id(widget) != '\0'
                    ? spoor_hash_wording(name, label)
                    : spoor_hash_number(name, survey->kinds[position]),
        .minor = widget == survey->title || is_minor(survey->screen, widget, gesture),
    };
    g_array_append_val(survey->offers, offer);
}

static void add_scrolls(Survey *survey, const SpoorWidget *widget)
{
    bool sideways = spoor_widget_scrolls_sideways(widget);
    SpoorGesture on = sideways ? SPOOR_GESTURE_SCROLL_RIGHT : SPOOR_GESTURE_SCROLL_DOWN;
    add(survey, widget, on, SPOOR_ROLE_SCROLL_ON);
    add(survey, widget, spoor_gesture_opposite(on), SPOOR_ROLE_SCROLL_BACK);
    add(survey, widget, sideways ? SPOOR_GESTURE_SCROLL_DOWN : SPOOR_GESTURE_SCROLL_RIGHT,
        SPOOR_ROLE_SCROLL_ACROSS);
}

/* A web view often scrolls without saying so, unless something in it does the scrolling. */
static bool scrolls(const SpoorWidget *widget)
{
    if (widget->flags & SPOOR_WIDGET_SCROLLABLE)
        return !class_has(widget, "Spinner");
    if (!class_has(widget, "WebView"))
        return false;
    for (const SpoorWidget *inner = widget + 1; inner < widget->end; inner++)
        if (inner->flags & SPOOR_WIDGET_SCROLLABLE)
            return false;
    return true;
}

static bool is_surface(const SpoorScreen *screen, const SpoorWidget *widget)
{
    if (widget->end != widget + 1 || share_of_screen(screen, widget) <= 0.3)
        return false;
    bool is_custom_canvas = g_str_has_suffix(widget->class_name, ".View") && screen->count < 16;
    return is_custom_canvas || class_has(widget, "Surface") || class_has(widget, "Texture") ||
           class_has(widget, "WebView");
}

static bool is_plain(const SpoorScreen *screen, const SpoorWidget *widget)
{
    return widget->end == widget + 1 && spoor_widget_touch_owner(widget) == NULL &&
           (*spoor_widget_label(widget) != '\0' || class_has(widget, "Image")) &&
           spoor_screen_receiver_at(screen, spoor_rect_centre(widget->bounds)) == NULL;
}

static bool can_be_dragged(const SpoorScreen *screen, const SpoorWidget *widget)
{
    SpoorPoint centre = spoor_rect_centre(spoor_widget_visible_bounds(screen, widget));
    const SpoorWidget *receiver = spoor_screen_receiver_at(screen, centre);
    SpoorRect box = spoor_widget_visible_bounds(screen, widget);
    bool covered = receiver != NULL && receiver >= widget->end && receiver->bounds.top <= box.top &&
                   receiver->bounds.bottom >= box.bottom;
    return !covered && !is_buried(screen, widget, centre) && box.right - box.left > screen->width / 10;
}

static void add_touches(Survey *survey, const SpoorWidget *widget)
{
    SpoorPoint point;
    bool list = spoor_widget_is_list(widget) && widget->end > widget + 1;
    if (list || !spoor_widget_touch_point(survey->screen, widget, &point))
        return;
    bool editable = spoor_widget_is_editable(widget);
    /* A row of a ListView has no flags: the list holds them. */
    bool list_holds = widget->parent != NULL && spoor_widget_is_list(widget->parent) &&
                      (widget->parent->flags & SPOOR_WIDGET_LONG_CLICKABLE);
    add(survey, widget, SPOOR_GESTURE_TAP, tap_role(survey, widget));
    if (editable)
        add(survey, widget, SPOOR_GESTURE_TYPE, SPOOR_ROLE_FIELD);
    else if ((widget->flags & SPOOR_WIDGET_LONG_CLICKABLE) || list_holds)
        add(survey, widget, SPOOR_GESTURE_LONG_TAP, SPOOR_ROLE_HOLD);
}

/* Whether a few of its words may be a link. The tree shows such a text as one widget. */
static bool may_hold_link(const SpoorWidget *widget)
{
    bool is_text = widget->end == widget + 1 && !class_has(widget, "Button") &&
                   !spoor_widget_is_editable(widget) && !(widget->flags & SPOOR_WIDGET_CHECKABLE);
    if (!is_text || strlen(widget->text) < SHORTEST_SENTENCE_BYTES || spoor_widget_is_in_list(widget))
        return false;
    return (widget->flags & SPOOR_WIDGET_CLICKABLE) ||
           (spoor_widget_touch_owner(widget) == NULL && (spoor_text_meanings(widget->text) & LINK_WORDS));
}

/* A link mostly ends its sentence. Where the text ends within its box is not known. */
static void add_links(Survey *survey, const SpoorWidget *widget)
{
    static const SpoorPoint in_line[] = {{90, 50}, {70, 50}, {30, 50}, {10, 50}};
    static const SpoorPoint in_block[] = {{50, 80}, {15, 80}, {85, 80}, {85, 25}, {50, 25}, {15, 25}};
    SpoorRect box = widget->bounds;
    /* A letter's cell is about 0.4 times as wide as it is high. */
    double lines_squared =
        0.4 * g_utf8_strlen(widget->text, -1) * (box.bottom - box.top) / (box.right - box.left);
    bool is_block = lines_squared > 3;
    for (gsize i = 0; i < (is_block ? G_N_ELEMENTS(in_block) : G_N_ELEMENTS(in_line)); i++) {
        SpoorPoint spot = is_block ? in_block[i] : in_line[i];
        if (!spoor_widget_is_reached_at(survey->screen, widget, spoor_rect_spot(box, spot)))
            continue;
        add(survey, widget, SPOOR_GESTURE_TAP, SPOOR_ROLE_PLAIN);
        SpoorOffer *offer = &g_array_index(survey->offers, SpoorOffer, survey->offers->len - 1);
        offer->spot = spot;
        offer->name = spoor_hash_number(offer->name, 100 * spot.x + spot.y);
        offer->family = spoor_hash_text(offer->family, "link");
    }
}

static void add_widget(Survey *survey, const SpoorWidget *widget)
{
    const SpoorScreen *screen = survey->screen;
    SpoorRect display = {0, 0, screen->width, screen->height};
    if (spoor_rect_is_empty(widget->bounds) ||
        !spoor_rect_contains(display, spoor_rect_centre(widget->bounds)) ||
        strcmp(widget->package, "com.android.systemui") == 0)
        return;
    if (!(widget->flags & SPOOR_WIDGET_ENABLED)) {
        /* Filling the form is what enables its button. */
        if (spoor_widget_takes_touch(widget) && tap_role(survey, widget) == SPOOR_ROLE_SUBMIT)
            add(survey, widget, SPOOR_GESTURE_TAP, SPOOR_ROLE_SUBMIT);
        return;
    }
    if (is_surface(screen, widget))
        add(survey, widget, SPOOR_GESTURE_TAP, SPOOR_ROLE_SURFACE);
    else if (spoor_widget_takes_touch(widget))
        add_touches(survey, widget);
    else if (is_plain(screen, widget))
        add(survey, widget, SPOOR_GESTURE_TAP, SPOOR_ROLE_PLAIN);
    if (may_hold_link(widget))
        add_links(survey, widget);
    if (scrolls(widget) && can_be_dragged(screen, widget))
        add_scrolls(survey, widget);
}

/* A splash screen, a tip or a game's title often goes on at a tap anywhere. A tap on a label is such a tap
 * too, and unlike one at a random point it can be made again. */
static void add_backdrop(Survey *survey)
{
    int labels = 0;
    for (guint i = 0; i < survey->offers->len; i++) {
        const SpoorOffer *offer = &g_array_index(survey->offers, SpoorOffer, i);
        if (offer->gesture == SPOOR_GESTURE_TAP &&
            (offer->role != SPOOR_ROLE_PLAIN || ++labels > MAX_SPLASH_LABELS))
            return;
    }
    const SpoorScreen *screen = survey->screen;
    if (screen->count == 0 || spoor_rect_is_empty(screen->widgets->bounds))
        return;
    add(survey, screen->widgets, SPOOR_GESTURE_TAP, SPOOR_ROLE_SURFACE);
    g_array_index(survey->offers, SpoorOffer, survey->offers->len - 1).minor = true;
}

/* For each key, how many are equal to it. `ranks` (nullable) gets how many of those come before it. Caller
 * frees. */
static int *count_equals(const guint64 *keys, guint length, int *ranks)
{
    g_autoptr(GHashTable) totals = g_hash_table_new(g_int64_hash, g_int64_equal);
    for (guint i = 0; i < length; i++) {
        int before = GPOINTER_TO_INT(g_hash_table_lookup(totals, &keys[i]));
        g_hash_table_insert(totals, (void *)&keys[i], GINT_TO_POINTER(before + 1));
        if (ranks != NULL)
            ranks[i] = before;
    }
    int *counts = g_new0(int, length);
    for (guint i = 0; i < length; i++)
        counts[i] = GPOINTER_TO_INT(g_hash_table_lookup(totals, &keys[i]));
    return counts;
}

static bool is_named_by_label(const SpoorOffer *offer, const SpoorWidget *widget)
{
    return !spoor_gesture_is_scroll(offer->gesture) && !spoor_widget_is_editable(widget) &&
           *spoor_widget_label(widget) != '\0';
}

typedef guint64 (*Refinement)(const SpoorOffer *offer, const SpoorWidget *widget, guint64 name);

static guint64 by_all_text(const SpoorOffer *offer, const SpoorWidget *widget, guint64 name)
{
    if (!is_named_by_label(offer, widget))
        return name;
    for (const SpoorWidget *inner = widget; inner < widget->end; inner++)
        name = spoor_hash_text(name, spoor_widget_own_label(inner));
    return name;
}

static guint64 by_neighbour(const SpoorOffer *offer, const SpoorWidget *widget, guint64 name)
{
    return spoor_gesture_is_scroll(offer->gesture)
               ? name
               : spoor_hash_wording(name, spoor_widget_neighbour_label(widget));
}

/* Refines the names that several offers share, where that tells some of them apart. */
static void refine(const SpoorScreen *screen, const GArray *offers, guint64 *names, Refinement refinement)
{
    g_autofree int *sharing = count_equals(names, offers->len, NULL);
    g_autofree guint64 *refined = g_new0(guint64, offers->len);
    for (guint i = 0; i < offers->len; i++) {
        const SpoorOffer *offer = &g_array_index(offers, SpoorOffer, i);
        refined[i] = sharing[i] > 1 ? refinement(offer, &screen->widgets[offer->widget], names[i]) : names[i];
    }
    g_autofree int *still_sharing = count_equals(refined, offers->len, NULL);
    for (guint i = 0; i < offers->len; i++)
        if (still_sharing[i] < sharing[i])
            names[i] = refined[i];
}

/* How many widgets that look exactly alike get names of their own. */
static int max_twins(const SpoorOffer *offer, const SpoorWidget *widget)
{
    if (is_named_by_label(offer, widget))
        return spoor_widget_is_in_list(widget) ? 2 : 6;
    return spoor_widget_is_in_list(widget) ? 8 : 24;
}

/* Widgets that share a name get their id; then all their text, digits included; then their neighbour's; then
 * their rank. */
static void tell_apart(const SpoorScreen *screen, GArray *offers)
{
    g_autofree guint64 *names = g_new0(guint64, offers->len);
    g_autofree guint64 *families = g_new0(guint64, offers->len);
    for (guint i = 0; i < offers->len; i++) {
        names[i] = g_array_index(offers, SpoorOffer, i).name;
        families[i] = g_array_index(offers, SpoorOffer, i).family;
    }
    refine(screen, offers, names, by_id);
    refine(screen, offers, names, by_all_text);
    refine(screen, offers, names, by_neighbour);
    g_autofree int *ranks = g_new0(int, offers->len);
    g_free(count_equals(names, offers->len, ranks));
    g_autofree int *relatives = count_equals(families, offers->len, NULL);
    for (guint i = 0; i < offers->len; i++) {
        SpoorOffer *offer = &g_array_index(offers, SpoorOffer, i);
        const SpoorWidget *widget = &screen->widgets[offer->widget];
        int twins = max_twins(offer, widget);
        offer->name = ranks[i] == 0 ? names[i] : spoor_hash_number(names[i], MIN(ranks[i], twins - 1));
        offer->landmark = ranks[i] == 0 && spoor_offer_is_declared(offer) &&
                          (relatives[i] > 1 || !spoor_widget_has_resource_id(widget));
    }
}

GArray *spoor_screen_offers(const SpoorScreen *screen)
{
    g_autofree guint64 *kinds = spoor_screen_kinds(screen);
    Survey survey = {.screen = screen,
                     .kinds = kinds,
                     .title = spoor_screen_title(screen),
                     .form = spoor_screen_form(screen),
                     .offers = g_array_new(FALSE, FALSE, sizeof(SpoorOffer))};
    for (int i = 0; i < screen->count; i++)
        add_widget(&survey, &screen->widgets[i]);
    add_backdrop(&survey);
    tell_apart(screen, survey.offers);
    return survey.offers;
}
