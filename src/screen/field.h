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

/* Which secret is typed there: SPOOR_MEANING_PASSWORD, _PIN or _ONE_TIME_CODE, or _TEXT for none. Where there
 * is no screen, `field` is NULL and the selector tells. */
SpoorMeaning spoor_field_secret_kind(const SpoorSelector *selector, const SpoorWidget *field);

/* spoor_screen_redact(), with the passwords that "Show password" has laid open found by their names or by the
 * `previous` (nullable) result. */
SpoorScreen *spoor_screen_conceal(SpoorScreen *screen, const SpoorScreen *previous,
                                  const char *const *secrets);

/* Whether the field takes a password, a PIN or a one-time code, where wrong guesses can lock an account. */
bool spoor_field_is_secret(const SpoorWidget *field);

/* Whether the widget is a field for a message or a comment. */
bool spoor_field_takes_message(const SpoorWidget *widget);
