/* A model as an app on the built-in phone: turns inputs into the model's events. */
#include "base/file.h"
#include "base/limits.h"
#include "path/keys.h"
#include "sim/actions.h"
#include "sim/app.h"
#include "sim/layout.h"

enum {
    DISPLAY_WIDTH = 1080,
    DISPLAY_HEIGHT = 1920,
};

typedef struct {
    SpoorSimApp app;
    SpoorSimProcess process;
    bool shows_time;
} ModelApp;

static SpoorSimProcess *process_of(SpoorSimApp *app)
{
    return &((ModelApp *)app)->process;
}

static void start(SpoorSimApp *app)
{
    if (spoor_sim_process_top(process_of(app)) == NULL)
        spoor_sim_launch(process_of(app));
}

static void stop(SpoorSimApp *app, bool wipe)
{
    spoor_sim_process_kill(process_of(app), wipe);
}

static SpoorSimScene *draw(SpoorSimApp *app)
{
    SpoorSimProcess *process = process_of(app);
    const SpoorSimWindow *top = spoor_sim_process_top(process);
    if (top == NULL)
        return NULL;
    bool sideways = app->system->rotation % 2 != 0;
    int width = sideways ? app->height : app->width;
    int height = sideways ? app->width : app->height;

    spoor_sim_process_read_system(process);
    process->read_clock = false;
    SpoorSimScene *scene = NULL;
    if (top->overlay != NULL && top->overlay->tag == SPOOR_TAG_PERMISSION) {
        g_autofree char *request = spoor_sim_text(process, top->overlay, "text");
        scene = spoor_sim_draw_permission(app->label, request, width, height);
    } else if (top->overlay != NULL && top->overlay->tag == SPOOR_TAG_PICKER) {
        scene = spoor_sim_draw_picker(app->system->files, width, height);
    } else {
        scene = spoor_sim_layout(process, width, height);
    }
    ((ModelApp *)app)->shows_time = process->read_clock;
    scene->rotation = app->system->rotation;
    scene->window = process->windows_opened;
    return scene;
}

static void cancel_overlay(SpoorSimProcess *process, SpoorSimWindow *window)
{
    if (spoor_sim_flag(process, window->overlay, "cancelable", true))
        window->overlay = NULL;
}

static void press_back(SpoorSimProcess *process)
{
    SpoorSimWindow *top = spoor_sim_process_top(process);
    if (top->overlay != NULL)
        cancel_overlay(process, top);
    else if (!spoor_sim_fire(process, top->activity, "back"))
        g_ptr_array_remove(process->stack, top);
}

static void answer_permission(SpoorSimProcess *process, SpoorSimWindow *window, SpoorSimButton answer)
{
    const SpoorSimElement *request = g_steal_pointer(&window->overlay);
    if (answer == SPOOR_SIM_BUTTON_ALLOW) {
        g_hash_table_add(process->granted, g_strdup(spoor_sim_word(request, "text")));
        spoor_sim_run(process, request);
    }
}

static void pick(SpoorSimProcess *process, SpoorSimWindow *window, int row)
{
    spoor_sim_process_set(process, SPOOR_SLOT_EVENT_TEXT, g_strdup(process->system->files->pdata[row]));
    spoor_sim_run(process, g_steal_pointer(&window->overlay));
}

static void tap(SpoorSimProcess *process, SpoorSimWindow *window, const SpoorSimView *view)
{
    SpoorSimPlace place = {view->source, view->row};
    bool checked = (view->flags & SPOOR_WIDGET_CHECKED) != 0;
    switch (place.element->tag) {
    case SPOOR_TAG_ACTIVITY:
        press_back(process);
        break;
    case SPOOR_TAG_FIELD:
        window->focus = place;
        break;
    case SPOOR_TAG_TAB:
        spoor_sim_widget_set_value(process, (SpoorSimPlace){place.element->parent, 0},
                                   g_strdup_printf("%d", view->row));
        break;
    case SPOOR_TAG_SWITCH:
    case SPOOR_TAG_CHECKBOX:
        spoor_sim_widget_set_value(process, place, g_strdup(checked ? "0" : "1"));
        spoor_sim_run(process, place.element);
        break;
    default:
        window->overlay = NULL;
        spoor_sim_run(process, place.element);
    }
}

static void touch(SpoorSimApp *app, const SpoorSimView *view, bool held)
{
    SpoorSimProcess *process = process_of(app);
    SpoorSimWindow *top = spoor_sim_process_top(process);
    if (view == NULL) {
        if (top->overlay != NULL && top->overlay->tag != SPOOR_TAG_PERMISSION)
            cancel_overlay(process, top);
        return;
    }
    if (view->source == NULL) {
        if (top->overlay->tag == SPOOR_TAG_PICKER)
            pick(process, top, view->row);
        else
            answer_permission(process, top, view->row);
        return;
    }
    if (view->item != NULL)
        spoor_sim_process_set_row(process, view->item, view->row);
    bool handled = held && spoor_sim_fire(process, view->source, "long-tap");
    if (!handled && (view->flags & SPOOR_WIDGET_CLICKABLE) != 0)
        tap(process, top, view);
}

static void swipe(SpoorSimApp *app, const SpoorSimView *view, int dx, int dy)
{
    if (view == NULL || ABS(dx) > ABS(dy))
        return;
    SpoorSimProcess *process = process_of(app);
    SpoorSimPlace list = {view->source, 0};
    gint64 rows = MAX(ABS(dy) / view->row, 1);
    bool onward = (dy < 0) != spoor_sim_flag(process, list.element, "from-end", false);
    gint64 scrolled =
        g_ascii_strtoll(spoor_sim_widget_value(process, list), NULL, 10) + (onward ? rows : -rows);
    spoor_sim_widget_set_value(process, list, g_strdup_printf("%" G_GINT64_FORMAT, scrolled));
}

static void key(SpoorSimApp *app, int code)
{
    SpoorSimProcess *process = process_of(app);
    const SpoorSimWindow *top = spoor_sim_process_top(process);
    if (code == SPOOR_KEY_BACK)
        press_back(process);
    else if (code == SPOOR_KEY_MENU && top->overlay == NULL)
        spoor_sim_fire(process, top->activity, "menu");
    else if (code == SPOOR_KEY_ENTER && top->focus.element != NULL)
        spoor_sim_fire(process, top->focus.element, "enter");
}

static void type(SpoorSimApp *app, const char *text)
{
    SpoorSimProcess *process = process_of(app);
    SpoorSimPlace focus = spoor_sim_process_top(process)->focus;
    if (focus.element == NULL)
        return;
    spoor_sim_widget_set_value(process, focus, g_strdup(text));
    spoor_sim_fire(process, focus.element, "change");
}

/* Which of a verb's first arguments are event.from and event.kind. The rest are event.text. */
static const struct {
    bool from, kind;
} leading_arguments[SPOOR_VERB_COUNT] = {
    [SPOOR_VERB_MESSAGE] = {.from = true, .kind = true},
    [SPOOR_VERB_CALL] = {.from = true, .kind = true},
    [SPOOR_VERB_SMS] = {.from = true},
    [SPOOR_VERB_NOTIFY] = {.from = true},
    [SPOOR_VERB_INTENT] = {.kind = true},
};

static void describe_event(SpoorSimProcess *process, const SpoorInput *input)
{
    static const char *const none[] = {NULL};
    const char *const *arguments = input->arguments != NULL ? input->arguments : none;
    SpoorVerb verb = input->verb;
    const char *from = "";
    const char *kind = verb == SPOOR_VERB_CALL ? "ring" : "";
    if (*arguments != NULL && leading_arguments[verb].from)
        from = *arguments++;
    if (*arguments != NULL && leading_arguments[verb].kind)
        kind = *arguments++;
    if (verb == SPOOR_VERB_SHARE)
        kind = (input->switches & SPOOR_SWITCH_IMAGE) != 0 ? "image" : "text";
    spoor_sim_process_set(process, SPOOR_SLOT_EVENT_FROM, g_strdup(from));
    spoor_sim_process_set(process, SPOOR_SLOT_EVENT_KIND, g_strdup(kind));
    spoor_sim_process_set(process, SPOOR_SLOT_EVENT_TEXT, g_strjoinv(" ", (char **)arguments));
    spoor_sim_process_set(process, SPOOR_SLOT_EVENT_MATCH, g_strdup(""));
}

static bool react(SpoorSimApp *app, const SpoorInput *input)
{
    SpoorSimProcess *process = process_of(app);
    bool gallery = input->verb == SPOOR_VERB_QR && (input->switches & SPOOR_SWITCH_GALLERY) != 0;
    const char *event = gallery ? "gallery" : spoor_verb_spec(input->verb)->name;
    describe_event(process, input);
    const SpoorSimWindow *top = spoor_sim_process_top(process);
    if (top != NULL && spoor_sim_fire(process, top->activity, event))
        return true;

    spoor_sim_process_read_system(process);
    const SpoorSimElement *handler = spoor_sim_find_handler(process, process->model->root, event);
    if (handler == NULL)
        return false;
    if (spoor_sim_starts_activity(input))
        start(app);
    if (process->alive)
        spoor_sim_run(process, handler);
    return true;
}

static bool advance(SpoorSimApp *app, gint64 until_ms)
{
    bool ticked = ((ModelApp *)app)->shows_time && until_ms / 1000 != app->system->now_ms / 1000;
    return spoor_sim_run_timers(process_of(app), until_ms) || ticked;
}

static void release(SpoorSimApp *app)
{
    spoor_sim_process_clear(process_of(app));
}

static const SpoorSimAppOps model_ops = {
    .start = start,
    .stop = stop,
    .draw = draw,
    .touch = touch,
    .swipe = swipe,
    .key = key,
    .type = type,
    .release = release,
    .react = react,
    .advance = advance,
};

static void describe_app(SpoorSimApp *app)
{
    SpoorSimProcess *process = process_of(app);
    const SpoorSimModel *model = process->model;
    g_autoptr(GStrvBuilder) activities = g_strv_builder_new();
    g_autoptr(GStrvBuilder) links = g_strv_builder_new();
    for (const SpoorSimElement *child = model->root->children; child != NULL; child = child->next) {
        if (child->tag == SPOOR_TAG_ACTIVITY && g_str_equal(child->package, model->package) &&
            spoor_sim_applies(process, child))
            g_strv_builder_add(activities, child->class_name);
        else if (spoor_sim_handles(child, "link") && spoor_sim_word(child, "url") != NULL)
            g_strv_builder_add(links, spoor_sim_word(child, "url"));
    }
    g_autofree char *version = spoor_sim_text(process, model->root, "version");
    app->about = (SpoorApp){
        .package = g_strdup(model->package),
        .build = g_strdup_printf("%s (%d)", version != NULL ? version : "1.0",
                                 spoor_sim_number(process, model->root, "code", 1)),
        .launcher = g_strdup(model->launcher->class_name),
        .activities = g_strv_builder_end(activities),
        .links = g_strv_builder_end(links),
    };
    const char *name = spoor_sim_word(model->root, "name");
    app->label = g_strdup(name != NULL ? name : model->package);
}

SpoorSimApp *spoor_sim_model_open(SpoorSimSystem *system, const char *filename, GHashTable *options,
                                  GError **error)
{
    g_autofree char *text = spoor_read_text(filename, SPOOR_MAX_MODEL_BYTES, error);
    SpoorSimModel *model = text != NULL ? spoor_sim_model_parse(text, filename, error) : NULL;
    if (model == NULL)
        return NULL;
    ModelApp *self = g_new0(ModelApp, 1);
    self->app =
        (SpoorSimApp){.ops = &model_ops, .system = system, .width = DISPLAY_WIDTH, .height = DISPLAY_HEIGHT};
    if (!spoor_sim_process_init(&self->process, model, system, options, error)) {
        spoor_sim_app_free(&self->app);
        return NULL;
    }
    describe_app(&self->app);
    return &self->app;
}
