#include "screen/locate.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "screen/widget.h"

enum {
    ANCESTORS_KEPT = 3,
    LABEL_CHARACTERS_KEPT = 80,
};

/* A likeness is accepted only this far ahead of the next. Place alone is worth less, so it never breaks a
 * tie. */
#define CLEAR_MARGIN 1.0
#define PLACE_WEIGHT 0.8
#define SIMILAR_LABEL 0.8

static char *kept_text(const char *text)
{
    if (*text == '\0')
        return NULL;
    return spoor_text_start(text, LABEL_CHARACTERS_KEPT);
}

static char *ancestry_of(const SpoorWidget *widget)
{
    GString *out = g_string_new(NULL);
    const SpoorWidget *ancestor = widget->parent;
    for (int i = 0; i < ANCESTORS_KEPT && ancestor != NULL; i++, ancestor = ancestor->parent) {
        g_string_append(out, i > 0 ? "<" : "");
        g_string_append(out, *spoor_widget_stable_id(ancestor) != '\0' ? spoor_widget_short_id(ancestor)
                                                                       : spoor_widget_short_class(ancestor));
    }
    return g_string_free(out, out->len == 0);
}

SpoorFingerprint spoor_fingerprint_of(const SpoorWidget *widget)
{
    bool by_hint = spoor_widget_is_editable(widget) && *widget->hint != '\0';
    return (SpoorFingerprint){
        .class_name = g_strdup(spoor_widget_short_class(widget)),
        .id = kept_text(spoor_widget_stable_id(widget)),
        .label = kept_text(by_hint ? widget->hint : spoor_widget_label(widget)),
        .near = kept_text(spoor_widget_neighbour_label(widget)),
        .ancestry = ancestry_of(widget),
        .bounds = widget->bounds,
    };
}

SpoorFingerprint spoor_fingerprint_copy(const SpoorFingerprint *fingerprint)
{
    return (SpoorFingerprint){
        .class_name = g_strdup(fingerprint->class_name),
        .id = g_strdup(fingerprint->id),
        .label = g_strdup(fingerprint->label),
        .near = g_strdup(fingerprint->near),
        .ancestry = g_strdup(fingerprint->ancestry),
        .bounds = fingerprint->bounds,
    };
}

void spoor_fingerprint_clear(SpoorFingerprint *fingerprint)
{
    g_free(fingerprint->class_name);
    g_free(fingerprint->id);
    g_free(fingerprint->label);
    g_free(fingerprint->near);
    g_free(fingerprint->ancestry);
    *fingerprint = (SpoorFingerprint){0};
}

/* Lower-case letters only, with # for each number. */
static gunichar *letters_of(const char *text, glong *length)
{
    gunichar *characters = g_utf8_to_ucs4_fast(text, -1, NULL);
    *length = 0;
    for (const gunichar *at = characters; *at != 0 && *length < LABEL_CHARACTERS_KEPT; at++) {
        if (g_unichar_isalpha(*at))
            characters[(*length)++] = g_unichar_tolower(*at);
        else if (g_unichar_isdigit(*at) && (*length == 0 || characters[*length - 1] != '#'))
            characters[(*length)++] = '#';
    }
    return characters;
}

/* 1 for equal texts; otherwise up to 0.9, by the pairs of letters that they share. 0 if either is missing. */
static double text_likeness(const char *a, const char *b)
{
    if (a == NULL || b == NULL)
        return 0;
    if (strcmp(a, b) == 0)
        return 1;
    glong a_length = 0, b_length = 0;
    g_autofree gunichar *first = letters_of(a, &a_length);
    g_autofree gunichar *second = letters_of(b, &b_length);
    if (a_length > 0 && a_length == b_length && memcmp(first, second, (gsize)a_length * sizeof *first) == 0)
        return 0.9;
    bool used[LABEL_CHARACTERS_KEPT] = {false};
    int shared = 0;
    for (glong i = 0; i + 1 < a_length; i++) {
        for (glong j = 0; j + 1 < b_length; j++) {
            if (!used[j] && first[i] == second[j] && first[i + 1] == second[j + 1]) {
                used[j] = true;
                shared++;
                break;
            }
        }
    }
    return shared == 0 ? 0 : MIN(0.85, 2.0 * shared / (double)(a_length + b_length - 2));
}

static double place_likeness(SpoorRect a, SpoorRect b)
{
    int offset =
        abs(a.left - b.left) + abs(a.top - b.top) + abs(a.right - b.right) + abs(a.bottom - b.bottom);
    return exp(-offset / 400.0);
}

static bool same_text(const char *a, const char *b)
{
    return g_strcmp0(a, b) == 0;
}

static double score(const SpoorFingerprint *wanted, const SpoorFingerprint *seen)
{
    double id = text_likeness(wanted->id, seen->id), label = text_likeness(wanted->label, seen->label);
    bool both_unlabelled = wanted->label == NULL && seen->label == NULL;
    return 3 * id * id + 4 * label * label + (label == 1) + 2 * both_unlabelled +
           1.2 * text_likeness(wanted->near, seen->near) +
           1.2 * same_text(wanted->class_name, seen->class_name) +
           text_likeness(wanted->ancestry, seen->ancestry) +
           PLACE_WEIGHT * place_likeness(wanted->bounds, seen->bounds);
}

static bool has_unique_id(const SpoorScreen *screen, const SpoorWidget *widget)
{
    for (int i = 0; i < screen->count; i++)
        if (&screen->widgets[i] != widget && strcmp(screen->widgets[i].id, widget->id) == 0)
            return false;
    return true;
}

/* Whether something says that this is the same widget, and not merely the one that took its place: rows of a
 * menu share their id, class and ancestry, and the next one moves up when one is removed. */
static bool is_identified(const SpoorScreen *screen, const SpoorWidget *widget,
                          const SpoorFingerprint *wanted, const SpoorFingerprint *seen)
{
    bool same_class = same_text(wanted->class_name, seen->class_name);
    bool same_id = wanted->id != NULL && same_text(wanted->id, seen->id);
    double label = text_likeness(wanted->label, seen->label);
    if (label >= 0.9 || (label >= SIMILAR_LABEL && same_class))
        return true;
    if (same_id && has_unique_id(screen, widget) &&
        (wanted->label == NULL || spoor_widget_row(widget) == NULL))
        return true;
    /* What is left to try is for icons and fields, which have no label to go by. */
    bool has_label = wanted->label != NULL || seen->label != NULL;
    if (!same_class || (has_label && !spoor_widget_is_editable(widget)))
        return false;
    if (wanted->near != NULL && same_text(wanted->near, seen->near))
        return true;
    bool similar_id = wanted->id == NULL ? seen->id == NULL : text_likeness(wanted->id, seen->id) >= 0.5;
    return similar_id && same_text(wanted->ancestry, seen->ancestry) &&
           place_likeness(wanted->bounds, seen->bounds) > 0.7;
}

typedef struct {
    const SpoorWidget *widget;
    double best, runner_up;
    int count;
} Ranking;

static void rank(Ranking *ranking, const SpoorWidget *widget, double points)
{
    ranking->count++;
    ranking->runner_up = MAX(ranking->runner_up, MIN(points, ranking->best));
    if (points > ranking->best) {
        ranking->best = points;
        ranking->widget = widget;
    }
}

static SpoorLocation verdict(const Ranking *ranking)
{
    if (ranking->widget == NULL)
        return (SpoorLocation){SPOOR_LOCATED_NOTHING};
    if (ranking->best - ranking->runner_up < CLEAR_MARGIN)
        return (SpoorLocation){.how = SPOOR_LOCATED_TIE, .candidates = ranking->count};
    return (SpoorLocation){SPOOR_LOCATED_BY_LIKENESS, ranking->widget};
}

static SpoorLocation locate_by_likeness(const SpoorScreen *screen, const char *row,
                                        const SpoorFingerprint *wanted)
{
    Ranking ranking = {0};
    for (const SpoorWidget *widget = screen->widgets; widget < screen->widgets + screen->count; widget++) {
        bool plain = !spoor_widget_takes_touch(widget) && !(widget->flags & SPOOR_WIDGET_SCROLLABLE);
        bool lends_label =
            *spoor_widget_own_label(widget) == '\0' || spoor_widget_touch_owner(widget) != NULL;
        if (plain && lends_label && !same_text(wanted->id, spoor_widget_short_id(widget)))
            continue;
        g_auto(SpoorFingerprint) seen = spoor_fingerprint_of(widget);
        if (is_identified(screen, widget, wanted, &seen) &&
            (row == NULL || spoor_widget_is_in_row(widget, row)))
            rank(&ranking, widget, score(wanted, &seen));
    }
    return verdict(&ranking);
}

/* Among several matches, the recorded one is known by its label and its neighbour. `indexed` (nullable) is
 * the one in the recorded place. */
static SpoorLocation choose_among(const GPtrArray *matches, const SpoorWidget *indexed,
                                  const SpoorFingerprint *wanted)
{
    Ranking by_label = {0}, by_both = {0}, by_neighbour = {0};
    bool indexed_fits = false;
    for (guint i = 0; i < matches->len; i++) {
        const SpoorWidget *widget = matches->pdata[i];
        g_auto(SpoorFingerprint) seen = spoor_fingerprint_of(widget);
        double points = score(wanted, &seen);
        bool same_label = same_text(wanted->label, seen.label),
             same_near = same_text(wanted->near, seen.near);
        if (same_label)
            rank(&by_label, widget, points);
        if (same_label && same_near)
            rank(&by_both, widget, points);
        /* A field with no hint has its content for a label. */
        if (same_near && spoor_widget_is_editable(widget))
            rank(&by_neighbour, widget, points);
        indexed_fits |= widget == indexed && same_near && (same_label || spoor_widget_is_editable(widget));
    }
    const Ranking *fitting = by_both.count > 0 ? &by_both : &by_neighbour;
    if (fitting->count == 0 && wanted->label != NULL && (by_label.count == 1 || indexed == NULL))
        fitting = &by_label;
    if (fitting->count == 1 && fitting->widget == indexed)
        return (SpoorLocation){.how = SPOOR_LOCATED_EXACTLY, .widget = indexed};
    if (indexed_fits)
        return (SpoorLocation){
            .how = SPOOR_LOCATED_BY_PLACE, .widget = indexed, .candidates = fitting->count};
    return fitting == &by_label && by_label.count > 1
               ? (SpoorLocation){.how = SPOOR_LOCATED_TIE, .candidates = by_label.count}
               : verdict(fitting);
}

SpoorLocation spoor_locate(const SpoorScreen *screen, const SpoorSelector *selector,
                           const SpoorFingerprint *fingerprint)
{
    bool recorded =
        fingerprint != NULL && fingerprint->class_name != NULL && spoor_selector_is_plain(selector);
    g_autoptr(GPtrArray) found = spoor_selector_find(selector, screen);
    /* A title often repeats its button's words. */
    const SpoorWidget *sole =
        found->len == 1 ? found->pdata[0] : spoor_widgets_sole(found, spoor_widget_takes_touch);
    if (recorded && selector->has_index) {
        SpoorSelector equals = *selector;
        equals.has_index = false;
        g_autoptr(GPtrArray) all = spoor_selector_find(&equals, screen);
        if (all->len > 0)
            return choose_among(all, sole, fingerprint);
    }
    if (sole != NULL)
        return (SpoorLocation){SPOOR_LOCATED_EXACTLY, sole};
    if (found->len > 1)
        return recorded ? choose_among(found, NULL, fingerprint)
                        : (SpoorLocation){.how = SPOOR_LOCATED_TIE, .candidates = (int)found->len};
    return recorded ? locate_by_likeness(screen, selector->in, fingerprint)
                    : (SpoorLocation){SPOOR_LOCATED_NOTHING};
}
