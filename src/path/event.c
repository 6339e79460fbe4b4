#include "path/event.h"

#include "base/text.h"
#include "path/keys.h"
#include "path/words.h"
#include "screen/identity.h"

static const char *const chooser_names[] = {"tester", "explorer", "rule", "replay",
                                            "hand",   "import",   "agent"};

const char *spoor_chooser_name(SpoorChooser chooser)
{
    return chooser_names[chooser];
}

SpoorChooser spoor_chooser_parse(const char *name)
{
    int position = spoor_name_index(chooser_names, G_N_ELEMENTS(chooser_names), name);
    return position < 0 ? SPOOR_BY_TESTER : (SpoorChooser)position;
}

static void clear_argument(gpointer argument)
{
    g_free(((SpoorArgument *)argument)->text);
}

static GArray *new_arguments(void)
{
    GArray *arguments = g_array_new(FALSE, FALSE, sizeof(SpoorArgument));
    g_array_set_clear_func(arguments, clear_argument);
    return arguments;
}

SpoorEvent *spoor_event_new(SpoorVerb verb, ...)
{
    SpoorEvent *event = g_new0(SpoorEvent, 1);
    event->verb = verb;
    event->arguments = new_arguments();
    va_list texts;
    va_start(texts, verb);
    for (const char *text = NULL; (text = va_arg(texts, const char *)) != NULL;)
        spoor_event_add_argument(event, text, false);
    va_end(texts);
    return event;
}

SpoorEvent *spoor_event_new_touch(SpoorVerb verb, SpoorPoint from, SpoorPoint to)
{
    SpoorEvent *event = spoor_event_new(verb, NULL);
    const int coordinates[] = {from.x, from.y, to.x, to.y};
    for (int i = 0; i < (verb == SPOOR_VERB_SWIPE ? 4 : 2); i++) {
        g_autofree char *text = g_strdup_printf("%d", MAX(coordinates[i], 0));
        spoor_event_add_argument(event, text, false);
    }
    return event;
}

SpoorEvent *spoor_event_new_key(int code)
{
    if (code == SPOOR_KEY_BACK || code == SPOOR_KEY_HOME)
        return spoor_event_new(code == SPOOR_KEY_BACK ? SPOOR_VERB_BACK : SPOOR_VERB_HOME, NULL);
    g_autofree char *name = spoor_key_name(code);
    return spoor_event_new(SPOOR_VERB_KEY, name, NULL);
}

void spoor_event_add_argument(SpoorEvent *event, const char *text, bool reference)
{
    SpoorArgument argument = {.text = g_strdup(text), .reference = reference};
    g_array_append_val(event->arguments, argument);
}

const char *spoor_event_argument(const SpoorEvent *event, guint position)
{
    return position < event->arguments->len ? g_array_index(event->arguments, SpoorArgument, position).text
                                            : NULL;
}

int spoor_event_number(const SpoorEvent *event, guint position, int fallback)
{
    const char *text = spoor_event_argument(event, position);
    return text != NULL ? (int)g_ascii_strtoll(text, NULL, 10) : fallback;
}

bool spoor_event_is_tap(const SpoorEvent *event)
{
    return spoor_verb_spec(event->verb)->motion == SPOOR_MOTION_TAP;
}

bool spoor_event_presses_widget(const SpoorEvent *event)
{
    return spoor_event_is_tap(event) || spoor_verb_spec(event->verb)->motion == SPOOR_MOTION_TYPE;
}

bool spoor_event_touches_screen(const SpoorEvent *event)
{
    return spoor_event_presses_widget(event) || spoor_verb_spec(event->verb)->motion == SPOOR_MOTION_DRAG;
}

guint spoor_event_coordinates(const SpoorEvent *event)
{
    return spoor_event_is_tap(event) || event->verb == SPOOR_VERB_SWIPE ? MIN(event->arguments->len, 4) : 0;
}

int spoor_event_key_code(const SpoorEvent *event)
{
    const SpoorVerbSpec *spec = spoor_verb_spec(event->verb);
    if (spec->motion != SPOOR_MOTION_KEY)
        return -1;
    return spec->key_code != 0 ? spec->key_code : spoor_key_code(spoor_event_argument(event, 0));
}

SpoorGesture spoor_event_gesture(const SpoorEvent *event)
{
    switch (event->verb) {
    case SPOOR_VERB_TAP:
        return SPOOR_GESTURE_TAP;
    case SPOOR_VERB_LONG_TAP:
        return SPOOR_GESTURE_LONG_TAP;
    case SPOOR_VERB_TYPE:
        return SPOOR_GESTURE_TYPE;
    case SPOOR_VERB_SCROLL:
        return spoor_gesture_of_direction(spoor_event_argument(event, 0));
    default:
        return SPOOR_GESTURE_COUNT;
    }
}

bool spoor_event_is_repeatable(const SpoorEvent *event)
{
    int key = spoor_event_key_code(event);
    if (key == SPOOR_KEY_BACK || key == SPOOR_KEY_MENU)
        return true;
    return spoor_verb_spec(event->verb)->repeatable && !spoor_event_uses_secret(event) &&
           event->switches == 0;
}

const char *spoor_event_host_file(const SpoorEvent *event)
{
    bool reads = event->verb == SPOOR_VERB_FILE || (event->switches & SPOOR_SWITCH_IMAGE);
    return reads ? spoor_event_argument(event, 0) : NULL;
}

bool spoor_event_uses_secret(const SpoorEvent *event)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    spoor_event_list_secrets(event, names);
    return names->len > 0;
}

bool spoor_event_was_idle(const SpoorEvent *event)
{
    SpoorChooser chooser = event->hints.chooser;
    return event->hints.effect == SPOOR_EFFECT_NONE && !spoor_event_only_looks(event) &&
           (chooser == SPOOR_BY_EXPLORER || chooser == SPOOR_BY_REPLAY);
}

bool spoor_event_clears_data(const SpoorEvent *event)
{
    return event->verb == SPOOR_VERB_LAUNCH && g_strcmp0(spoor_event_argument(event, 0), "fresh") == 0;
}

bool spoor_event_restarts(const SpoorEvent *event)
{
    return event->verb == SPOOR_VERB_LAUNCH && g_strcmp0(spoor_event_argument(event, 0), "resume") != 0;
}

void spoor_event_aim(SpoorEvent *event, const SpoorScreen *screen, const SpoorWidget *widget)
{
    spoor_selector_clear(&event->selector);
    event->selector = spoor_selector_for(screen, widget);
    /* A label stands for its row, and it is the row that a replay will find. */
    g_autoptr(GPtrArray) found = spoor_selector_find(&event->selector, screen);
    spoor_fingerprint_clear(&event->hints.widget);
    event->hints.widget = spoor_fingerprint_of(found->len == 1 ? found->pdata[0] : widget);
    if (spoor_event_is_tap(event))
        g_array_set_size(event->arguments, 0);
}

void spoor_sighting_set(SpoorSighting *sighting, const SpoorScreen *screen)
{
    g_free(sighting->activity);
    *sighting = (SpoorSighting){0};
    if (screen != NULL)
        *sighting = (SpoorSighting){.activity = g_strdup(screen->activity),
                                    .digest = screen->digest,
                                    .shape = spoor_screen_shape(screen),
                                    .content = spoor_screen_content(screen)};
}

void spoor_hints_clear(SpoorHints *hints)
{
    spoor_fingerprint_clear(&hints->widget);
    g_free(hints->before.activity);
    g_free(hints->after.activity);
    g_free(hints->handlers);
    *hints = (SpoorHints){0};
}

bool spoor_event_counts(const SpoorEvent *event)
{
    return !spoor_verb_spec(event->verb)->uncounted;
}

SpoorEvent *spoor_event_copy(const SpoorEvent *event)
{
    SpoorEvent *copy = g_memdup2(event, sizeof *event);
    copy->selector = spoor_selector_copy(&event->selector);
    copy->arguments = new_arguments();
    for (guint i = 0; i < event->arguments->len; i++) {
        const SpoorArgument *argument = &g_array_index(event->arguments, SpoorArgument, i);
        spoor_event_add_argument(copy, argument->text, argument->reference);
    }
    copy->hints.widget = spoor_fingerprint_copy(&event->hints.widget);
    copy->hints.before.activity = g_strdup(event->hints.before.activity);
    copy->hints.after.activity = g_strdup(event->hints.after.activity);
    copy->hints.handlers = g_strdup(event->hints.handlers);
    copy->comment_above = g_strdup(event->comment_above);
    copy->comment_after = g_strdup(event->comment_after);
    return copy;
}

void spoor_event_free(SpoorEvent *event)
{
    if (event == NULL)
        return;
    spoor_selector_clear(&event->selector);
    g_array_unref(event->arguments);
    spoor_hints_clear(&event->hints);
    g_free(event->comment_above);
    g_free(event->comment_after);
    g_free(event);
}

static void list_names(const char *reference, GPtrArray *names)
{
    g_autoptr(GPtrArray) parts = spoor_reference_parts(reference);
    for (guint i = 0; i < parts->len; i++) {
        const SpoorWord *part = parts->pdata[i];
        if (part->reference && !spoor_texts_have(names, part->text))
            g_ptr_array_add(names, g_strdup(part->text));
    }
}

void spoor_event_list_names(const SpoorEvent *event, bool of_selector, GPtrArray *names)
{
    for (int part = 0; of_selector && part < SPOOR_PART_COUNT; part++)
        if (event->selector.references[part] != NULL)
            list_names(event->selector.references[part], names);
    for (guint i = 0; !of_selector && i < event->arguments->len; i++)
        if (g_array_index(event->arguments, SpoorArgument, i).reference)
            list_names(spoor_event_argument(event, i), names);
}

bool spoor_event_only_looks(const SpoorEvent *event)
{
    return spoor_verb_spec(event->verb)->only_looks;
}

void spoor_event_list_secrets(const SpoorEvent *event, GPtrArray *names)
{
    spoor_event_list_names(event, false, names);
    for (guint i = names->len; i-- > 0;)
        if (g_ascii_strcasecmp(names->pdata[i], SPOOR_UNIQUE) == 0)
            g_ptr_array_remove_index(names, i);
}
