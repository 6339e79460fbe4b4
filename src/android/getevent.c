#include "android/getevent.h"

#include <math.h>
#include <string.h>

#include "base/text.h"

/* From Linux's input-event-codes.h, which the host need not have. */
enum {
    TYPE_SYNC = 0,
    TYPE_KEY = 1,
    TYPE_AXIS = 3,
    SYNC_REPORT = 0,
    SYNC_NEXT_FINGER = 2,
    BUTTON_TOUCH = 0x14a,
    AXIS_SLOT = 0x2f,
    AXIS_X = 0x35,
    AXIS_Y = 0x36,
    AXIS_TRACKING = 0x39,
};

enum {
    LONG_PRESS_MS = 500,
    MAX_STROKES = 10000,
};

/* How far a finger may drift in a tap, as a share of the display's shorter side. */
static const double slop = 0.025;

/* Linux's code, then Android's. */
static const int keys[][2] = {{158, 4}, {102, 3}, {172, 3}, {139, 82}, {580, 187}, {115, 24}, {114, 25}};

/* On the panel as it is built in, from 0 to 1. */
typedef struct {
    double x, y;
} Place;

typedef struct {
    Place from, to;
    double seconds;
    int key_code; /* 0 for a finger */
    gint64 ended_ms;
} Stroke;

/* A touch screen, of which only the first finger is followed. */
typedef struct {
    int minimum[2], maximum[2];
    bool slotted; /* it reports changes to numbered fingers, rather than all fingers in every report */
    Place at;
    int finger;
    bool touching, reported, down;
    Place from;
    double since;
} Panel;

struct SpoorGetevent {
    GHashTable *panels; /* by path */
    GArray *strokes;
    GRegex *event;
};

static void read_axis(Panel *panel, const char *line)
{
    const char *colon = strstr(line, ": value "), *minimum = strstr(line, ", min "),
               *maximum = strstr(line, ", max ");
    if (colon == NULL || minimum == NULL || maximum == NULL || colon - line < (gssize)strlen("0035  "))
        return;
    gint64 axis = g_ascii_strtoll(colon - strlen("0035  "), NULL, 16);
    panel->slotted |= axis == AXIS_SLOT;
    if (axis == AXIS_X || axis == AXIS_Y) {
        panel->minimum[axis - AXIS_X] = spoor_leading_number(minimum + strlen(", min "));
        panel->maximum[axis - AXIS_X] = spoor_leading_number(maximum + strlen(", max "));
    }
}

static gboolean lacks_axes(G_GNUC_UNUSED void *path, void *value, G_GNUC_UNUSED void *data)
{
    const Panel *panel = value;
    return panel->maximum[0] <= panel->minimum[0] || panel->maximum[1] <= panel->minimum[1];
}

SpoorGetevent *spoor_getevent_new(const char *inputs)
{
    g_autoptr(GHashTable) panels = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autofree char *copy = g_strdup(inputs);
    Panel *panel = NULL;
    char *cursor = copy;
    for (char *line = NULL; (line = spoor_text_next_line(&cursor)) != NULL;) {
        if (g_str_has_prefix(line, "add device ") && strchr(line, '/') != NULL) {
            panel = g_new0(Panel, 1);
            g_hash_table_replace(panels, g_strchomp(g_strdup(strchr(line, '/'))), panel);
        } else if (panel != NULL) {
            read_axis(panel, line);
        }
    }
    g_hash_table_foreach_remove(panels, lacks_axes, NULL);
    if (g_hash_table_size(panels) == 0)
        return NULL;
    SpoorGetevent *reader = g_new(SpoorGetevent, 1);
    *reader = (SpoorGetevent){
        .panels = g_steal_pointer(&panels),
        .strokes = g_array_new(false, false, sizeof(Stroke)),
        .event = g_regex_new(
            "^\\[ *([\\d.]+)\\] (\\S+): ([[:xdigit:]]{4}) ([[:xdigit:]]{4}) ([[:xdigit:]]{8})", 0, 0, NULL)};
    return reader;
}

static void add_stroke(SpoorGetevent *reader, Stroke stroke)
{
    if (reader->strokes->len < MAX_STROKES)
        g_array_append_val(reader->strokes, stroke);
}

static void move(Panel *panel, int code, gint32 value)
{
    if (code == AXIS_SLOT)
        panel->finger = value;
    if (panel->finger != 0)
        return;
    if (code == AXIS_TRACKING) {
        panel->touching = value >= 0;
    } else if (code == AXIS_X || code == AXIS_Y) {
        int axis = code - AXIS_X;
        double share = ((double)value - panel->minimum[axis]) /
                       ((double)panel->maximum[axis] - panel->minimum[axis] + 1);
        *(code == AXIS_X ? &panel->at.x : &panel->at.y) = CLAMP(share, 0, 1);
        panel->reported = true;
    }
}

static void finish_report(SpoorGetevent *reader, Panel *panel, double time, gint64 now_ms)
{
    if (!panel->slotted) {
        panel->touching = panel->reported;
        panel->finger = 0;
    }
    if (panel->touching && !panel->down) {
        panel->from = panel->at;
        panel->since = time;
    } else if (!panel->touching && panel->down) {
        add_stroke(reader, (Stroke){.from = panel->from,
                                    .to = panel->at,
                                    .seconds = time - panel->since,
                                    .ended_ms = now_ms});
    }
    panel->down = panel->touching;
    panel->reported = false;
}

void spoor_getevent_feed(SpoorGetevent *reader, const char *line, gint64 now_ms)
{
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(reader->event, line, 0, &match))
        return;
    g_auto(GStrv) parts = g_match_info_fetch_all(match);
    int type = (int)g_ascii_strtoll(parts[3], NULL, 16), code = (int)g_ascii_strtoll(parts[4], NULL, 16);
    gint32 value = (gint32)(guint32)g_ascii_strtoull(parts[5], NULL, 16);
    for (guint i = 0; type == TYPE_KEY && value == 0 && i < G_N_ELEMENTS(keys); i++) {
        if (keys[i][0] == code)
            add_stroke(reader, (Stroke){.key_code = keys[i][1], .ended_ms = now_ms});
    }
    Panel *panel = g_hash_table_lookup(reader->panels, parts[2]);
    if (panel == NULL)
        return;
    if (type == TYPE_AXIS)
        move(panel, code, value);
    else if (type == TYPE_KEY && code == BUTTON_TOUCH && value == 0)
        panel->touching = panel->reported = false;
    else if (type == TYPE_SYNC && code == SYNC_NEXT_FINGER)
        panel->finger++;
    else if (type == TYPE_SYNC && code == SYNC_REPORT)
        finish_report(reader, panel, g_ascii_strtod(parts[1], NULL), now_ms);
}

static SpoorPoint on_display(Place place, int width, int height, int rotation)
{
    Place turned[] = {place, {place.y, 1 - place.x}, {1 - place.x, 1 - place.y}, {1 - place.y, place.x}};
    Place share = turned[rotation & 3];
    return (SpoorPoint){MIN((int)(share.x * width), width - 1), MIN((int)(share.y * height), height - 1)};
}

GArray *spoor_getevent_take(SpoorGetevent *reader, int width, int height, int rotation)
{
    GArray *touches = g_array_new(false, false, sizeof(SpoorTouch));
    for (guint i = 0; i < reader->strokes->len; i++) {
        const Stroke *stroke = &g_array_index(reader->strokes, Stroke, i);
        SpoorTouch touch = {.verb = SPOOR_VERB_TAP,
                            .from = on_display(stroke->from, width, height, rotation),
                            .to = on_display(stroke->to, width, height, rotation),
                            .key_code = stroke->key_code,
                            .time_ms = stroke->ended_ms};
        if (stroke->key_code != 0)
            touch.verb = SPOOR_VERB_KEY;
        else if (hypot(touch.to.x - touch.from.x, touch.to.y - touch.from.y) > slop * MIN(width, height))
            touch.verb = SPOOR_VERB_SWIPE;
        else if (stroke->seconds * 1000 >= LONG_PRESS_MS)
            touch.verb = SPOOR_VERB_LONG_TAP;
        g_array_append_val(touches, touch);
    }
    g_array_set_size(reader->strokes, 0);
    return touches;
}

void spoor_getevent_free(SpoorGetevent *reader)
{
    g_hash_table_unref(reader->panels);
    g_array_unref(reader->strokes);
    g_regex_unref(reader->event);
    g_free(reader);
}
