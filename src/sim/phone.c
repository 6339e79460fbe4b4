#include "sim/phone.h"

#include "base/text.h"
#include "path/keys.h"

enum {
    TOUCH_SLOP = 24,
    LONG_PRESS_MS = 400,
};

void spoor_sim_phone_init(SpoorSimPhone *phone)
{
    *phone = (SpoorSimPhone){
        .xml = g_string_new(NULL),
        .activities_reached = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
    };
    spoor_sim_system_init(&phone->system);
}

void spoor_sim_phone_clear(SpoorSimPhone *phone)
{
    g_clear_pointer(&phone->screen, spoor_screen_unref);
    g_clear_pointer(&phone->scene, spoor_sim_scene_free);
    g_clear_pointer(&phone->app, spoor_sim_app_free);
    g_string_free(phone->xml, TRUE);
    g_hash_table_unref(phone->activities_reached);
    spoor_sim_faults_clear(&phone->faults);
    spoor_sim_system_clear(&phone->system);
}

static SpoorSimScene *draw_over_app(const SpoorSimPhone *phone, const SpoorSimScene *app_scene)
{
    const SpoorSimApp *app = phone->app;
    if (app_scene == NULL)
        return spoor_sim_draw_home(app->label, app->width, app->height);
    SpoorSimScene *dialog = spoor_sim_draw_not_responding(app->label, app_scene->width, app_scene->height);
    dialog->activity = app_scene->activity;
    dialog->rotation = app_scene->rotation;
    return dialog;
}

static void redraw(SpoorSimPhone *phone)
{
    g_clear_pointer(&phone->scene, spoor_sim_scene_free);
    g_autoptr(SpoorSimScene) scene = phone->app_in_front ? phone->app->ops->draw(phone->app) : NULL;
    phone->app_in_front = scene != NULL;
    phone->scene_is_app = scene != NULL && !phone->system.not_responding;
    phone->screen_is_current = false;
    if (!phone->scene_is_app) {
        phone->scene = draw_over_app(phone, scene);
        return;
    }
    spoor_sim_faults_on_scene(&phone->faults, scene, phone->system.now_ms);
    if (g_str_equal(scene->package, phone->app->about.package) &&
        !g_hash_table_contains(phone->activities_reached, scene->activity))
        g_hash_table_add(phone->activities_reached, g_strdup(scene->activity));
    phone->scene = g_steal_pointer(&scene);
}

void spoor_sim_phone_pass(SpoorSimPhone *phone, gint64 ms)
{
    gint64 start = phone->system.now_ms;
    gint64 end = start + ms;
    bool changed = phone->app->ops->advance != NULL && phone->app->ops->advance(phone->app, end);
    phone->system.now_ms = end;
    if (changed || phone->scene == NULL)
        redraw(phone);
    if (spoor_sim_faults_in_motion(&phone->faults, start))
        phone->screen_is_current = false;
}

static GArray *visible_views(SpoorSimPhone *phone, const SpoorPoint *touch)
{
    if (!phone->scene_is_app)
        return g_array_ref(phone->scene->views);
    return spoor_sim_faults_disturb(&phone->faults, phone->scene, phone->system.now_ms, touch);
}

SpoorScreen *spoor_sim_phone_screen(SpoorSimPhone *phone, GError **error)
{
    if (phone->screen_is_current)
        return spoor_screen_ref(phone->screen);

    const SpoorSimScene *scene = phone->scene;
    g_autoptr(GArray) views = visible_views(phone, NULL);
    g_autoptr(GString) xml = g_string_sized_new(phone->xml->len);
    spoor_sim_scene_write(scene, views, xml);
    if (phone->screen == NULL || !g_string_equal(xml, phone->xml) ||
        !g_str_equal(phone->screen->activity, scene->activity)) {
        SpoorScreenContext context = {
            .package = scene->overlay == SPOOR_OVERLAY_NONE ? scene->package : phone->app->about.package,
            .activity = scene->activity,
            .width = scene->width,
            .height = scene->height,
            .overlay = scene->overlay,
        };
        SpoorScreen *screen = spoor_screen_parse(xml->str, (gssize)xml->len, &context, error);
        if (screen == NULL)
            return NULL;
        g_clear_pointer(&phone->screen, spoor_screen_unref);
        phone->screen = screen;
        g_string_assign(phone->xml, xml->str);
    }
    phone->screen_is_current = true;
    return spoor_screen_ref(phone->screen);
}

static void launch(SpoorSimPhone *phone)
{
    phone->app->ops->start(phone->app);
    phone->app_in_front = true;
}

static void stop(SpoorSimPhone *phone, bool wipe)
{
    phone->app->ops->stop(phone->app, wipe);
    phone->system.not_responding = false;
    spoor_sim_faults_on_start(&phone->faults);
}

void spoor_sim_phone_clear_data(SpoorSimPhone *phone)
{
    stop(phone, true);
    redraw(phone);
}

static void press_system_button(SpoorSimPhone *phone, SpoorSimButton button)
{
    if (button == SPOOR_SIM_BUTTON_APP_ICON)
        launch(phone);
    else if (button == SPOOR_SIM_BUTTON_CLOSE_APP)
        stop(phone, false);
    else
        phone->system.not_responding = false;
}

static void touch(SpoorSimPhone *phone, SpoorPoint point, bool held, bool faulty)
{
    g_autoptr(GArray) views = visible_views(phone, faulty ? &point : NULL);
    const SpoorSimView *view = spoor_sim_views_receiver(views, point);
    if (!phone->scene_is_app) {
        if (view != NULL)
            press_system_button(phone, view->row);
        return;
    }
    if (view != NULL && (view->flags & SPOOR_WIDGET_ENABLED) == 0)
        return;
    if (view == NULL && spoor_sim_views_at(views, point, SPOOR_WIDGET_ENABLED) != NULL)
        return;

    /* As on Android, a view with no handler for a long press takes it as a tap, so only these can mistake
     * one. */
    bool tells_apart =
        view != NULL && (view->flags & SPOOR_WIDGET_LONG_CLICKABLE) != 0 && view->input_type == 0;
    if (faulty && !held && tells_apart && spoor_sim_faults_strike(&phone->faults, SPOOR_FAULT_AMBIGUOUS)) {
        spoor_sim_faults_record(&phone->faults, SPOOR_FAULT_AMBIGUOUS);
        held = true;
    }
    if (view != NULL)
        spoor_sim_system_note_handler(&phone->system, phone->scene->activity,
                                      held && tells_apart ? "onLongClick" : "onClick", view->id,
                                      view->input_type == 0 ? spoor_sim_views_label(views, view) : "");
    phone->app->ops->touch(phone->app, view, held);
}

/* One input on its way. */
typedef struct {
    const SpoorInput *input;
    bool faulty;  /* faults may strike it */
    bool refused; /* no activity takes that intent */
} Delivery;

static void on_launch(SpoorSimPhone *phone, G_GNUC_UNUSED Delivery *delivery)
{
    launch(phone);
}

static void on_stop(SpoorSimPhone *phone, G_GNUC_UNUSED Delivery *delivery)
{
    stop(phone, false);
}

static void on_tap(SpoorSimPhone *phone, Delivery *delivery)
{
    touch(phone, delivery->input->from, delivery->input->verb == SPOOR_VERB_LONG_TAP, delivery->faulty);
}

static void on_swipe(SpoorSimPhone *phone, Delivery *delivery)
{
    const SpoorInput *input = delivery->input;
    int dx = input->to.x - input->from.x;
    int dy = input->to.y - input->from.y;
    if (ABS(dx) < TOUCH_SLOP && ABS(dy) < TOUCH_SLOP) {
        touch(phone, input->from, input->duration_ms >= LONG_PRESS_MS, delivery->faulty);
    } else if (phone->scene_is_app) {
        g_autoptr(GArray) views = visible_views(phone, NULL);
        phone->app->ops->swipe(phone->app, spoor_sim_views_at(views, input->from, SPOOR_WIDGET_SCROLLABLE),
                               dx, dy);
    }
}

static void on_key(SpoorSimPhone *phone, Delivery *delivery)
{
    int code = delivery->input->key_code;
    if (code == SPOOR_KEY_HOME && !phone->system.not_responding) {
        phone->app_in_front = false;
    } else if (phone->scene_is_app) {
        if (code == SPOOR_KEY_BACK)
            spoor_sim_system_note_handler(&phone->system, phone->scene->activity, "onBackPressed", NULL, "");
        phone->app->ops->key(phone->app, code);
    }
}

static void on_type(SpoorSimPhone *phone, Delivery *delivery)
{
    if (phone->scene_is_app)
        phone->app->ops->type(phone->app, delivery->input->arguments[0]);
}

static void tell_app(SpoorSimPhone *phone, Delivery *delivery)
{
    bool listens = phone->app->ops->react != NULL && !phone->system.not_responding;
    bool reacted = listens && phone->app->ops->react(phone->app, delivery->input);
    if (spoor_sim_starts_activity(delivery->input)) {
        phone->app_in_front |= reacted;
        delivery->refused = !reacted;
    }
}

static void on_rotate(SpoorSimPhone *phone, Delivery *delivery)
{
    phone->system.rotation = spoor_rotation_turns(delivery->input->arguments[0]);
    tell_app(phone, delivery);
}

static void on_network(SpoorSimPhone *phone, Delivery *delivery)
{
    const char *state = delivery->input->arguments[0];
    bool on = g_str_has_suffix(state, "on");
    if (spoor_choice_index("on|off|wifi-on|wifi-off", state) >= 0)
        phone->system.wifi = on;
    if (spoor_choice_index("on|off|data-on|data-off", state) >= 0)
        phone->system.mobile_data = on;
    tell_app(phone, delivery);
}

static void on_battery(SpoorSimPhone *phone, Delivery *delivery)
{
    const char *level = delivery->input->arguments[0];
    phone->system.battery = g_str_equal(level, "reset") ? 100 : spoor_leading_number(level);
    tell_app(phone, delivery);
}

static void on_file(SpoorSimPhone *phone, Delivery *delivery)
{
    g_autofree char *name = g_filename_display_basename(delivery->input->arguments[0]);
    guint position = 0;
    if (g_ptr_array_find_with_equal_func(phone->system.files, name, g_str_equal, &position))
        g_ptr_array_remove_index(phone->system.files, position);
    g_ptr_array_insert(phone->system.files, 0, g_steal_pointer(&name));
}

/* An intervention that changes nothing in the phone needs no row: the app is told of it. */
/* clang-format off */
static void (*const handlers[SPOOR_VERB_COUNT])(SpoorSimPhone *, Delivery *) = {
    [SPOOR_VERB_LAUNCH] = on_launch,
    [SPOOR_VERB_STOP] = on_stop,
    [SPOOR_VERB_TAP] = on_tap,
    [SPOOR_VERB_LONG_TAP] = on_tap,
    [SPOOR_VERB_TYPE] = on_type,
    [SPOOR_VERB_SWIPE] = on_swipe,
    [SPOOR_VERB_KEY] = on_key,
    [SPOOR_VERB_ROTATE] = on_rotate,
    [SPOOR_VERB_NETWORK] = on_network,
    [SPOOR_VERB_BATTERY] = on_battery,
    [SPOOR_VERB_FILE] = on_file,
};
/* clang-format on */

bool spoor_sim_phone_handles(SpoorVerb verb)
{
    return handlers[verb] != NULL || spoor_verb_spec(verb)->intervention;
}

bool spoor_sim_phone_deliver(SpoorSimPhone *phone, const SpoorInput *input, bool faulty)
{
    bool droppable = faulty && spoor_verb_spec(input->verb)->motion != SPOOR_MOTION_NONE;
    if (droppable && spoor_sim_faults_strike(&phone->faults, SPOOR_FAULT_DROP)) {
        spoor_sim_faults_record(&phone->faults, SPOOR_FAULT_DROP);
        return true;
    }
    Delivery delivery = {.input = input, .faulty = faulty};
    if (handlers[input->verb] != NULL)
        handlers[input->verb](phone, &delivery);
    else
        tell_app(phone, &delivery);
    redraw(phone);
    return !delivery.refused;
}
