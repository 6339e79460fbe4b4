/* The baseline: blind events in Monkey's mix. It looks at the screen only to keep off what is blocked. */
#include "explore/strategy.h"
#include "path/keys.h"

enum {
    MAX_DRAWS = 50,
    KEY_0 = 7,
    KEY_9 = 16,
    KEY_DPAD_UP = 19,
    KEY_DPAD_RIGHT = 22,
    KEY_DPAD_CENTER = 23,
    KEY_A = 29,
    KEY_PERIOD = 56,
    KEY_TAB = 61,
    KEY_SPACE = 62,
};

/* Clear of the status bar, the navigation bar and the edges where a swipe means BACK. */
static SpoorPoint random_point(GRand *random, const SpoorScreen *screen)
{
    return (SpoorPoint){(int)(screen->width * g_rand_double_range(random, 0.04, 0.96)),
                        (int)(screen->height * g_rand_double_range(random, 0.06, 0.92))};
}

static SpoorEvent *touch(const SpoorTurn *turn, SpoorVerb verb)
{
    SpoorPoint from = random_point(turn->random, turn->reading->screen);
    SpoorPoint to = random_point(turn->random, turn->reading->screen);
    return spoor_turn_avoids_point(turn, from) ? NULL : spoor_event_new_touch(verb, from, to);
}

static SpoorEvent *key(const SpoorReading *reading, int code)
{
    /* These press whatever has the focus, which need not be the widget that the last capture showed. */
    if (code == KEY_DPAD_CENTER || code == SPOOR_KEY_ENTER || code == KEY_SPACE)
        for (guint i = 0; i < reading->offers->len; i++)
            if (!reading->allowed[i])
                return NULL;
    g_autofree char *name = spoor_key_name(code);
    return spoor_event_new(SPOOR_VERB_KEY, name, NULL);
}

/* Monkey presses any key at all. These are the ones that change nothing outside the app. */
static int any_key(GRand *random)
{
    static const int others[] = {KEY_TAB, KEY_SPACE, SPOOR_KEY_ENTER};
    int digits = KEY_9 - KEY_0 + 1, letters = KEY_PERIOD - KEY_A + 1;
    int drawn = g_rand_int_range(random, 0, digits + letters + (int)G_N_ELEMENTS(others));
    if (drawn < digits + letters)
        return drawn < digits ? KEY_0 + drawn : KEY_A + drawn - digits;
    return others[drawn - digits - letters];
}

/* NULL if this draw cannot be used. */
static SpoorEvent *event_of_kind(const SpoorTurn *turn, int kind)
{
    GRand *random = turn->random;
    switch (kind) {
    case SPOOR_MONKEY_TOUCH:
        return touch(turn, SPOOR_VERB_TAP);
    case SPOOR_MONKEY_MOTION:
    case SPOOR_MONKEY_PINCHZOOM:
        return touch(turn, SPOOR_VERB_SWIPE);
    case SPOOR_MONKEY_TRACKBALL: /* which Android turns into these keys */
    case SPOOR_MONKEY_NAV:
        return key(turn->reading, g_rand_int_range(random, KEY_DPAD_UP, KEY_DPAD_RIGHT + 1));
    case SPOOR_MONKEY_MAJORNAV:
        return key(turn->reading, g_rand_boolean(random) ? SPOOR_KEY_MENU : KEY_DPAD_CENTER);
    case SPOOR_MONKEY_SYSKEYS:
        return spoor_event_new(g_rand_boolean(random) ? SPOOR_VERB_BACK : SPOOR_VERB_HOME, NULL);
    case SPOOR_MONKEY_APPSWITCH:
        return turn->recent->launches > 0 ? NULL : spoor_event_new(SPOOR_VERB_LAUNCH, "resume", NULL);
    case SPOOR_MONKEY_ROTATION:
        return turn->recent->cannot_rotate
                   ? NULL
                   : spoor_event_new(SPOOR_VERB_ROTATE, spoor_rotation_name(g_rand_int_range(random, 0, 4)),
                                     NULL);
    case SPOOR_MONKEY_ANYEVENT:
        return key(turn->reading, any_key(random));
    default:
        return NULL;
    }
}

static SpoorChoice *choose(G_GNUC_UNUSED void *state, const SpoorTurn *turn)
{
    double shares[SPOOR_MONKEY_COUNT];
    for (int kind = 0; kind < SPOOR_MONKEY_COUNT; kind++)
        shares[kind] = spoor_weights_monkey(turn->weights, kind);
    for (int draws = 0; draws < MAX_DRAWS; draws++) {
        int kind = spoor_draw_weighted(turn->random, shares, SPOOR_MONKEY_COUNT);
        SpoorEvent *event = event_of_kind(turn, kind);
        if (event != NULL)
            return spoor_choice_new(event, "random %s event", spoor_monkey_kind_name(kind));
    }
    return spoor_choice_new(spoor_event_new(SPOOR_VERB_BACK, NULL), "no event of the mix can be sent here");
}

const SpoorStrategyOps spoor_strategy_monkey = {.name = "monkey", .choose = choose};
