#include "screen/field.h"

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

bool spoor_selector_names_password(const SpoorSelector *selector)
{
    const char *names[] = {selector->id, selector->text, selector->desc};
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++)
        if (names[i] != NULL && spoor_text_means(names[i], SPOOR_MEANING_PASSWORD))
            return true;
    return false;
}

bool spoor_field_is_secret(const SpoorWidget *field)
{
    return own_kinds(field) & SECRET_KINDS;
}
