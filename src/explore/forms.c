#include "explore/forms.h"

#include "explore/recognise.h"
#include "explore/values.h"
#include "screen/field.h"
#include "screen/widget.h"

enum {
    MAX_FORM_FIELDS = 12,
    MAX_FAILED_PASSWORDS = 2,
};

typedef struct {
    SpoorSelector selector;
    SpoorArgument value;
} Binding;

struct SpoorForms {
    const SpoorRecent *recent;
    GArray *bindings; /* of Binding */
};

static void binding_clear(void *data)
{
    Binding *binding = data;
    spoor_selector_clear(&binding->selector);
    g_free(binding->value.text);
}

SpoorForms *spoor_forms_new(const SpoorRecent *recent)
{
    SpoorForms *forms = g_new(SpoorForms, 1);
    *forms = (SpoorForms){.recent = recent, .bindings = g_array_new(FALSE, FALSE, sizeof(Binding))};
    g_array_set_clear_func(forms->bindings, binding_clear);
    return forms;
}

void spoor_forms_free(SpoorForms *forms)
{
    g_array_unref(forms->bindings);
    g_free(forms);
}

void spoor_forms_bind(SpoorForms *forms, const SpoorSelector *selector, const SpoorArgument *value)
{
    Binding binding = {.selector = spoor_selector_copy(selector),
                       .value = {.text = g_strdup(value->text), .reference = value->reference}};
    g_array_append_val(forms->bindings, binding);
}

static bool is_unticked_consent(const SpoorReading *reading, guint position)
{
    const SpoorWidget *widget = spoor_reading_widget(reading, position);
    return spoor_reading_offer(reading, position)->gesture == SPOOR_GESTURE_TAP &&
           (widget->flags & (SPOOR_WIDGET_CHECKABLE | SPOOR_WIDGET_CHECKED)) == SPOOR_WIDGET_CHECKABLE &&
           spoor_widget_means(widget, SPOOR_MEANING_CONSENT);
}

int spoor_forms_next_field(const SpoorForms *forms, const SpoorReading *reading)
{
    int fields = 0;
    for (guint i = 0; i < reading->offers->len && fields < MAX_FORM_FIELDS; i++) {
        if (!reading->allowed[i] || reading->actions[i]->bias == 0 ||
            (spoor_reading_offer(reading, i)->gesture != SPOOR_GESTURE_TYPE &&
             !is_unticked_consent(reading, i)))
            continue;
        if (reading->actions[i]->filled_in != forms->recent->form_generation)
            return (int)i;
        fields++;
    }
    return -1;
}

static const SpoorArgument *bound_value(const SpoorForms *forms, const SpoorScreen *screen,
                                        const SpoorWidget *field)
{
    for (guint i = forms->bindings->len; i-- > 0;) {
        const Binding *binding = &g_array_index(forms->bindings, Binding, i);
        g_autoptr(GPtrArray) found = spoor_selector_find(&binding->selector, screen);
        if (g_ptr_array_find(found, field, NULL))
            return &binding->value;
    }
    return NULL;
}

/* A real user name beside a guessed password would be a failed login on somebody's account. */
static bool would_guess_a_secret(const SpoorForms *forms, const SpoorScreen *screen)
{
    for (const SpoorWidget *widget = screen->widgets; widget < screen->widgets + screen->count; widget++)
        if (spoor_widget_is_editable(widget) && spoor_field_is_secret(widget) &&
            bound_value(forms, screen, widget) == NULL)
            return true;
    return false;
}

SpoorEvent *spoor_forms_type(const SpoorForms *forms, const SpoorReading *reading, guint position,
                             SpoorTyping typing, GRand *random)
{
    const SpoorWidget *field = spoor_reading_widget(reading, position);
    const SpoorAction *action = reading->actions[position];
    const SpoorArgument *bound = bound_value(forms, reading->screen, field);
    SpoorEvent *event = spoor_event_new(SPOOR_VERB_TYPE, NULL);
    bool vary = typing == SPOOR_TYPING_VARIED && action->tries > 0 && !spoor_field_is_secret(field);
    if (bound != NULL)
        spoor_event_add_argument(event, bound->text, bound->reference);
    else if (vary && g_rand_boolean(random))
        spoor_event_add_argument(event, spoor_value_awkward(random, forms->recent->ascii_only), false);
    else if (action->taught_text != NULL && !would_guess_a_secret(forms, reading->screen) &&
             (!forms->recent->ascii_only || g_str_is_ascii(action->taught_text)))
        spoor_event_add_argument(event, action->taught_text, false);
    else
        spoor_event_add_argument(event, spoor_value_fitting(field, vary ? g_rand_int(random) : 0), false);
    return event;
}

static bool has_filled_secret(const SpoorReading *reading)
{
    for (guint i = 0; i < reading->offers->len; i++)
        if (spoor_reading_offer(reading, i)->role == SPOOR_ROLE_FIELD && reading->actions[i] != NULL &&
            reading->actions[i]->filled_in > 0 && spoor_field_is_secret(spoor_reading_widget(reading, i)))
            return true;
    return false;
}

bool spoor_forms_learn(const SpoorForms *forms, const SpoorResult *result)
{
    const SpoorReading *before = result->before;
    const SpoorEvent *event = result->step->event;
    SpoorRole role = spoor_reading_offer(before, result->offer)->role;
    /* Typing that leaves a field empty may have been lost, so it gets up to three tries. */
    bool lost = role == SPOOR_ROLE_FIELD && event->hints.effect == SPOOR_EFFECT_NONE &&
                *spoor_reading_widget(before, result->offer)->text == '\0';
    if (!lost || result->action->tries % 3 == 0)
        result->action->filled_in = forms->recent->form_generation;
    if (role == SPOOR_ROLE_FIELD && !spoor_field_is_secret(spoor_reading_widget(before, result->offer)))
        spoor_action_keep_text(result->action, event);
    if (role != SPOOR_ROLE_SUBMIT || !has_filled_secret(before))
        return false;
    /* A secret that did not lead to another activity counts as a wrong one. */
    bool accepted = result->after != NULL && result->after->view->activity != before->view->activity;
    if (!accepted && event->hints.chooser == SPOOR_BY_EXPLORER)
        before->view->activity->failed_passwords++;
    return accepted;
}

bool spoor_forms_risk_lockout(const SpoorReading *reading, guint position)
{
    const SpoorOffer *offer = spoor_reading_offer(reading, position);
    if (reading->view->activity->failed_passwords < MAX_FAILED_PASSWORDS)
        return false;
    if (offer->role == SPOOR_ROLE_FIELD)
        return spoor_field_is_secret(spoor_reading_widget(reading, position));
    for (guint i = 0; i < reading->offers->len && offer->role == SPOOR_ROLE_SUBMIT; i++)
        if (spoor_reading_offer(reading, i)->role == SPOOR_ROLE_FIELD &&
            spoor_field_is_secret(spoor_reading_widget(reading, i)))
            return true;
    return false;
}
