#include "explore/weights.h"

#include <math.h>

#include "base/error.h"
#include "path/verb.h"
#include "screen/activity.h"
#include "screen/widget.h"

enum {
    EVENT_COUNT = SPOOR_GESTURE_SCROLL_DOWN + 1 /* all scrolls have one weight */
};

static const double UNSET = -1;
static const char EVENTS[] = "tap|long-tap|type|scroll";
static const double defaults[EVENT_COUNT] = {0.8, 0.2, 0.8, 0.4};

static const struct {
    const char *name;
    double percent;
} monkey_kinds[SPOOR_MONKEY_COUNT] = {
    {"touch", 15}, {"motion", 10},   {"pinchzoom", 2}, {"trackball", 15}, {"rotation", 0}, {"permission", 0},
    {"nav", 25},   {"majornav", 15}, {"syskeys", 2},   {"appswitch", 2},  {"flip", 1},     {"anyevent", 13},
};

struct SpoorWeights {
    GHashTable *by_type; /* a short class name in lower case, or "*", to double[EVENT_COUNT] */
    double monkey[SPOOR_MONKEY_COUNT];
};

SpoorWeights *spoor_weights_new(void)
{
    SpoorWeights *weights = g_new0(SpoorWeights, 1);
    weights->by_type = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    for (int i = 0; i < SPOOR_MONKEY_COUNT; i++)
        weights->monkey[i] = UNSET;
    return weights;
}

void spoor_weights_free(SpoorWeights *weights)
{
    g_hash_table_unref(weights->by_type);
    g_free(weights);
}

const char *spoor_monkey_kind_name(SpoorMonkeyKind kind)
{
    return monkey_kinds[kind].name;
}

static bool set_monkey(SpoorWeights *weights, const char *name, double percent, GError **error)
{
    g_autoptr(GString) names = g_string_new(NULL);
    double total = percent;
    int kind = -1;
    for (int i = 0; i < SPOOR_MONKEY_COUNT; i++) {
        g_string_append_printf(names, " %s", monkey_kinds[i].name);
        if (g_ascii_strcasecmp(name, monkey_kinds[i].name) == 0)
            kind = i;
        else
            total += MAX(weights->monkey[i], 0);
    }
    if (kind < 0)
        return spoor_fail(error, SPOOR_ERROR_INPUT, "Monkey has no '%s' events; use one of:%s", name,
                          names->str);
    if (total > 100.001)
        return spoor_fail(error, SPOOR_ERROR_INPUT, "Monkey's percentages add up to %g; keep them within 100",
                          total);
    weights->monkey[kind] = percent;
    return true;
}

bool spoor_weights_set(SpoorWeights *weights, const char *type, const char *event, double weight,
                       GError **error)
{
    if (!isfinite(weight) || weight < 0 || weight > 1e6)
        return spoor_fail(error, SPOOR_ERROR_INPUT, "a weight is a number from 0 to 1000000, not %g", weight);
    if (g_ascii_strcasecmp(type, "monkey") == 0)
        return set_monkey(weights, event, weight, error);
    int position = spoor_choice_index(EVENTS, event);
    if (position < 0)
        return spoor_fail(error, SPOOR_ERROR_INPUT, "'%s' has no weight; use one of %s", event, EVENTS);
    g_autofree char *name = g_ascii_strdown(spoor_activity_short(type), -1);
    double *row = g_hash_table_lookup(weights->by_type, name);
    if (row == NULL) {
        row = g_new(double, EVENT_COUNT);
        for (int i = 0; i < EVENT_COUNT; i++)
            row[i] = UNSET;
        g_hash_table_insert(weights->by_type, g_steal_pointer(&name), row);
    }
    row[position] = weight;
    return true;
}

double spoor_weights_default(SpoorGesture gesture)
{
    return defaults[MIN(gesture, SPOOR_GESTURE_SCROLL_DOWN)];
}

double spoor_weights_get(const SpoorWeights *weights, const SpoorWidget *widget, SpoorGesture gesture)
{
    if (g_hash_table_size(weights->by_type) == 0)
        return spoor_weights_default(gesture);
    g_autofree char *name = g_ascii_strdown(spoor_widget_short_class(widget), -1);
    const double *rows[] = {g_hash_table_lookup(weights->by_type, name),
                            g_hash_table_lookup(weights->by_type, "*")};
    for (gsize i = 0; i < G_N_ELEMENTS(rows); i++)
        if (rows[i] != NULL && rows[i][MIN(gesture, SPOOR_GESTURE_SCROLL_DOWN)] != UNSET)
            return rows[i][MIN(gesture, SPOOR_GESTURE_SCROLL_DOWN)];
    return spoor_weights_default(gesture);
}

double spoor_weights_monkey(const SpoorWeights *weights, SpoorMonkeyKind kind)
{
    if (weights->monkey[kind] != UNSET)
        return weights->monkey[kind];
    double left = 100, shares = 0;
    for (int i = 0; i < SPOOR_MONKEY_COUNT; i++) {
        if (weights->monkey[i] != UNSET)
            left -= weights->monkey[i];
        else
            shares += monkey_kinds[i].percent;
    }
    return shares > 0 ? MAX(left, 0) * monkey_kinds[kind].percent / shares : 0;
}

int spoor_draw_weighted(GRand *random, const double *weights, int count)
{
    int drawn = -1;
    double total = 0;
    for (int i = 0; i < count; i++) {
        total += weights[i];
        if (weights[i] > 0 && g_rand_double(random) * total < weights[i])
            drawn = i;
    }
    return drawn;
}
