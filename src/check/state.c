/* Typed text or a choice that is lost on rotation, or while the app is in the background. */
#include <string.h>

#include "check/inspection.h"
#include "screen/field.h"
#include "screen/forms.h"
#include "screen/widget.h"

static bool is_drop_down(const SpoorWidget *widget)
{
    return g_str_has_suffix(widget->class_name, "Spinner");
}

/* Apps clear a password on purpose, and a toggle button such as Play shows what is going on. */
static bool holds_value(const SpoorWidget *widget)
{
    if (spoor_widget_is_editable(widget))
        return !spoor_field_is_secret(widget);
    bool is_toggle =
        g_str_has_suffix(widget->class_name, "ToggleButton") || strstr(widget->class_name, "Image") != NULL;
    return is_drop_down(widget) || ((widget->flags & SPOOR_WIDGET_CHECKABLE) && !is_toggle);
}

static const char *value_of(const SpoorWidget *widget)
{
    if (spoor_widget_is_editable(widget))
        return strcmp(widget->text, widget->hint) != 0 ? widget->text : "";
    if (is_drop_down(widget))
        return spoor_widget_label(widget);
    return widget->flags & SPOOR_WIDGET_CHECKED ? "on" : "off";
}

/* What a tester would call it. It does not change with the value. */
static const char *name_of(const SpoorWidget *widget)
{
    const char *own =
        widget->flags & SPOOR_WIDGET_CHECKABLE && !g_str_has_suffix(widget->class_name, "Switch")
            ? spoor_widget_label(widget)
            : widget->hint;
    const SpoorWidget *row = spoor_widget_row(widget);
    if (*own == '\0' && row != NULL && spoor_widget_label(row) != spoor_widget_label(widget))
        return spoor_widget_label(row);
    if (*own == '\0')
        own = spoor_widget_stable_id(widget);
    return *own != '\0' ? own : spoor_widget_neighbour_label(widget);
}

/* The widgets that hold a value, by key. A key that two of them share leads to NULL. */
static GHashTable *holders_on(const SpoorScreen *screen)
{
    GHashTable *holders = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (const SpoorWidget *widget = screen->widgets; widget < screen->widgets + screen->count; widget++) {
        if (!holds_value(widget))
            continue;
        char *key = g_strjoin("\n", screen->activity, widget->class_name, spoor_widget_stable_id(widget),
                              name_of(widget), NULL);
        g_hash_table_insert(holders, key, g_hash_table_contains(holders, key) ? NULL : (void *)widget);
    }
    return holders;
}

static void note_entries(SpoorFormState *form, const SpoorStep *step)
{
    g_autoptr(GHashTable) before = holders_on(step->before);
    g_autoptr(GHashTable) after = g_hash_table_size(before) > 0 ? holders_on(step->after) : NULL;
    GHashTableIter holders;
    gpointer key = NULL, was = NULL;
    g_hash_table_iter_init(&holders, before);
    while (g_hash_table_iter_next(&holders, &key, &was)) {
        const SpoorWidget *is = was != NULL ? g_hash_table_lookup(after, key) : NULL;
        if (is == NULL || strcmp(value_of(was), value_of(is)) == 0)
            continue;
        /* A field that a button has emptied shows its hint, which is no entry. */
        if (spoor_widget_is_editable(is) && step->event->verb != SPOOR_VERB_TYPE)
            g_hash_table_remove(form->entered, key);
        else
            g_hash_table_add(form->entered, g_strdup(key));
    }
}

/* A widget that has gone may only be out of sight, unless the screen is as it was and does not scroll. */
static bool is_lost(const SpoorScreen *before, const SpoorWidget *was, const SpoorScreen *after,
                    const SpoorWidget *is)
{
    if (*value_of(was) == '\0')
        return false;
    if (is != NULL)
        return strcmp(value_of(was), value_of(is)) != 0;
    return spoor_widget_is_editable(was) && spoor_widget_scroller(was) == NULL &&
           before->rotation == after->rotation && spoor_screen_need(after) == NULL;
}

/* One finding for the screen, since the cause is one: it does not save its state. */
static bool add_loss(const SpoorInspection *inspection, const SpoorFormState *form, GPtrArray *findings)
{
    g_autoptr(GHashTable) before = holders_on(form->before);
    g_autoptr(GHashTable) after = holders_on(inspection->screen);
    const SpoorWidget *first = NULL, *lost = NULL, *left = NULL;
    GHashTableIter holders;
    gpointer key = NULL, value = NULL;
    g_hash_table_iter_init(&holders, before);
    while (g_hash_table_iter_next(&holders, &key, &value)) {
        const SpoorWidget *was = value, *is = g_hash_table_lookup(after, key);
        if (was == NULL || (is == NULL && g_hash_table_contains(after, key)))
            continue;
        first = first == NULL ? was : MIN(first, was);
        bool is_entry = is_drop_down(was) || g_hash_table_contains(form->entered, key);
        if (is_entry && (lost == NULL || was < lost) && is_lost(form->before, was, inspection->screen, is)) {
            lost = was;
            left = is;
        }
    }
    if (lost == NULL)
        return false;
    const char *when = form->was_left ? "in the background" : "on rotation";
    g_autofree char *cause = g_strjoin("\n", when, inspection->screen->activity, name_of(first), NULL);
    g_autofree char *name = spoor_check_quote(name_of(lost));
    g_autofree char *place = spoor_check_place(inspection->screen);
    spoor_check_add(inspection, findings, "state", cause, left, "the %s %s%s is lost %s",
                    spoor_widget_is_editable(lost) ? "text in" : "choice of", name, place, when);
    return true;
}

void spoor_check_state(const SpoorInspection *inspection, GPtrArray *findings)
{
    SpoorFormState *form = spoor_watch_form(inspection->watch);
    const SpoorStep *step = inspection->step;
    if (step == NULL || step->before == NULL)
        return;
    const SpoorEvent *event = step->event;
    bool began_in_app = strcmp(step->before->package, inspection->package) == 0;
    bool resumes = event->verb == SPOOR_VERB_LAUNCH && !spoor_event_restarts(event);
    bool disturbs = event->verb == SPOOR_VERB_ROTATE || event->verb == SPOOR_VERB_HOME;
    bool only_looks = event->verb == SPOOR_VERB_WAIT || spoor_event_only_looks(event);
    bool has_failed = findings->len > 0 && spoor_finding_is_crash(findings->pdata[0]);
    if (has_failed || !(resumes || disturbs || only_looks)) {
        g_clear_pointer(&form->before, spoor_screen_unref);
        if (spoor_event_restarts(event))
            g_hash_table_remove_all(form->entered);
        else if (inspection->screen != NULL && event->hints.effect == SPOOR_EFFECT_REFRESH)
            note_entries(form, step);
        return;
    }
    if (disturbs && began_in_app && form->before == NULL)
        form->before = spoor_screen_ref(step->before);
    if (disturbs)
        form->was_left = event->verb == SPOOR_VERB_HOME;
    bool is_back = form->before != NULL && inspection->screen != NULL &&
                   strcmp(form->before->activity, inspection->screen->activity) == 0;
    if (is_back && add_loss(inspection, form, findings))
        g_clear_pointer(&form->before, spoor_screen_unref);
}
