/* What a screen says, and the buttons that could answer. Pure; results point into the screen. */
#pragma once

#include "screen/screen.h"

/* The topmost dialog, or else the whole page. */
typedef struct {
    const SpoorWidget *first, *end;
    bool is_dialog;
    GPtrArray *texts;   /* of the widgets whose labels belong to no button, and of consent boxes */
    GPtrArray *buttons; /* no rows, fields or switches */
} SpoorScope;

SpoorScope spoor_screen_scope(const SpoorScreen *screen);
void spoor_scope_clear(SpoorScope *scope);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SpoorScope, spoor_scope_clear)

/* Whether the widget is a dialog's answer. */
bool spoor_scope_is_answered_by(const SpoorScope *scope, const SpoorWidget *widget);

/* Such as "I agree to be charged $49", which tells what the form's button will do. */
bool spoor_widget_is_consent_box(const SpoorWidget *widget);
