/* Plays a DroidBot recording as an app. An action has the outcome that it next had in the recording, so the
 * app seems to have state, and the same inputs from cleared data always give the same screens. */
#include "base/error.h"
#include "base/hash.h"
#include "path/keys.h"
#include "screen/widget.h"
#include "sim/app.h"
#include "sim/droidbot.h"

/* How far ahead to look for an event's result when the state right after it was not saved. */
enum {
    LOOKAHEAD_EVENTS = 3
};

typedef struct {
    int moment; /* the event's position in the recording */
    const SpoorDroidbotState *state;
} Outcome;

typedef struct {
    SpoorSimApp app;
    SpoorDroidbotRun *run;
    GHashTable *outcomes; /* from an action's key to a GArray of Outcome, in order */
    GHashTable *layouts;  /* those reached */
    GHashTable *typed;    /* from a field's key to its text */
    GPtrArray *stack;     /* the last state of each open activity, the front one last */
    int moment;
    guint64 focus; /* a field's key, or 0 */
    guint64 windows_opened;
} Player;

#define LAUNCH_KEY G_GUINT64_CONSTANT(1)

static const SpoorSimView *view_at(const SpoorDroidbotState *state, int position)
{
    return &g_array_index(state->scene->views, SpoorSimView, position);
}

/* `number` is a view's position or a key code, and `direction` is for scrolls. */
static guint64 action_key(const SpoorDroidbotState *state, SpoorDroidbotKind kind, int number,
                          const char *direction)
{
    guint64 key = spoor_hash_text(spoor_hash_text(SPOOR_HASH_SEED, state->id), direction);
    return spoor_hash_number(spoor_hash_number(key, kind), number);
}

static guint64 hash_view(const SpoorDroidbotState *state, const SpoorSimView *view, const char *label)
{
    guint64 key = spoor_hash_text(SPOOR_HASH_SEED, state->scene->activity);
    key = spoor_hash_text(spoor_hash_text(spoor_hash_text(key, view->class_name), view->id), label);
    if (label[0] == '\0' && view->id == NULL)
        key = spoor_hash_number(spoor_hash_number(key, view->bounds.left), view->bounds.top);
    return key;
}

/* The same for the same widget in every state of an activity, so that a state can borrow from its siblings.
 */
static guint64 widget_key(const SpoorDroidbotState *state, SpoorDroidbotKind kind, int position)
{
    const SpoorSimView *view = view_at(state, position);
    return spoor_hash_number(hash_view(state, view, spoor_sim_views_label(state->scene->views, view)), kind);
}

static guint64 field_key(const SpoorDroidbotState *state, int position)
{
    return hash_view(state, view_at(state, position), "");
}

static bool is_own(const Player *player, const SpoorDroidbotState *state)
{
    return g_str_equal(state->scene->package, player->run->package);
}

static bool is_home(const Player *player, const SpoorDroidbotState *state)
{
    g_autofree char *activity = g_ascii_strdown(state->scene->activity, -1);
    return !is_own(player, state) && strstr(activity, "launcher") != NULL;
}

static void remember(Player *player, guint64 key, Outcome outcome)
{
    GArray *known = g_hash_table_lookup(player->outcomes, &key);
    if (known == NULL) {
        known = g_array_new(FALSE, FALSE, sizeof(Outcome));
        g_hash_table_insert(player->outcomes, g_memdup2(&key, sizeof key), known);
    }
    g_array_append_val(known, outcome);
}

/* The state before the next event has had longer to settle than the one saved right after this one. */
static const SpoorDroidbotState *result_of(const GPtrArray *events, guint moment)
{
    for (guint i = moment; i < events->len && i <= moment + LOOKAHEAD_EVENTS; i++) {
        const SpoorDroidbotEvent *event = events->pdata[i];
        const SpoorDroidbotEvent *next = events->pdata[MIN(i + 1, events->len - 1)];
        if (next != event && next->from != NULL)
            return next->from;
        if (event->to != NULL)
            return event->to;
    }
    return NULL;
}

static const char *direction_of(int dx, int dy)
{
    if (ABS(dx) > ABS(dy))
        return dx < 0 ? "right" : "left";
    return dy < 0 ? "down" : "up";
}

static void learn_touch(Player *player, const SpoorDroidbotEvent *event, Outcome outcome)
{
    GArray *views = event->from->scene->views;
    SpoorPoint point =
        event->view >= 0 ? spoor_rect_centre(view_at(event->from, event->view)->bounds) : event->point;
    const SpoorSimView *receiver = spoor_sim_views_receiver(views, point);
    if (receiver == NULL && event->view < 0)
        return;
    int position = receiver != NULL ? receiver->row : event->view;
    g_array_index(views, SpoorSimView, position).flags |= SPOOR_SIM_TAKES_TOUCH;
    remember(player, action_key(event->from, event->kind, position, NULL), outcome);
    remember(player, widget_key(event->from, event->kind, position), outcome);
}

static void learn(Player *player, const SpoorDroidbotEvent *event, Outcome outcome)
{
    const SpoorDroidbotState *from = event->from;
    bool starts = event->kind == SPOOR_DROIDBOT_INTENT && strstr(event->text, "am start") != NULL;
    if (starts && is_own(player, outcome.state))
        remember(player, LAUNCH_KEY, outcome);
    if (from == NULL || from == outcome.state)
        return;
    if (event->kind == SPOOR_DROIDBOT_KEY) {
        remember(player, action_key(from, event->kind, spoor_key_code(event->text), NULL), outcome);
    } else if (event->kind == SPOOR_DROIDBOT_SCROLL) {
        remember(player, action_key(from, event->kind, 0, event->text), outcome);
    } else if (event->kind == SPOOR_DROIDBOT_SWIPE) {
        const char *direction =
            direction_of(event->end_point.x - event->point.x, event->end_point.y - event->point.y);
        remember(player, action_key(from, SPOOR_DROIDBOT_SCROLL, 0, direction), outcome);
    } else if (event->has_point && event->kind <= SPOOR_DROIDBOT_SET_TEXT) {
        learn_touch(player, event, outcome);
    }
}

/* The rows of a ListView or GridView take touches through their parent, and fields do so without saying it.
 */
static void mark_touchable(GArray *views)
{
    for (guint i = 0; i < views->len; i++) {
        SpoorSimView *view = &g_array_index(views, SpoorSimView, i);
        view->flags |= view->input_type != 0 ? SPOOR_SIM_TAKES_TOUCH : 0;
        if (!view->is_list || g_str_has_suffix(view->class_name, "RecyclerView"))
            continue;
        guint end = spoor_sim_views_end(views, i);
        for (guint row = i + 1; row < end; row = spoor_sim_views_end(views, row))
            g_array_index(views, SpoorSimView, row).flags |= SPOOR_SIM_TAKES_TOUCH;
    }
}

static const SpoorDroidbotState *front(const Player *player)
{
    return player->stack->len > 0 ? player->stack->pdata[player->stack->len - 1] : NULL;
}

static void stop(SpoorSimApp *app, bool wipe)
{
    Player *player = (Player *)app;
    g_ptr_array_set_size(player->stack, 0);
    g_hash_table_remove_all(player->typed);
    player->focus = 0;
    if (wipe)
        player->moment = -1;
}

static void show(Player *player, const SpoorDroidbotState *state)
{
    if (is_home(player, state)) {
        stop(&player->app, false);
        return;
    }
    for (guint i = 0; i < player->stack->len; i++) {
        const SpoorDroidbotState *below = player->stack->pdata[i];
        if (g_str_equal(below->scene->activity, state->scene->activity))
            g_ptr_array_set_size(player->stack, (int)i);
    }
    g_ptr_array_add(player->stack, (void *)state);
    player->windows_opened++;
    if (is_own(player, state) && g_hash_table_add(player->layouts, state->layout))
        player->app.layouts_reached++;
}

static bool follow(Player *player, guint64 key)
{
    const GArray *known = g_hash_table_lookup(player->outcomes, &key);
    if (known == NULL)
        return false;
    guint next = 0;
    while (next < known->len && g_array_index(known, Outcome, next).moment <= player->moment)
        next++;
    Outcome outcome = g_array_index(known, Outcome, next < known->len ? next : 0);
    player->moment = outcome.moment;
    show(player, outcome.state);
    return true;
}

static void start(SpoorSimApp *app)
{
    if (front((Player *)app) == NULL)
        follow((Player *)app, LAUNCH_KEY);
}

static SpoorSimScene *draw(SpoorSimApp *app)
{
    const Player *player = (Player *)app;
    const SpoorDroidbotState *state = front(player);
    if (state == NULL)
        return NULL;
    SpoorSimScene *scene =
        spoor_sim_scene_new(state->scene->package, state->scene->activity, app->width, app->height);
    scene->window = player->windows_opened;
    g_array_append_vals(scene->views, state->scene->views->data, state->scene->views->len);
    for (guint i = 0; i < scene->views->len; i++) {
        SpoorSimView *view = &g_array_index(scene->views, SpoorSimView, i);
        if (view->input_type == 0)
            continue;
        guint64 key = field_key(state, (int)i);
        const char *typed = g_hash_table_lookup(player->typed, &key);
        if (typed != NULL)
            spoor_sim_scene_fill_field(scene, view, typed);
        view->flags =
            (view->flags & ~SPOOR_WIDGET_FOCUSED) | (key == player->focus ? SPOOR_WIDGET_FOCUSED : 0);
    }
    return scene;
}

static void touch(SpoorSimApp *app, const SpoorSimView *view, bool held)
{
    Player *player = (Player *)app;
    const SpoorDroidbotState *state = front(player);
    if (view == NULL)
        return;
    if (view->input_type != 0)
        player->focus = field_key(state, view->row);
    SpoorDroidbotKind kind = held ? SPOOR_DROIDBOT_LONG_TOUCH : SPOOR_DROIDBOT_TOUCH;
    if (!follow(player, action_key(state, kind, view->row, NULL)))
        follow(player, widget_key(state, kind, view->row));
}

static void swipe(SpoorSimApp *app, G_GNUC_UNUSED const SpoorSimView *view, int dx, int dy)
{
    Player *player = (Player *)app;
    follow(player, action_key(front(player), SPOOR_DROIDBOT_SCROLL, 0, direction_of(dx, dy)));
}

static void key(SpoorSimApp *app, int code)
{
    Player *player = (Player *)app;
    if (follow(player, action_key(front(player), SPOOR_DROIDBOT_KEY, code, NULL)) || code != SPOOR_KEY_BACK)
        return;
    g_ptr_array_set_size(player->stack, (int)player->stack->len - 1);
    if (front(player) == NULL)
        stop(app, false);
}

static void type(SpoorSimApp *app, const char *text)
{
    Player *player = (Player *)app;
    const SpoorDroidbotState *state = front(player);
    for (int i = 0; i < (int)state->scene->views->len; i++) {
        if (view_at(state, i)->input_type == 0 || field_key(state, i) != player->focus)
            continue;
        g_hash_table_insert(player->typed, g_memdup2(&player->focus, sizeof player->focus), g_strdup(text));
        if (text[0] != '\0')
            follow(player, action_key(state, SPOOR_DROIDBOT_SET_TEXT, i, NULL));
        return;
    }
}

static void release(SpoorSimApp *app)
{
    Player *player = (Player *)app;
    g_hash_table_unref(player->outcomes);
    g_hash_table_unref(player->layouts);
    g_hash_table_unref(player->typed);
    g_ptr_array_unref(player->stack);
    spoor_droidbot_run_free(player->run);
}

static const SpoorSimAppOps player_ops = {
    .start = start,
    .stop = stop,
    .draw = draw,
    .touch = touch,
    .swipe = swipe,
    .key = key,
    .type = type,
    .release = release,
};

/* Returns the app's first state, or NULL if none is the app's. */
static const SpoorDroidbotState *survey_states(Player *player)
{
    SpoorSimApp *app = &player->app;
    const SpoorDroidbotState *first = NULL;
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GStrvBuilder) activities = g_strv_builder_new();
    for (guint i = 0; i < player->run->states->len; i++) {
        const SpoorDroidbotState *state = player->run->states->pdata[i];
        mark_touchable(state->scene->views);
        app->width = MAX(app->width, view_at(state, 0)->bounds.right);
        app->height = MAX(app->height, view_at(state, 0)->bounds.bottom);
        if (is_own(player, state) && g_hash_table_add(seen, (void *)state->scene->activity)) {
            g_strv_builder_add(activities, state->scene->activity);
            first = first != NULL ? first : state;
        }
    }
    app->about.activities = g_strv_builder_end(activities);
    return first;
}

static void learn_events(Player *player, const SpoorDroidbotState *first)
{
    const GPtrArray *events = player->run->events;
    for (guint i = 0; i < events->len; i++) {
        Outcome outcome = {(int)i, result_of(events, i)};
        if (outcome.state != NULL)
            learn(player, events->pdata[i], outcome);
    }
    guint64 launch = LAUNCH_KEY;
    if (!g_hash_table_contains(player->outcomes, &launch))
        remember(player, launch, (Outcome){0, first});
    const GArray *launches = g_hash_table_lookup(player->outcomes, &launch);
    player->app.about.launcher = g_strdup(g_array_index(launches, Outcome, 0).state->scene->activity);
}

SpoorSimApp *spoor_sim_recording_open(SpoorSimSystem *system, const char *folder, GError **error)
{
    SpoorDroidbotRun *run = spoor_droidbot_read(folder, error);
    if (run == NULL)
        return NULL;
    Player *player = g_new0(Player, 1);
    *player = (Player){
        .app = {.ops = &player_ops, .system = system, .label = g_strdup(run->package)},
        .run = run,
        .outcomes = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, (GDestroyNotify)g_array_unref),
        .layouts = g_hash_table_new(g_str_hash, g_str_equal),
        .typed = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, g_free),
        .stack = g_ptr_array_new(),
        .moment = -1,
    };
    player->app.about = (SpoorApp){
        .package = g_strdup(run->package), .build = g_strdup("recording"), .links = g_new0(char *, 1)};
    const SpoorDroidbotState *first = survey_states(player);
    if (first == NULL) {
        spoor_fail(error, SPOOR_ERROR_INPUT, "%s holds no screen of %s; record a run that reaches the app",
                   folder, run->package);
        spoor_sim_app_free(&player->app);
        return NULL;
    }
    learn_events(player, first);
    return &player->app;
}
