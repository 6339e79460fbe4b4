#include "sim/faults.h"

#include "base/error.h"

enum {
    SHORTEST_LOAD_MS = 200,
    LONGEST_LOAD_MS = 1500,
    SHORTEST_SLIDE_MS = 150,
    LONGEST_SLIDE_MS = 500,
    MAX_RECORDS = 1 << 16, /* nobody takes them in an ordinary run */
};

static const struct {
    const char *name;
    double usual_rate;
} kinds[SPOOR_FAULT_COUNT] = {
    [SPOOR_FAULT_DROP] = {"drop", 0.03},      [SPOOR_FAULT_AMBIGUOUS] = {"ambiguous", 0.03},
    [SPOOR_FAULT_LOAD] = {"load", 0.3},       [SPOOR_FAULT_ANIMATE] = {"animate", 0.3},
    [SPOOR_FAULT_SHUFFLE] = {"shuffle", 0.3},
};

static bool switch_on(SpoorSimFaults *faults, const char *list, GError **error)
{
    g_auto(GStrv) names = g_strsplit(list, "+", -1);
    for (char **name = names; *name != NULL; name++) {
        bool all = g_ascii_strcasecmp(g_strstrip(*name), "all") == 0;
        bool known = g_ascii_strcasecmp(*name, "none") == 0;
        for (int fault = 0; fault < SPOOR_FAULT_COUNT; fault++) {
            if (all || g_ascii_strcasecmp(*name, kinds[fault].name) == 0) {
                faults->rates[fault] = kinds[fault].usual_rate;
                known = true;
            }
        }
        if (!known)
            return spoor_fail(error, SPOOR_ERROR_INPUT,
                              "there is no fault \"%s\"; give all, none, or any of drop, ambiguous, load, "
                              "animate and shuffle, joined by +",
                              *name);
    }
    return true;
}

static bool set_rate(SpoorSimFaults *faults, SpoorFault fault, const char *text, GError **error)
{
    char *end = NULL;
    double rate = g_ascii_strtod(text, &end);
    if (end == text || *end != '\0' || !(rate >= 0 && rate <= 1))
        return spoor_fail(error, SPOOR_ERROR_INPUT, "%s=%s: a fault's rate is from 0 to 1, such as 0.05",
                          kinds[fault].name, text);
    faults->rates[fault] = rate;
    return true;
}

bool spoor_sim_faults_init(SpoorSimFaults *faults, GHashTable *options, GError **error)
{
    *faults = (SpoorSimFaults){
        .random = g_rand_new_with_seed(1),
        .records = g_array_new(FALSE, FALSE, sizeof(SpoorFaultRecord)),
    };
    const char *text = g_hash_table_lookup(options, "faults");
    if (text != NULL && !switch_on(faults, text, error))
        return false;
    g_hash_table_remove(options, "faults");

    for (int fault = 0; fault < SPOOR_FAULT_COUNT; fault++) {
        text = g_hash_table_lookup(options, kinds[fault].name);
        if (text != NULL && !set_rate(faults, fault, text, error))
            return false;
        g_hash_table_remove(options, kinds[fault].name);
    }

    guint64 seed = 1;
    text = g_hash_table_lookup(options, "seed");
    if (text != NULL && !g_ascii_string_to_unsigned(text, 10, 0, G_MAXUINT32, &seed, NULL))
        return spoor_fail(error, SPOOR_ERROR_INPUT, "seed=%s: a seed is a whole number, 0 or more", text);
    g_hash_table_remove(options, "seed");
    g_rand_set_seed(faults->random, (guint32)seed);
    return true;
}

void spoor_sim_faults_clear(SpoorSimFaults *faults)
{
    g_clear_pointer(&faults->random, g_rand_free);
    g_clear_pointer(&faults->records, g_array_unref);
}

bool spoor_sim_faults_strike(SpoorSimFaults *faults, SpoorFault fault)
{
    return faults->rates[fault] > 0 && g_rand_double(faults->random) < faults->rates[fault];
}

void spoor_sim_faults_record(SpoorSimFaults *faults, SpoorFault fault)
{
    SpoorFaultRecord record = {.fault = fault, .input = faults->inputs};
    if (faults->records->len < MAX_RECORDS)
        g_array_append_val(faults->records, record);
}

void spoor_sim_faults_on_start(SpoorSimFaults *faults)
{
    faults->activity = NULL;
    faults->row_order =
        spoor_sim_faults_strike(faults, SPOOR_FAULT_SHUFFLE) ? g_rand_int(faults->random) | 1 : 0;
}

void spoor_sim_faults_on_scene(SpoorSimFaults *faults, const SpoorSimScene *scene, gint64 now_ms)
{
    bool new_activity = g_strcmp0(scene->activity, faults->activity) != 0;
    if (!new_activity && scene->window == faults->window)
        return;
    faults->activity = scene->activity;
    faults->window = scene->window;
    faults->loaded_ms = faults->slide_start_ms = faults->slide_end_ms = now_ms;
    if (new_activity && spoor_sim_faults_strike(faults, SPOOR_FAULT_LOAD))
        faults->loaded_ms += g_rand_int_range(faults->random, SHORTEST_LOAD_MS, LONGEST_LOAD_MS);
    if (spoor_sim_faults_strike(faults, SPOOR_FAULT_ANIMATE))
        faults->slide_end_ms += g_rand_int_range(faults->random, SHORTEST_SLIDE_MS, LONGEST_SLIDE_MS);
}

bool spoor_sim_faults_in_motion(const SpoorSimFaults *faults, gint64 now_ms)
{
    return now_ms < faults->loaded_ms || now_ms < faults->slide_end_ms;
}

static void append_moved(GArray *out, const GArray *views, guint first, guint end, int dx, int dy)
{
    for (guint i = first; i < end; i++) {
        SpoorSimView view = g_array_index(views, SpoorSimView, i);
        view.bounds = (SpoorRect){view.bounds.left + dx, view.bounds.top + dy, view.bounds.right + dx,
                                  view.bounds.bottom + dy};
        g_array_append_val(out, view);
    }
}

static SpoorRect bounds_at(const GArray *views, guint position)
{
    return g_array_index(views, SpoorSimView, position).bounds;
}

static bool same_size(SpoorRect a, SpoorRect b)
{
    return a.right - a.left == b.right - b.left && a.bottom - a.top == b.bottom - b.top;
}

/* Appends the rows that lie from `first` to `end`, after rows of one size have traded places. */
static void append_shuffled(GArray *out, const GArray *views, guint first, guint end, guint32 order)
{
    g_autoptr(GArray) places = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint row = first; row < end; row = spoor_sim_views_end(views, row))
        g_array_append_val(places, row);
    g_autoptr(GArray) rows = g_array_copy(places);
    g_autoptr(GRand) random = g_rand_new_with_seed(order);
    for (guint i = 1; i < rows->len; i++) {
        guint *row = &g_array_index(rows, guint, i);
        guint *other = &g_array_index(rows, guint, g_rand_int_range(random, 0, (gint32)i + 1));
        if (same_size(bounds_at(views, *row), bounds_at(views, *other))) {
            guint held = *row;
            *row = *other;
            *other = held;
        }
    }
    for (guint i = 0; i < rows->len; i++) {
        guint row = g_array_index(rows, guint, i);
        SpoorRect from = bounds_at(views, row);
        SpoorRect to = bounds_at(views, g_array_index(places, guint, i));
        append_moved(out, views, row, spoor_sim_views_end(views, row), to.left - from.left,
                     to.top - from.top);
    }
}

static void append_progress_bar(GArray *out, const SpoorSimView *first_row)
{
    SpoorSimView bar = {
        .class_name = "android.widget.ProgressBar",
        .bounds = first_row->bounds,
        .flags = SPOOR_WIDGET_ENABLED,
        .depth = first_row->depth,
    };
    g_array_append_val(out, bar);
}

static void disturb_lists(GArray *out, const GArray *views, SpoorFault fault, guint32 order)
{
    for (guint i = 0; i < views->len;) {
        const SpoorSimView *view = &g_array_index(views, SpoorSimView, i);
        guint end = view->is_list ? spoor_sim_views_end(views, i) : i + 1;
        g_array_append_vals(out, view, 1);
        if (end > i + 1 && fault == SPOOR_FAULT_LOAD)
            append_progress_bar(out, view + 1);
        else if (end > i + 1)
            append_shuffled(out, views, i + 1, end, order);
        i = end;
    }
}

static bool is_active(const SpoorSimFaults *faults, SpoorFault fault, gint64 now_ms)
{
    if (fault == SPOOR_FAULT_SHUFFLE)
        return faults->row_order != 0;
    return now_ms < (fault == SPOOR_FAULT_LOAD ? faults->loaded_ms : faults->slide_end_ms);
}

/* The views under one more fault. */
static GArray *apply(const SpoorSimFaults *faults, SpoorFault fault, const GArray *views, int height,
                     gint64 now_ms)
{
    GArray *out = g_array_sized_new(FALSE, FALSE, sizeof(SpoorSimView), views->len);
    if (fault == SPOOR_FAULT_ANIMATE) {
        gint64 rest = (faults->slide_end_ms - now_ms) * (height / 3);
        append_moved(out, views, 0, views->len, 0,
                     (int)(rest / (faults->slide_end_ms - faults->slide_start_ms)));
    } else {
        disturb_lists(out, views, fault, faults->row_order);
    }
    return out;
}

static bool same_receiver(const GArray *before, const GArray *after, SpoorPoint touch)
{
    const SpoorSimView *a = spoor_sim_views_receiver(before, touch);
    const SpoorSimView *b = spoor_sim_views_receiver(after, touch);
    if (a == NULL || b == NULL)
        return a == b;
    return a->source == b->source && a->row == b->row;
}

GArray *spoor_sim_faults_disturb(SpoorSimFaults *faults, const SpoorSimScene *scene, gint64 now_ms,
                                 const SpoorPoint *touch)
{
    static const SpoorFault layers[] = {SPOOR_FAULT_SHUFFLE, SPOOR_FAULT_LOAD, SPOOR_FAULT_ANIMATE};
    GArray *views = g_array_ref(scene->views);
    for (gsize i = 0; i < G_N_ELEMENTS(layers); i++) {
        if (!is_active(faults, layers[i], now_ms))
            continue;
        GArray *disturbed = apply(faults, layers[i], views, scene->height, now_ms);
        if (touch != NULL && !same_receiver(views, disturbed, *touch))
            spoor_sim_faults_record(faults, layers[i]);
        g_array_unref(views);
        views = disturbed;
    }
    return views;
}
