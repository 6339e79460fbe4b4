#include "sim/phone.h"

#include "path/keys.h"

enum {
    TOUCH_SLOP = 24,
    LONG_PRESS_MS = 400,
};

void spoor_sim_phone_init(SpoorSimPhone *phone)
{
    *phone = (SpoorSimPhone){
        .xml = g_string_new(NULL),
        .spare_xml = g_string_new(NULL),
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
    g_string_free(phone->spare_xml, TRUE);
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
    GString *xml = phone->spare_xml;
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
        phone->spare_xml = phone->xml;
        phone->xml = xml;
    }
    phone->screen_is_current = true;
    return spoor_screen_ref(phone->screen);
}

static void launch(SpoorSimPhone *phone)
{
    phone->app->ops->start(phone->app);
    phone->app_in_front = true;
}

static void stop(SpoorSimPhone *phone)
{
    phone->app->ops->stop(phone->app);
    phone->system.not_responding = false;
    spoor_sim_faults_on_start(&phone->faults);
}

void spoor_sim_phone_clear_data(SpoorSimPhone *phone)
{
    stop(phone);
    phone->app->ops->clear(phone->app);
    redraw(phone);
}

static void press_system_button(SpoorSimPhone *phone, SpoorSimButton button)
{
    if (button == SPOOR_SIM_BUTTON_APP_ICON)
        launch(phone);
    else if (button == SPOOR_SIM_BUTTON_CLOSE_APP)
        stop(phone);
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

static void swipe(SpoorSimPhone *phone, const SpoorInput *input, bool faulty)
{
    int dx = input->to.x - input->from.x;
    int dy = input->to.y - input->from.y;
    if (ABS(dx) < TOUCH_SLOP && ABS(dy) < TOUCH_SLOP) {
        touch(phone, input->from, input->duration_ms >= LONG_PRESS_MS, faulty);
    } else if (phone->scene_is_app) {
        g_autoptr(GArray) views = visible_views(phone, NULL);
        phone->app->ops->swipe(phone->app, spoor_sim_views_at(views, input->from, SPOOR_WIDGET_SCROLLABLE),
                               dx, dy);
    }
}

static void press_key(SpoorSimPhone *phone, int code)
{
    if (code == SPOOR_KEY_HOME && !phone->system.not_responding) {
        phone->app_in_front = false;
    } else if (phone->scene_is_app) {
        if (code == SPOOR_KEY_BACK)
            spoor_sim_system_note_handler(&phone->system, phone->scene->activity, "onBackPressed", NULL, "");
        phone->app->ops->key(phone->app, code);
    }
}

static void set_network(SpoorSimSystem *system, const char *state)
{
    if (!g_str_has_suffix(state, "on") && !g_str_has_suffix(state, "off"))
        return;
    bool on = g_str_has_suffix(state, "on");
    if (!g_str_has_prefix(state, "data-"))
        system->wifi = on;
    if (!g_str_has_prefix(state, "wifi-"))
        system->mobile_data = on;
}

static bool intervene(SpoorSimPhone *phone, const SpoorInput *input)
{
    const char *argument = input->arguments != NULL && input->arguments[0] != NULL ? input->arguments[0] : "";
    if (input->verb == SPOOR_VERB_ROTATE)
        phone->system.rotation = spoor_rotation_turns(argument);
    else if (input->verb == SPOOR_VERB_NETWORK)
        set_network(&phone->system, argument);
    else if (input->verb == SPOOR_VERB_BATTERY)
        phone->system.battery = g_ascii_isdigit(argument[0]) ? (int)g_ascii_strtoll(argument, NULL, 10) : 100;

    bool starts_activity = spoor_sim_starts_activity(input);
    bool reacted = !phone->system.not_responding && phone->app->ops->react != NULL &&
                   phone->app->ops->react(phone->app, input);
    if (starts_activity && reacted)
        phone->app_in_front = true;
    return reacted || !starts_activity;
}

bool spoor_sim_phone_deliver(SpoorSimPhone *phone, const SpoorInput *input, bool faulty)
{
    if (faulty && spoor_input_is_gesture(input) &&
        spoor_sim_faults_strike(&phone->faults, SPOOR_FAULT_DROP)) {
        spoor_sim_faults_record(&phone->faults, SPOOR_FAULT_DROP);
        return true;
    }
    bool taken = true;
    switch (input->verb) {
    case SPOOR_VERB_LAUNCH:
        launch(phone);
        break;
    case SPOOR_VERB_STOP:
        stop(phone);
        break;
    case SPOOR_VERB_TAP:
    case SPOOR_VERB_LONG_TAP:
        touch(phone, input->from, input->verb == SPOOR_VERB_LONG_TAP, faulty);
        break;
    case SPOOR_VERB_SWIPE:
        swipe(phone, input, faulty);
        break;
    case SPOOR_VERB_KEY:
        press_key(phone, input->key_code);
        break;
    case SPOOR_VERB_TYPE:
        if (phone->scene_is_app)
            phone->app->ops->type(phone->app, input->arguments[0]);
        break;
    default:
        taken = intervene(phone, input);
    }
    redraw(phone);
    return taken;
}
