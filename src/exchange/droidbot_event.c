#include "exchange/droidbot_event.h"

#include <string.h>

#include "path/event_text.h"
#include "path/keys.h"
#include "screen/activity.h"
#include "screen/field.h"
#include "screen/widget.h"

/* A password that DroidBot typed is kept as a reference to this secret. */
#define PASSWORD "PASSWORD"

static SpoorEvent *convert_touch(const SpoorDroidbotEvent *recorded, const SpoorScreen *screen,
                                 const SpoorWidget **widget)
{
    if (!recorded->has_point)
        return NULL;
    SpoorVerb verb = recorded->kind == SPOOR_DROIDBOT_TOUCH ? SPOOR_VERB_TAP : SPOOR_VERB_LONG_TAP;
    if (*widget == NULL && screen != NULL)
        *widget = spoor_screen_receiver_at(screen, recorded->point);
    if (*widget != NULL && spoor_widget_touch_owner(*widget) != NULL)
        *widget = spoor_widget_touch_owner(*widget);
    return spoor_event_new_touch(verb, recorded->point, recorded->point);
}

static SpoorEvent *convert_text(const SpoorDroidbotEvent *recorded, const SpoorWidget *widget)
{
    bool secret = widget != NULL && spoor_widget_is_password(widget);
    SpoorEvent *event = spoor_event_new(SPOOR_VERB_TYPE, NULL);
    spoor_event_add_argument(event, secret ? PASSWORD : recorded->text, secret);
    return event;
}

static SpoorEvent *convert_key(const char *name)
{
    int code = spoor_key_code(name);
    return code >= 0 ? spoor_event_new_key(code) : NULL;
}

/* Reads the options of "am start" or "am broadcast" into an intent's arguments. The component may stand last,
 * without -n. */
static SpoorEvent *convert_am_options(char **words)
{
    static const char *const keys[][2] = {{"-d", "data"}, {"-t", "type"}, {"-n", "component"}};
    SpoorEvent *event = spoor_event_new(SPOOR_VERB_INTENT, "android.intent.action.MAIN", NULL);
    for (char **word = words; *word != NULL; word++) {
        g_autofree char *pair = NULL;
        if (**word != '-') {
            pair = g_strconcat(strstr(*word, "://") != NULL ? "data=" : "component=", *word, NULL);
        } else if (word[1] == NULL || strcmp(*word, "-W") == 0 || strcmp(*word, "-S") == 0) {
            continue;
        } else if (strcmp(*word, "-a") == 0) {
            SpoorArgument *action = &g_array_index(event->arguments, SpoorArgument, 0);
            g_free(action->text);
            action->text = g_strdup(*++word);
        } else if (g_str_has_prefix(*word, "--e") && word[2] != NULL) {
            pair = g_strconcat(word[1], "=", word[2], NULL);
            word += 2;
        } else {
            for (gsize i = 0; i < G_N_ELEMENTS(keys); i++)
                if (strcmp(*word, keys[i][0]) == 0)
                    pair = g_strconcat(keys[i][1], "=", word[1], NULL);
            word++;
        }
        if (pair != NULL)
            spoor_event_add_argument(event, pair, false);
    }
    return event;
}

static bool starts_app(const SpoorDroidbotRun *run, const char *component)
{
    g_autofree char *prefix = g_strconcat(run->package, "/", NULL);
    g_autofree char *activity = spoor_activity_expand(run->package, component);
    return strcmp(component, run->package) == 0 ||
           (g_str_has_prefix(component, prefix) &&
            (run->main_activity == NULL || strcmp(activity, run->main_activity) == 0));
}

/* The line is only ever split into words. */
static SpoorEvent *convert_intent(const SpoorDroidbotRun *run, const char *line)
{
    g_auto(GStrv) words = NULL;
    int count = 0;
    if (!g_shell_parse_argv(line, &count, &words, NULL) || count < 3 || strcmp(words[0], "am") != 0)
        return NULL;
    if (strcmp(words[1], "force-stop") == 0)
        return strcmp(words[2], run->package) == 0 ? spoor_event_new(SPOOR_VERB_STOP, NULL) : NULL;
    bool starts = strcmp(words[1], "start") == 0;
    if (starts && count == 3 && starts_app(run, words[2]))
        return spoor_event_new(SPOOR_VERB_LAUNCH, "resume", NULL);
    if (!starts && strcmp(words[1], "broadcast") != 0)
        return NULL;
    SpoorEvent *event = convert_am_options(words + 2);
    event->switches = starts ? 0 : SPOOR_SWITCH_BROADCAST;
    return event;
}

static SpoorEvent *convert(const SpoorDroidbotRun *run, const SpoorDroidbotEvent *recorded,
                           const SpoorScreen *screen, const SpoorWidget **widget)
{
    switch (recorded->kind) {
    case SPOOR_DROIDBOT_TOUCH:
    case SPOOR_DROIDBOT_LONG_TOUCH:
        return convert_touch(recorded, screen, widget);
    case SPOOR_DROIDBOT_SET_TEXT:
        return convert_text(recorded, *widget);
    case SPOOR_DROIDBOT_SCROLL:
        return spoor_event_new(SPOOR_VERB_SCROLL, recorded->text, NULL);
    case SPOOR_DROIDBOT_SWIPE:
        return recorded->has_point
                   ? spoor_event_new_touch(SPOOR_VERB_SWIPE, recorded->point, recorded->end_point)
                   : NULL;
    case SPOOR_DROIDBOT_KEY:
        return convert_key(recorded->text);
    case SPOOR_DROIDBOT_INTENT:
        return convert_intent(run, recorded->text);
    case SPOOR_DROIDBOT_STOP:
        return spoor_event_new(SPOOR_VERB_STOP, NULL);
    case SPOOR_DROIDBOT_RESTART:
        return spoor_event_new(SPOOR_VERB_LAUNCH, "fresh", NULL);
    default:
        return NULL;
    }
}

SpoorEvent *spoor_droidbot_convert(const SpoorDroidbotRun *run, const SpoorDroidbotEvent *recorded,
                                   const SpoorScreen *screen, const SpoorWidget **widget)
{
    bool has_view = screen != NULL && recorded->view >= 0 && recorded->view < screen->count;
    *widget = has_view ? &screen->widgets[recorded->view] : NULL;
    g_autoptr(SpoorEvent) event = convert(run, recorded, screen, widget);
    if (event == NULL)
        return NULL;
    if (spoor_verb_spec(event->verb)->target == SPOOR_TARGET_NONE)
        *widget = NULL;
    if (*widget != NULL)
        spoor_event_aim(event, screen, *widget);
    event->hints.has_touch = spoor_event_is_tap(event);
    event->hints.touch = event->hints.has_touch ? recorded->point : (SpoorPoint){0};

    /* The library keeps an event as its line, so one with odd arguments would not read back. */
    g_autofree char *line = spoor_event_format(event);
    g_autoptr(SpoorEvent) read_back = spoor_event_parse(line, NULL);
    return read_back != NULL ? g_steal_pointer(&event) : NULL;
}
