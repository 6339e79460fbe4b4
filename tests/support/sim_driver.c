#include "tests/support/sim_driver.h"

#include "base/text.h"
#include "path/event_text.h"
#include "path/keys.h"
#include "path/words.h"
#include "screen/activity.h"
#include "screen/widget.h"
#include "tests/support/check.h"
#include "tests/support/screens.h"

static SpoorScreen *capture(SpoorDevice *device)
{
    g_autoptr(GError) error = NULL;
    SpoorScreen *screen = spoor_device_capture(device, NULL, &error);
    assert_no_error(error);
    return screen;
}

static void send(SpoorDevice *device, SpoorInput input)
{
    g_autoptr(GError) error = NULL;
    spoor_device_perform(device, &input, NULL, NULL, &error);
    assert_no_error(error);
}

SpoorDevice *test_sim_launch(const char *spec)
{
    g_autoptr(GError) error = NULL;
    SpoorDevice *device = spoor_sim_open(spec, &error);
    assert_no_error(error);
    send(device, (SpoorInput){.verb = SPOOR_VERB_LAUNCH});
    return device;
}

int test_sim_count(SpoorDevice *device, const char *selector)
{
    g_auto(SpoorSelector) parsed = {0};
    test_selector(&parsed, selector);
    g_autoptr(SpoorScreen) screen = capture(device);
    g_autoptr(GPtrArray) found = spoor_selector_find(&parsed, screen);
    return (int)found->len;
}

static SpoorPoint locate(SpoorDevice *device, const SpoorEvent *event)
{
    if (spoor_selector_is_empty(&event->selector))
        return (SpoorPoint){spoor_event_number(event, 0, 0), spoor_event_number(event, 1, 0)};
    g_autoptr(SpoorScreen) screen = capture(device);
    g_autoptr(GPtrArray) found = spoor_selector_find(&event->selector, screen);
    g_autofree char *line = spoor_event_format(event);
    if (found->len == 0)
        fail_msg("%s: no such widget on %s", line, screen->activity);
    SpoorPoint point = {0};
    spoor_widget_touch_point(screen, found->pdata[0], &point);
    return point;
}

static void expect_activity(SpoorDevice *device, const char *activity)
{
    g_autoptr(SpoorScreen) screen = capture(device);
    if (!spoor_activity_matches(activity, screen->activity))
        fail_msg("on %s, not %s", screen->activity, activity);
}

static void play(SpoorDevice *device, const SpoorEvent *event)
{
    const char *arguments[8] = {0};
    for (guint i = 0; i + 1 < G_N_ELEMENTS(arguments); i++)
        arguments[i] = spoor_event_argument(event, i);
    SpoorInput input = {.verb = event->verb, .arguments = arguments, .switches = event->switches};
    input.from = locate(device, event);
    switch (event->verb) {
    case SPOOR_VERB_EXPECT:
        if (arguments[0] != NULL)
            expect_activity(device, arguments[0]);
        return;
    case SPOOR_VERB_WAIT:
        assert_true(spoor_device_sleep(device, spoor_event_number(event, 0, 0), NULL, NULL));
        return;
    case SPOOR_VERB_LAUNCH:
        if (g_strcmp0(arguments[0], "fresh") == 0)
            assert_true(spoor_device_clear_data(device, NULL, NULL));
        if (arguments[0] == NULL)
            send(device, (SpoorInput){.verb = SPOOR_VERB_STOP});
        break;
    case SPOOR_VERB_TYPE:
        send(device, (SpoorInput){.verb = SPOOR_VERB_TAP, .from = input.from});
        break;
    case SPOOR_VERB_SCROLL:
        input.verb = SPOOR_VERB_SWIPE;
        input.to =
            (SpoorPoint){input.from.x, input.from.y + (g_strcmp0(arguments[0], "up") == 0 ? 700 : -700)};
        break;
    case SPOOR_VERB_BACK:
    case SPOOR_VERB_HOME:
    case SPOOR_VERB_KEY:
        input.verb = SPOOR_VERB_KEY;
        input.key_code =
            spoor_key_code(arguments[0] != NULL ? arguments[0] : spoor_verb_spec(event->verb)->name);
        break;
    default:
        break;
    }
    send(device, input);
}

void test_sim_play(SpoorDevice *device, const char *script)
{
    g_autofree char *text = g_strdup(script);
    char *cursor = text;
    for (char *line = spoor_text_next_line(&cursor); line != NULL; line = spoor_text_next_line(&cursor)) {
        g_autoptr(GError) error = NULL;
        g_autoptr(SpoorEvent) event = line[0] != '\0' ? spoor_event_parse(line, &error) : NULL;
        assert_no_error(error);
        if (event != NULL)
            play(device, event);
    }
}
