#include "screen/field.h"

#include <string.h>

#include "screen/widget.h"

#define FIELD_KINDS (SPOOR_MEANINGS(TEXT) - 1)
#define CODE_KINDS (SPOOR_MEANINGS(ONE_TIME_CODE) | SPOOR_MEANINGS(PIN))
#define SECRET_KINDS (CODE_KINDS | SPOOR_MEANINGS(PASSWORD))

/* Values of android.text.InputType: a class in the low four bits, and a variation above it. */
static const struct {
    guint64 mask, value;
    SpoorMeanings kinds;
} input_types[] = {
    {0xfff, 0x21, SPOOR_MEANINGS(EMAIL)}, {0xfff, 0xd1, SPOOR_MEANINGS(EMAIL)},
    {0xfff, 0x11, SPOOR_MEANINGS(URL)},   {0xfff, 0x12, SPOOR_MEANINGS(PIN)},
    {0xf, 0x2, SPOOR_MEANINGS(NUMBER)},   {0xf, 0x3, SPOOR_MEANINGS(PHONE)},
    {0xf, 0x4, SPOOR_MEANINGS(DATE)},
};

static SpoorMeanings kinds_by_input_type(const SpoorWidget *field)
{
    const char *attribute = spoor_widget_extra(field, "input-type");
    guint64 type = attribute != NULL ? g_ascii_strtoull(attribute, NULL, 10) : 0;
    for (gsize i = 0; i < G_N_ELEMENTS(input_types); i++)
        if ((type & input_types[i].mask) == input_types[i].value)
            return input_types[i].kinds;
    return 0;
}

/* The first name that says anything decides: an id may speak of the whole form, as password_login_user does.
 */
static SpoorMeanings kinds_by_name(const SpoorWidget *field)
{
    const char *names[] = {field->hint, spoor_widget_short_id(field), field->desc};
    SpoorMeanings kinds = 0;
    for (gsize i = 0; i < G_N_ELEMENTS(names) && kinds == 0; i++)
        kinds = spoor_text_meanings(names[i]) & FIELD_KINDS;
    return kinds;
}

static SpoorMeanings own_kinds(const SpoorWidget *field)
{
    SpoorMeanings kinds = kinds_by_name(field);
    if (kinds == 0) /* Before Android 8 a hint shows as the text. */
        kinds = spoor_text_meanings(spoor_widget_label(field)) & FIELD_KINDS;
    if (kinds == 0)
        kinds = kinds_by_input_type(field);
    if (field->flags & SPOOR_WIDGET_PASSWORD)
        kinds |= SPOOR_MEANINGS(PASSWORD);
    return kinds;
}

SpoorMeaning spoor_field_kind(const SpoorWidget *field)
{
    SpoorMeanings kinds = own_kinds(field);
    if (kinds == 0) /* A neighbour that speaks of a password is as likely to be "Forgot password?". */
        kinds = spoor_text_meanings(spoor_widget_neighbour_label(field)) & ~SECRET_KINDS;
    SpoorMeaning kind = 0;
    while (kind < SPOOR_MEANING_TEXT && !(kinds & SPOOR_MEANING_BIT(kind)))
        kind++;
    return kind;
}

bool spoor_widget_is_password(const SpoorWidget *widget)
{
    if (widget->flags & SPOOR_WIDGET_PASSWORD)
        return true;
    return spoor_widget_is_editable(widget) && (kinds_by_name(widget) & SPOOR_MEANINGS(PASSWORD));
}

static SpoorMeanings kinds_by_label(const char *label)
{
    SpoorMeanings meanings = label != NULL ? spoor_text_meanings(label) : 0;
    return meanings & SPOOR_MEANINGS(SIDE_LINK) ? 0 : meanings & FIELD_KINDS;
}

static SpoorMeanings kinds_by_selector(const SpoorSelector *selector)
{
    const char *names[] = {selector->id, selector->text, selector->desc};
    SpoorMeanings kinds = 0;
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++)
        kinds |= names[i] != NULL ? spoor_text_meanings(names[i]) & FIELD_KINDS : 0;
    return kinds != 0 ? kinds : kinds_by_label(selector->near);
}

SpoorMeaning spoor_field_secret_kind(const SpoorSelector *selector, const SpoorWidget *field)
{
    if (field != NULL && spoor_widget_is_password(field))
        return SPOOR_MEANING_PASSWORD;
    SpoorMeanings kinds =
        field != NULL ? kinds_by_name(field) | kinds_by_input_type(field) : kinds_by_selector(selector);
    if (field != NULL && !(kinds & ~(SPOOR_MEANINGS(NUMBER) | SPOOR_MEANINGS(CODE))))
        kinds = kinds_by_label(spoor_widget_neighbour_label(field));
    if (kinds & SPOOR_MEANINGS(ONE_TIME_CODE))
        return SPOOR_MEANING_ONE_TIME_CODE;
    if (kinds & SPOOR_MEANINGS(PASSWORD))
        return SPOOR_MEANING_PASSWORD;
    return kinds & SPOOR_MEANINGS(PIN) ? SPOOR_MEANING_PIN : SPOOR_MEANING_TEXT;
}

/* "Show password" takes Android's flag off a field, and changes nothing else about it. */
static bool was_password(const SpoorWidget *field, const SpoorScreen *previous)
{
    for (int i = 0; i < previous->count; i++) {
        const SpoorWidget *was = &previous->widgets[i];
        if ((was->flags & SPOOR_WIDGET_PASSWORD) &&
            memcmp(&was->bounds, &field->bounds, sizeof was->bounds) == 0 &&
            strcmp(was->id, field->id) == 0 && strcmp(was->hint, field->hint) == 0)
            return true;
    }
    return false;
}

SpoorScreen *spoor_screen_conceal(SpoorScreen *screen, const SpoorScreen *previous,
                                  const char *const *secrets)
{
    bool same_form = previous != NULL && previous->count == screen->count &&
                     strcmp(previous->activity, screen->activity) == 0;
    g_autofree bool *shown_passwords = g_new0(bool, screen->count);
    for (int i = 0; i < screen->count; i++) {
        const SpoorWidget *field = &screen->widgets[i];
        if ((field->flags & SPOOR_WIDGET_PASSWORD) || !spoor_widget_is_editable(field))
            continue;
        bool holds_text = *field->text != '\0' && strcmp(field->text, field->hint) != 0;
        shown_passwords[i] =
            (same_form && was_password(field, previous)) || (holds_text && spoor_widget_is_password(field));
    }
    return spoor_screen_redact(screen, secrets, shown_passwords);
}

bool spoor_field_is_secret(const SpoorWidget *field)
{
    return own_kinds(field) & SECRET_KINDS;
}

bool spoor_field_takes_message(const SpoorWidget *widget)
{
    return spoor_widget_is_editable(widget) &&
           (spoor_text_means(widget->hint, SPOOR_MEANING_MESSAGE) ||
            spoor_text_means(spoor_widget_short_id(widget), SPOOR_MEANING_MESSAGE));
}
