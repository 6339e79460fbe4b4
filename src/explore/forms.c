#include "explore/forms.h"

#include <string.h>

#include "base/text.h"
#include "explore/values.h"
#include "screen/forms.h"
#include "screen/identity.h"
#include "screen/widget.h"

enum {
    MAX_FORM_FIELDS = 12,
    MAX_FAILED_PASSWORDS = 2,
    SHORTEST_COMPLAINT_BYTES = 12,
    MAX_CORRECTIONS = 3, /* of one field */
};

typedef struct {
    SpoorSelector selector;
    SpoorArgument value;
} Binding;

typedef struct {
    char *taught;    /* what a person typed here */
    char *complaint; /* the app's latest about it */
    int attempt;     /* at meeting that */
    int corrections;
    bool filled, sent;
    guint shown; /* a hash of its text once it was filled */
} Field;

struct SpoorForms {
    GArray *bindings;     /* of Binding */
    GHashTable *fields;   /* of Field, by action */
    GHashTable *failures; /* how many passwords have failed, by interned activity */
};

static void binding_clear(void *data)
{
    Binding *binding = data;
    spoor_selector_clear(&binding->selector);
    g_free(binding->value.text);
}

static void field_free(void *data)
{
    Field *field = data;
    g_free(field->taught);
    g_free(field->complaint);
    g_free(field);
}

SpoorForms *spoor_forms_new(void)
{
    SpoorForms *forms = g_new(SpoorForms, 1);
    *forms = (SpoorForms){.bindings = g_array_new(FALSE, FALSE, sizeof(Binding)),
                          .fields = g_hash_table_new_full(NULL, NULL, NULL, field_free),
                          .failures = g_hash_table_new(NULL, NULL)};
    g_array_set_clear_func(forms->bindings, binding_clear);
    return forms;
}

void spoor_forms_free(SpoorForms *forms)
{
    g_array_unref(forms->bindings);
    g_hash_table_unref(forms->fields);
    g_hash_table_unref(forms->failures);
    g_free(forms);
}

void spoor_forms_bind(SpoorForms *forms, const SpoorSelector *selector, const SpoorArgument *value)
{
    Binding binding = {.selector = spoor_selector_copy(selector),
                       .value = {.text = g_strdup(value->text), .reference = value->reference}};
    g_array_append_val(forms->bindings, binding);
}

static Field *field_of(const SpoorForms *forms, const SpoorAction *action)
{
    if (!g_hash_table_contains(forms->fields, action))
        g_hash_table_insert(forms->fields, (void *)action, g_new0(Field, 1));
    return g_hash_table_lookup(forms->fields, action);
}

void spoor_forms_keep_text(SpoorForms *forms, const SpoorAction *action, const SpoorEvent *event)
{
    const char *text = spoor_event_argument(event, 0);
    if (event->verb == SPOOR_VERB_TYPE && event->hints.chooser != SPOOR_BY_EXPLORER && text != NULL &&
        !spoor_event_uses_secret(event))
        spoor_text_set(&field_of(forms, action)->taught, text);
}

static bool is_field(const SpoorReading *reading, guint position)
{
    return spoor_reading_offer(reading, position)->role == SPOOR_ROLE_FIELD && reading->actions[position];
}

static bool is_unticked_consent(const SpoorReading *reading, guint position)
{
    const SpoorWidget *widget = spoor_reading_widget(reading, position);
    return spoor_reading_offer(reading, position)->role == SPOOR_ROLE_TOGGLE &&
           (widget->flags & (SPOOR_WIDGET_CHECKABLE | SPOOR_WIDGET_CHECKED)) == SPOOR_WIDGET_CHECKABLE &&
           (spoor_widget_means(widget, SPOOR_MEANING_CONSENT) ||
            spoor_text_means(spoor_widget_neighbour_label(widget), SPOOR_MEANING_CONSENT));
}

static bool needs_value(const Field *field, const SpoorWidget *widget, bool anew)
{
    if (field->filled && field->shown == g_str_hash(widget->text))
        return field->sent && (anew || *widget->text == '\0');
    /* It may have been filled when it seemed to be another field, or on another page. */
    g_autofree char *fitting = spoor_value_fitting(widget, NULL, 0);
    return field->complaint != NULL || anew || strcmp(widget->text, fitting) != 0;
}

int spoor_forms_next_field(const SpoorForms *forms, const SpoorReading *reading, const SpoorAction *submit,
                           bool anew)
{
    int fields = 0, last = -1;
    for (guint i = 0; i < reading->offers->len && fields < MAX_FORM_FIELDS; i++) {
        if (!reading->allowed[i] || reading->actions[i]->bias == 0 ||
            (!is_field(reading, i) && !is_unticked_consent(reading, i)))
            continue;
        if (needs_value(field_of(forms, reading->actions[i]), spoor_reading_widget(reading, i), anew))
            return (int)i;
        last = is_field(reading, i) ? (int)i : last;
        fields++;
    }
    return submit->event != NULL && spoor_screen_focused_field(reading->screen) == NULL ? last : -1;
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
    const SpoorWidget *widget = spoor_reading_widget(reading, position);
    const SpoorArgument *bound = bound_value(forms, reading->screen, widget);
    const Field *field = field_of(forms, reading->actions[position]);
    SpoorEvent *event = spoor_event_new(SPOOR_VERB_TYPE, NULL);
    bool vary = typing.varied && reading->actions[position]->tries > 0 && !spoor_field_is_secret(widget);
    g_autofree char *fitting =
        spoor_value_fitting(widget, field->complaint, vary ? g_rand_int(random) : (guint)field->attempt);
    if (bound != NULL)
        spoor_event_add_argument(event, bound->text, bound->reference);
    else if (vary && g_rand_boolean(random))
        spoor_event_add_argument(event, spoor_value_awkward(random, typing.ascii_only), false);
    else if (field->taught != NULL && !would_guess_a_secret(forms, reading->screen) &&
             (!typing.ascii_only || g_str_is_ascii(field->taught)))
        spoor_event_add_argument(event, field->taught, false);
    else
        spoor_event_add_argument(event, fitting, false);
    return event;
}

const char *spoor_forms_complaint(const SpoorForms *forms, const SpoorAction *action)
{
    const Field *field = field_of(forms, action);
    return field->filled ? NULL : field->complaint;
}

/* The position of the field that `message` names, or else of the last one before it, or else of the first. */
static int field_meant(const SpoorReading *reading, const SpoorWidget *message)
{
    g_autofree char *text = g_utf8_casefold(message->text, -1);
    int meant = -1;
    for (guint i = 0; i < reading->offers->len; i++) {
        if (!is_field(reading, i))
            continue;
        g_autofree char *name =
            g_strstrip(g_strdelimit(g_utf8_casefold(reading->actions[i]->label, -1), ":*", ' '));
        if (strlen(name) > 2 && strstr(text, name) != NULL)
            return (int)i;
        if (meant < 0 || spoor_reading_widget(reading, i)->bounds.top < message->bounds.bottom)
            meant = (int)i;
    }
    return meant;
}

/* Any other message may as well be news of success, or a heading. */
static bool is_clear_complaint(const SpoorWidget *message, const SpoorWidget *field)
{
    SpoorRect box = field->bounds;
    int gap = message->bounds.top - box.top;
    return message == field || (gap >= 0 && gap < 3 * (box.bottom - box.top)) ||
           strpbrk(message->text, "0123456789") != NULL;
}

static bool note_complaint(Field *field, const char *text, bool is_new, bool is_clear)
{
    bool is_same = g_strcmp0(field->complaint, text) == 0;
    if ((!is_new && !is_same) || !field->filled || field->corrections >= (is_clear ? MAX_CORRECTIONS : 1))
        return false;
    field->corrections++;
    field->attempt = is_same ? field->attempt + 1 : 0;
    field->filled = false;
    spoor_text_set(&field->complaint, text);
    return true;
}

/* A complaint is a field's error, or a plain text that the form's button has brought up on the form or in a
 * dialog, or that it has not made go. Returns whether a field is now to be corrected. */
static bool read_complaints(SpoorForms *forms, const SpoorResult *result)
{
    const SpoorReading *before = result->before, *after = result->after;
    const SpoorScreen *screen = after->screen;
    bool stayed = after->page == before->page, found = false;
    const SpoorReading *form = spoor_screen_form(screen).last_field != NULL ? after : before;
    bool is_dialog = spoor_screen_is_popup(screen) && after->page->activity == before->page->activity;
    if (!stayed && (form == after || !is_dialog))
        return false;
    g_autofree bool *is_new = spoor_screen_changes(screen, result->step->before);
    for (const SpoorWidget *widget = screen->widgets; widget < screen->widgets + screen->count; widget++) {
        const char *error = spoor_widget_extra(widget, "error");
        bool is_message = !spoor_widget_takes_touch(widget) && !spoor_widget_is_in_list(widget) &&
                          strlen(widget->text) >= SHORTEST_COMPLAINT_BYTES;
        int position = error != NULL || is_message ? field_meant(form, widget) : -1;
        if (position < 0 || spoor_field_is_secret(spoor_reading_widget(form, position)))
            continue;
        /* A field that the button has emptied was accepted. */
        Field *field = field_of(forms, form->actions[position]);
        if (field->shown == g_str_hash(spoor_reading_widget(form, position)->text))
            found |= note_complaint(field, error != NULL ? error : widget->text,
                                    error != NULL || is_new[widget - screen->widgets],
                                    form != after ||
                                        is_clear_complaint(widget, spoor_reading_widget(form, position)));
    }
    return found;
}

static bool has_secret(const SpoorReading *reading, int least_tries)
{
    for (guint i = 0; i < reading->offers->len; i++)
        if (is_field(reading, i) && reading->actions[i]->tries >= least_tries &&
            spoor_field_is_secret(spoor_reading_widget(reading, i)))
            return true;
    return false;
}

static int failed_passwords(const SpoorForms *forms, const SpoorReading *reading)
{
    return GPOINTER_TO_INT(g_hash_table_lookup(forms->failures, reading->page->activity));
}

static void learn_submit(SpoorForms *forms, const SpoorResult *result)
{
    const SpoorReading *before = result->before, *after = result->after;
    /* A button that stays on its page may need the fields after all: typing had only hidden it. */
    if (after != NULL && after->page == before->page)
        result->action->is_filtered = false;
    /* A secret that did not lead to another activity counts as a wrong one. */
    bool accepted = after != NULL && after->page->activity != before->page->activity;
    if (!accepted && has_secret(before, 1) && result->step->event->hints.chooser == SPOOR_BY_EXPLORER)
        g_hash_table_insert(forms->failures, (void *)before->page->activity,
                            GINT_TO_POINTER(failed_passwords(forms, before) + 1));
    if (after != NULL && !has_secret(before, 0) && read_complaints(forms, result)) {
        result->action->promise = 1;
        return;
    }
    for (guint i = 0; i < before->offers->len; i++)
        if (before->actions[i] != NULL && g_hash_table_contains(forms->fields, before->actions[i]))
            field_of(forms, before->actions[i])->sent = true;
}

void spoor_forms_learn(SpoorForms *forms, const SpoorResult *result)
{
    SpoorAction *action = result->action, *other = NULL;
    const SpoorEvent *event = result->step->event;
    if (spoor_action_submits(action))
        learn_submit(forms, result);
    if (result->offer < 0 || (action->role != SPOOR_ROLE_FIELD && action->role != SPOOR_ROLE_TOGGLE))
        return;
    const SpoorWidget *widget = spoor_reading_widget(result->before, result->offer);
    if (!spoor_field_is_secret(widget))
        spoor_forms_keep_text(forms, action, event);
    /* Typing that leaves a field empty may have been lost, so it gets up to three tries. */
    bool lost =
        action->role == SPOOR_ROLE_FIELD && event->hints.effect == SPOOR_EFFECT_NONE && *widget->text == '\0';
    /* The keyboard may have pushed the field out of sight. */
    const char *typed = spoor_event_argument(event, 0), *text = typed != NULL ? typed : widget->text;
    for (guint i = 0; result->after != NULL && i < result->after->offers->len; i++)
        if (result->after->actions[i] == action)
            text = spoor_reading_widget(result->after, i)->text;
    field_of(forms, action)->filled = !lost || action->tries % 3 == 0;
    field_of(forms, action)->sent = false;
    field_of(forms, action)->shown = g_str_hash(text);
    /* A form that has been begun is finished before it is left. */
    for (guint i = 0; action->role == SPOOR_ROLE_FIELD && (other = spoor_page_action(action->page, i)); i++)
        if (spoor_action_submits(other) && other->tries == 0 && action->tries == 1)
            other->promise = 1;
}

/* A name that the app has filled in is a real account's. */
static bool has_real_name(const SpoorReading *reading)
{
    const SpoorWidget *user = spoor_login_form_guess(reading->screen).user;
    for (guint i = 0; user != NULL && i < reading->offers->len; i++)
        if (is_field(reading, i) && spoor_reading_widget(reading, i) == user &&
            reading->actions[i]->tries == 0)
            return *user->text != '\0' && *user->hint != '\0' && strcmp(user->text, user->hint) != 0;
    return false;
}

bool spoor_forms_risk_lockout(const SpoorForms *forms, const SpoorReading *reading, const SpoorAction *action,
                              const SpoorWidget *widget)
{
    bool types_secret = action->role == SPOOR_ROLE_FIELD && spoor_field_is_secret(widget);
    if (types_secret && bound_value(forms, reading->screen, widget) == NULL && has_real_name(reading))
        return true;
    return failed_passwords(forms, reading) >= MAX_FAILED_PASSWORDS &&
           (types_secret || (spoor_action_submits(action) && has_secret(reading, 0)));
}
