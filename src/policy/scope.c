#include "policy/scope.h"

#include <string.h>

#include "screen/meaning.h"
#include "screen/widget.h"

enum {
    LONGEST_PLAIN_CHOICE = 24 /* bytes, as of a radio button that says Yes */
};

static bool is_system_bar(const SpoorWidget *widget)
{
    return strcmp(widget->package, "com.android.systemui") == 0;
}

/* The topmost dialog, or NULL. */
static const SpoorWidget *find_dialog(const SpoorScreen *screen)
{
    const SpoorWidget *dialog = NULL;
    for (const SpoorWidget *widget = screen->widgets; widget < screen->widgets + screen->count; widget++) {
        int height = widget->bounds.bottom - widget->bounds.top;
        bool is_small_window = widget->parent == NULL && 4 * height < 3 * screen->height;
        bool says_so = strstr(widget->class_name, "Dialog") != NULL ||
                       g_str_has_suffix(widget->id, ":id/parentPanel") ||
                       g_str_has_suffix(widget->id, ":id/design_bottom_sheet");
        if ((is_small_window || says_so) && widget->end > widget + 1 && !is_system_bar(widget))
            dialog = widget;
    }
    return dialog;
}

static bool is_in_list(const SpoorWidget *widget)
{
    while (widget != NULL && !(spoor_widget_is_list(widget) && strstr(widget->class_name, "Pager") == NULL))
        widget = widget->parent;
    return widget != NULL;
}

bool spoor_widget_is_consent_box(const SpoorWidget *widget)
{
    return (widget->flags & SPOOR_WIDGET_CHECKABLE) &&
           (spoor_text_meanings(spoor_widget_label(widget)) &
            (SPOOR_MEANINGS(CONSENT) | SPOOR_MEANINGS(YES))) &&
           strlen(spoor_widget_label(widget)) > LONGEST_PLAIN_CHOICE;
}

static void gather(SpoorScope *scope)
{
    for (const SpoorWidget *widget = scope->first; widget < scope->end; widget++) {
        if (is_system_bar(widget) || is_in_list(widget) || spoor_widget_is_editable(widget))
            continue;
        if (spoor_widget_is_consent_box(widget))
            g_ptr_array_add(scope->texts, (void *)widget);
        const SpoorWidget *owner = spoor_widget_touch_owner(widget);
        /* A dialog's own panel often takes touches, so that none falls through. */
        bool is_panel = owner != NULL && owner != widget && scope->is_dialog && owner <= scope->first;
        bool is_message = g_str_has_suffix(widget->id, ":id/message");
        if (owner == widget && widget != scope->first && !is_message &&
            !(widget->flags & SPOOR_WIDGET_CHECKABLE))
            g_ptr_array_add(scope->buttons, (void *)widget);
        else if ((owner == NULL || is_panel || is_message) && *spoor_widget_own_label(widget) != '\0')
            g_ptr_array_add(scope->texts, (void *)widget);
    }
}

SpoorScope spoor_screen_scope(const SpoorScreen *screen)
{
    const SpoorWidget *dialog = find_dialog(screen);
    SpoorScope scope = {
        .first = dialog != NULL ? dialog : screen->widgets,
        .end = dialog != NULL ? dialog->end : screen->widgets + screen->count,
        .is_dialog = dialog != NULL,
        .texts = g_ptr_array_new(),
        .buttons = g_ptr_array_new(),
    };
    gather(&scope);
    return scope;
}

void spoor_scope_clear(SpoorScope *scope)
{
    g_ptr_array_unref(scope->texts);
    g_ptr_array_unref(scope->buttons);
}

/* A menu asks nothing. */
bool spoor_scope_is_answered_by(const SpoorScope *scope, const SpoorWidget *widget)
{
    return scope->is_dialog && widget >= scope->first && widget < scope->end && !is_in_list(widget) &&
           (scope->texts->len > 0 || g_str_has_suffix(widget->class_name, "Button"));
}
