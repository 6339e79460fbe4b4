/* What a text field takes. Pure. */
#pragma once

#include "screen/meaning.h"
#include "screen/selector.h"

/* One of the meanings up to SPOOR_MEANING_TEXT, judged by the field's hint, id, description, text and input
 * type, and at last by the label next to it. */
SpoorMeaning spoor_field_kind(const SpoorWidget *field);

/* Whether the widget is a password field: Android says so, or its name does, as it still will when "Show
 * password" is ticked. */
bool spoor_widget_is_password(const SpoorWidget *widget);

/* The same question where there is no screen, and only a selector names the field. */
bool spoor_selector_names_password(const SpoorSelector *selector);

/* Whether the field takes a password, a PIN or a one-time code, where wrong guesses can lock an account. */
bool spoor_field_is_secret(const SpoorWidget *field);
