#include "run/aim.h"

#include <string.h>

#include "base/error.h"
#include "path/words.h"
#include "policy/guard.h"
#include "policy/hazard.h"
#include "screen/identity.h"
#include "screen/meaning.h"
#include "screen/outline.h"
#include "screen/widget.h"

enum {
    SHORTEST_STEM = 6,
    SCROLL_MS = 300,
};

/* A widget with such an id shows a value, which changes by itself. */
#define VALUES (SPOOR_MEANINGS(DATE) | SPOOR_MEANINGS(TIME) | SPOOR_MEANINGS(YEAR))

/* Two labels that share one of these meanings say the same, as "Log in" and "Sign in" do. */
#define WAYS_ON \
    (SPOOR_MEANINGS(LOG_IN) | SPOOR_MEANINGS(SIGN_UP) | SPOOR_MEANINGS(GO_ON) | SPOOR_MEANINGS(MENU))

/* The label's words, numbers and signs in lower case, without a count in brackets. Caller frees. */
static char **words_of(const char *label)
{
    g_autofree char *folded = g_utf8_casefold(label != NULL ? label : "", -1);
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_autoptr(GRegex) pattern =
        g_regex_new("\\(\\d+\\+?\\)|([\\pL\\pM]+|\\pN+|\\pS|-(?=\\pN)|^\\pP$)", 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(pattern, folded, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *word = g_match_info_fetch(match, 1);
        if (word != NULL && *word != '\0')
            g_strv_builder_add(words, word);
    }
    return g_strv_builder_end(words);
}

/* Whether each number and sign of `words` is among `others`. */
static bool amounts_among(char **words, char **others)
{
    for (; *words != NULL; words++)
        if (!g_unichar_isalpha(g_utf8_get_char(*words)) &&
            !g_strv_contains((const char *const *)others, *words))
            return false;
    return true;
}

/* A long word may have another ending, as in "Sticker" and "Stickers". */
static bool share_a_word(char **words, char **others)
{
    for (; *words != NULL; words++) {
        for (char **other = others; *other != NULL; other++) {
            glong length = MIN(g_utf8_strlen(*words, -1), g_utf8_strlen(*other, -1));
            bool same_start = g_str_has_prefix(*words, *other) || g_str_has_prefix(*other, *words);
            if (same_start && (length >= SHORTEST_STEM || strcmp(*words, *other) == 0))
                return true;
        }
    }
    return false;
}

/* Whether a tap on the widget still does what it did, though its label is now `is`. */
static bool label_keeps_act(const SpoorEvent *event, const SpoorScreen *screen, SpoorLocation location,
                            const char *is)
{
    const SpoorWidget *widget = location.widget;
    const char *was = event->hints.widget.label;
    g_auto(GStrv) old = words_of(was);
    g_auto(GStrv) new = words_of(is);
    if (g_strv_equal((const char *const *)old, (const char *const *)new))
        return true;
    if (event->once || spoor_widget_hazard(screen, widget) != NULL || spoor_widget_row(widget) != NULL)
        return false;
    if (was == NULL || is == NULL)
        return true;
    bool shows_value = g_str_has_suffix(widget->class_name, "Spinner") ||
                       (spoor_text_meanings(spoor_widget_stable_id(widget)) & VALUES);
    if (shows_value)
        return true;
    if (!amounts_among(old, new) || !amounts_among(new, old) || spoor_labels_are_opposites(was, is))
        return false;
    if (spoor_text_meanings(was) & spoor_text_meanings(is) & WAYS_ON)
        return true;
    /* A button's label is its act. Any other widget's may be a name, which counts if the step chose it by
     * that. */
    bool is_other_name =
        (event->selector.text != NULL || event->selector.desc != NULL) && !share_a_word(old, new);
    return event->hints.effect == SPOOR_EFFECT_ACTIVITY && !is_other_name &&
           !g_str_has_suffix(widget->class_name, "Button") && spoor_widget_is_harmless(screen, widget);
}

/* Whether only its neighbour tells which row, field or amount the widget is about. */
static bool needs_neighbour(const SpoorEvent *event, SpoorLocation location)
{
    const SpoorSelector *selector = &event->selector;
    if (selector->in != NULL || selector->near != NULL)
        return selector->in == NULL && location.how != SPOOR_LOCATED_EXACTLY;
    bool is_unnamed = event->hints.widget.label == NULL && location.how != SPOOR_LOCATED_EXACTLY;
    return spoor_widget_needs_row(location.widget) ||
           (event->once && (is_unnamed || spoor_widget_scroller(location.widget) != NULL));
}

/* A repair may change how a widget is found, and never what the step does. */
static bool keeps_act(const SpoorEvent *event, const SpoorScreen *screen, SpoorLocation location)
{
    const SpoorFingerprint *recorded = &event->hints.widget;
    const SpoorWidget *widget = location.widget;
    if (location.how == SPOOR_LOCATED_BY_PLACE) {
        /* The place will do only among widgets that nothing else tells apart. */
        g_auto(SpoorSelector) best = spoor_selector_for(screen, widget);
        return best.has_index;
    }
    g_auto(SpoorFingerprint) seen = spoor_fingerprint_of(widget);
    bool exact = location.how == SPOOR_LOCATED_EXACTLY;
    bool same_label = g_strcmp0(seen.label, recorded->label) == 0;
    if (needs_neighbour(event, location) && g_strcmp0(seen.near, recorded->near) != 0)
        return false;
    if (spoor_event_uses_secret(event) && !exact) /* a plain field would show it */
        return (widget->flags & SPOOR_WIDGET_PASSWORD) || (same_label && seen.label != NULL);
    if (spoor_widget_is_editable(widget) || !spoor_event_is_tap(event))
        return true;
    if (same_label)
        return exact || seen.label != NULL || event->once || spoor_widget_hazard(screen, widget) == NULL;
    bool has_its_label = exact && (event->selector.text != NULL || event->selector.desc != NULL);
    return (has_its_label && !event->once) || label_keeps_act(event, screen, location, seen.label);
}

static bool is_covered(const SpoorEvent *event, const SpoorScreen *screen, const SpoorWidget *widget)
{
    if (spoor_rect_is_empty(spoor_widget_visible_bounds(screen, widget)))
        return true;
    /* The tree's order is not always that of drawing, and a step that was taken just here proves it. */
    bool worked_here = event->hints.before.shape != 0 &&
                       spoor_rect_equal(event->hints.widget.bounds, widget->bounds) &&
                       event->hints.before.shape == spoor_screen_shape(screen);
    if (!spoor_event_presses_widget(event) || worked_here)
        return false;
    if (event->spot.x > 0)
        return spoor_widget_cover_at(screen, widget, spoor_rect_spot(widget->bounds, event->spot)) != NULL;
    return !spoor_widget_clear_point(screen, widget, &(SpoorPoint){0});
}

SpoorLocation spoor_aim_locate(const SpoorEvent *event, const SpoorScreen *screen)
{
    if (event->verb == SPOOR_VERB_EXPECT) {
        g_autoptr(GPtrArray) matches = spoor_selector_find(&event->selector, screen);
        return matches->len > 0 ? (SpoorLocation){.how = SPOOR_LOCATED_EXACTLY, .widget = matches->pdata[0]}
                                : (SpoorLocation){.how = SPOOR_LOCATED_NOTHING};
    }
    if (event->verb == SPOOR_VERB_READ) {
        /* A label that is still empty is on its way. */
        SpoorLocation found = spoor_locate(screen, &event->selector, NULL);
        bool is_empty = found.widget != NULL && *spoor_widget_label(found.widget) == '\0' &&
                        !spoor_widget_is_editable(found.widget);
        return is_empty ? (SpoorLocation){.how = SPOOR_LOCATED_NOTHING} : found;
    }
    SpoorLocation location = spoor_locate(screen, &event->selector, &event->hints.widget);
    if (location.how == SPOOR_LOCATED_TIE && event->verb == SPOOR_VERB_TYPE) {
        g_autoptr(GPtrArray) matches = spoor_selector_find(&event->selector, screen);
        const SpoorWidget *field = spoor_widgets_sole(matches, spoor_widget_is_editable);
        if (field != NULL)
            return (SpoorLocation){.how = SPOOR_LOCATED_EXACTLY, .widget = field};
    }
    if (location.widget == NULL)
        return location;
    bool may_differ = event->hints.widget.class_name != NULL && spoor_selector_is_literal(&event->selector) &&
                      event->hints.before.digest != screen->digest;
    if (may_differ && spoor_event_presses_widget(event) && !keeps_act(event, screen, location))
        return (SpoorLocation){.how = SPOOR_LOCATED_CHANGED, .unfit = location.widget};
    if (is_covered(event, screen, location.widget))
        return (SpoorLocation){.how = SPOOR_LOCATED_COVERED, .unfit = location.widget};
    if (location.how == SPOOR_LOCATED_BY_PLACE)
        location.how = SPOOR_LOCATED_EXACTLY;
    return location;
}

/* What the selector's references stand for, and what it would find but for a state or a text. Caller frees.
 */
static char *near_miss(const SpoorSelector *selector, const SpoorScreen *screen)
{
    GString *out = g_string_new(NULL);
    for (int part = 0; part < SPOOR_PART_COUNT; part++)
        if (selector->references[part] != NULL)
            spoor_word_append(g_string_append(out, ", that is "), selector->parts[part], true);
    SpoorSelector looser = *selector;
    looser.on = looser.off = 0;
    bool has_state = (selector->on | selector->off) != 0;
    if (!has_state && selector->id != NULL) {
        looser.text = looser.desc = NULL;
        looser.patterns &= 1U << SPOOR_PART_ID;
    }
    g_autoptr(GPtrArray) found = spoor_selector_find(&looser, screen);
    g_autofree char *what = found->len == 1 ? spoor_widget_describe(found->pdata[0]) : NULL;
    if (what != NULL)
        g_string_append_printf(out, "; there is %s%s", what, has_state ? ", in another state" : "");
    return g_string_free(out, FALSE);
}

bool spoor_aim_explain(const SpoorEvent *event, const SpoorScreen *screen, const char *place,
                       SpoorLocation location, GError **error)
{
    g_autofree char *selector = spoor_selector_format(&event->selector);
    if (screen->unreadable != NULL)
        return spoor_fail(error, SPOOR_ERROR_DIVERGED, "cannot look for %s: %s", selector,
                          screen->unreadable);
    if (location.how == SPOOR_LOCATED_CHANGED) {
        g_auto(SpoorSelector) nearest = spoor_selector_for(screen, location.unfit);
        g_autofree char *now = spoor_selector_format(&nearest);
        return spoor_fail(
            error, SPOOR_ERROR_DIVERGED,
            "in place of %s, %s has %s with the label \"%s\", which may be another row, amount or act. If "
            "it is right, record the step again",
            selector, place, now, spoor_widget_label(location.unfit));
    }
    if (location.how == SPOOR_LOCATED_COVERED) {
        const SpoorWidget *cover =
            spoor_widget_cover_at(screen, location.unfit, spoor_rect_centre(location.unfit->bounds));
        if (cover == NULL)
            return spoor_fail(error, SPOOR_ERROR_DIVERGED, "%s is on %s, but out of sight", selector, place);
        g_autofree char *what = spoor_widget_describe(cover);
        return spoor_fail(error, SPOOR_ERROR_DIVERGED,
                          "%s lies under %s. Close that first, or give the point: tap X Y", selector, what);
    }
    if (location.how == SPOOR_LOCATED_TIE)
        return spoor_fail(error, SPOOR_ERROR_DIVERGED,
                          "%d widgets on %s fit %s equally; add in=, near= or index=", location.candidates,
                          place, selector);
    if (location.widget != NULL) {
        g_autofree char *what =
            spoor_widget_describe(spoor_selector_anchor(&event->selector, location.widget));
        return spoor_fail(error, SPOOR_ERROR_DIVERGED, "%s shows %s, which matches %s", place, what,
                          selector);
    }
    g_autofree char *hint = near_miss(&event->selector, screen);
    return spoor_fail(error, SPOOR_ERROR_DIVERGED, "nothing on %s matches %s%s", place, selector, hint);
}

/* Where within a widget the finger went matters to a slider or a map, so a widget of the same size keeps it.
 */
static SpoorPoint touch_point(const SpoorEvent *event, const SpoorScreen *screen, const SpoorWidget *widget)
{
    if (event->spot.x > 0)
        return spoor_rect_spot(widget->bounds, event->spot);
    SpoorRect was = event->hints.widget.bounds, is = widget->bounds;
    SpoorPoint point = {event->hints.touch.x - was.left + is.left, event->hints.touch.y - was.top + is.top};
    bool same_size = was.right - was.left == is.right - is.left && was.bottom - was.top == is.bottom - is.top;
    if (event->hints.has_touch && same_size && spoor_widget_is_reached_at(screen, widget, point))
        return point;
    const SpoorWidget *anchor = spoor_selector_anchor(&event->selector, widget);
    if (!spoor_widget_touch_point(screen, anchor, &point) &&
        !spoor_widget_touch_point(screen, widget, &point))
        spoor_widget_clear_point(screen, widget, &point);
    return point;
}

/* Whether a drag from here moves the list. Android gives a whole gesture to what lies under its first touch.
 */
static bool can_start_drag(const SpoorScreen *screen, const SpoorWidget *list, SpoorPoint point,
                           bool sideways)
{
    if (spoor_widget_cover_at(screen, list, point) != NULL)
        return false;
    for (const SpoorWidget *inner = list + 1; inner < list->end; inner++) {
        bool drags_too =
            (inner->flags & SPOOR_WIDGET_SCROLLABLE) && spoor_widget_scrolls_sideways(inner) == sideways;
        bool is_slider = sideways && g_str_has_suffix(inner->class_name, "SeekBar");
        if ((drags_too || is_slider) && spoor_rect_contains(inner->bounds, point))
            return false;
    }
    return true;
}

/* Moves the drag aside, and then shortens it, until it starts on the list itself. */
static void start_on_list(const SpoorScreen *screen, const SpoorWidget *list, SpoorInput *input)
{
    static const int aside[] = {0, -15, 15, -30, 30, -38, 38}; /* in percent */
    SpoorRect area = spoor_widget_visible_bounds(screen, list);
    bool sideways = input->from.x != input->to.x;
    for (int sixths = 6; sixths >= 2; sixths--) {
        for (gsize i = 0; i < G_N_ELEMENTS(aside); i++) {
            SpoorPoint to = {input->to.x + !sideways * aside[i] * (area.right - area.left) / 100,
                             input->to.y + sideways * aside[i] * (area.bottom - area.top) / 100};
            SpoorPoint from = {to.x + (input->from.x - input->to.x) * sixths / 6,
                               to.y + (input->from.y - input->to.y) * sixths / 6};
            if (can_start_drag(screen, list, from, sideways)) {
                input->from = from;
                input->to = to;
                return;
            }
        }
    }
}

/* The finger keeps to the middle, clear of the system's edge gestures and the status bar. */
static SpoorInput scroll_input(const SpoorEvent *event, const SpoorScreen *screen, const SpoorWidget *widget)
{
    SpoorInput input = {
        .verb = SPOOR_VERB_SWIPE,
        .from = event->hints.touch,
        .to = event->hints.touch_end,
        .duration_ms = SCROLL_MS,
        .drags = true,
    };
    if (widget == NULL && event->hints.has_touch)
        return input;
    SpoorRect area = widget != NULL ? spoor_widget_visible_bounds(screen, widget)
                                    : (SpoorRect){.right = screen->width, .bottom = screen->height};
    const char *direction = spoor_event_argument(event, 0);
    int rightward = (strcmp(direction, "right") == 0) - (strcmp(direction, "left") == 0);
    int downward = (strcmp(direction, "down") == 0) - (strcmp(direction, "up") == 0);
    /* With no fling, a pager turns only past 60% of its width. */
    int dx = rightward * ((area.right - area.left) * 3 / 8);
    int dy = downward * ((area.bottom - area.top) * 3 / 10);
    SpoorPoint centre = spoor_rect_centre(area);
    input.from = (SpoorPoint){centre.x + dx, centre.y + dy};
    input.to = (SpoorPoint){centre.x - dx, centre.y - dy};
    if (widget != NULL)
        start_on_list(screen, widget, &input);
    return input;
}

static SpoorPoint point_at(const SpoorEvent *event, guint position)
{
    return (SpoorPoint){spoor_event_number(event, position, 0), spoor_event_number(event, position + 1, 0)};
}

SpoorInput spoor_aim_input(const SpoorEvent *event, const SpoorScreen *screen, const SpoorWidget *widget)
{
    if (event->verb == SPOOR_VERB_SCROLL)
        return scroll_input(event, screen, widget);
    if (event->verb == SPOOR_VERB_SWIPE)
        return (SpoorInput){
            .verb = SPOOR_VERB_SWIPE,
            .from = point_at(event, 0),
            .to = point_at(event, 2),
            .duration_ms = spoor_event_number(event, 4, SPOOR_SWIPE_MS),
        };
    if (spoor_verb_spec(event->verb)->motion == SPOOR_MOTION_KEY)
        return (SpoorInput){.verb = SPOOR_VERB_KEY, .key_code = spoor_event_key_code(event)};
    SpoorInput input = {.verb = event->verb, .from = event->hints.touch, .switches = event->switches};
    if (spoor_event_is_tap(event) && event->arguments->len > 0)
        input.from = point_at(event, 0);
    else if (spoor_event_presses_widget(event) && widget != NULL)
        input.from = touch_point(event, screen, widget);
    return input;
}
