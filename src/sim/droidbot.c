#include "sim/droidbot.h"

#include <jansson.h>

#include "base/error.h"
#include "base/file.h"
#include "base/limits.h"
#include "screen/activity.h"
#include "screen/widget.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

enum {
    MAX_COORDINATE = 1 << 20
};

static const struct {
    const char *key;
    guint flag;
} view_flags[] = {
    {"checkable", SPOOR_WIDGET_CHECKABLE},   {"checked", SPOOR_WIDGET_CHECKED},
    {"clickable", SPOOR_WIDGET_CLICKABLE},   {"enabled", SPOOR_WIDGET_ENABLED},
    {"focusable", SPOOR_WIDGET_FOCUSABLE},   {"focused", SPOOR_WIDGET_FOCUSED},
    {"scrollable", SPOOR_WIDGET_SCROLLABLE}, {"long_clickable", SPOOR_WIDGET_LONG_CLICKABLE},
    {"is_password", SPOOR_WIDGET_PASSWORD},  {"selected", SPOOR_WIDGET_SELECTED},
};

static const struct {
    const char *type;
    SpoorDroidbotKind kind;
    const char *text_key;
} event_types[] = {
    {"touch", SPOOR_DROIDBOT_TOUCH, ""},           {"select", SPOOR_DROIDBOT_TOUCH, ""},
    {"unselect", SPOOR_DROIDBOT_TOUCH, ""},        {"long_touch", SPOOR_DROIDBOT_LONG_TOUCH, ""},
    {"set_text", SPOOR_DROIDBOT_SET_TEXT, "text"}, {"scroll", SPOOR_DROIDBOT_SCROLL, "direction"},
    {"swipe", SPOOR_DROIDBOT_SWIPE, ""},           {"key", SPOOR_DROIDBOT_KEY, "name"},
    {"intent", SPOOR_DROIDBOT_INTENT, "intent"},   {"kill_app", SPOOR_DROIDBOT_STOP, "stop_intent"},
    {"fresh_restart", SPOOR_DROIDBOT_RESTART, ""},
};

static const char *string_at(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

static int coordinate(const json_t *number)
{
    double value = json_number_value(number);
    return (int)CLAMP(value, -MAX_COORDINATE, MAX_COORDINATE);
}

static SpoorRect bounds_of(const json_t *view)
{
    const json_t *first = json_array_get(json_object_get(view, "bounds"), 0);
    const json_t *second = json_array_get(json_object_get(view, "bounds"), 1);
    return (SpoorRect){coordinate(json_array_get(first, 0)), coordinate(json_array_get(first, 1)),
                       coordinate(json_array_get(second, 0)), coordinate(json_array_get(second, 1))};
}

static void free_state(SpoorDroidbotState *state)
{
    g_free(state->id);
    g_free(state->layout);
    spoor_sim_scene_free(state->scene);
    g_free(state);
}

static void free_event(SpoorDroidbotEvent *event)
{
    g_free(event->file);
    g_free(event->text);
    g_free(event);
}

void spoor_droidbot_run_free(SpoorDroidbotRun *run)
{
    g_free(run->package);
    g_free(run->main_activity);
    g_hash_table_unref(run->by_id);
    g_ptr_array_unref(run->states);
    g_ptr_array_unref(run->events);
    g_ptr_array_unref(run->unusable);
    g_free(run);
}

SpoorDroidbotRun *spoor_droidbot_run_new(const char *utg_text)
{
    const char *start = strchr(utg_text, '{');
    g_autoptr(json_t) graph = start != NULL ? json_loads(start, JSON_DISABLE_EOF_CHECK, NULL) : NULL;
    const char *package = string_at(graph, "app_package");
    const char *main_activity = string_at(graph, "app_main_activity");
    if (package == NULL)
        return NULL;
    SpoorDroidbotRun *run = g_new0(SpoorDroidbotRun, 1);
    run->package = g_strdup(package);
    run->main_activity = main_activity != NULL ? spoor_activity_expand(package, main_activity) : NULL;
    run->states = g_ptr_array_new_with_free_func((GDestroyNotify)free_state);
    run->events = g_ptr_array_new_with_free_func((GDestroyNotify)free_event);
    run->unusable = g_ptr_array_new_with_free_func(g_free);
    run->by_id = g_hash_table_new(g_str_hash, g_str_equal);
    return run;
}

static const char *keep(SpoorSimScene *scene, const json_t *view, const char *key)
{
    const char *text = string_at(view, key);
    return text != NULL ? g_string_chunk_insert_const(scene->strings, text) : NULL;
}

/* Views are listed in tree order, so a child comes after all that was added before it. Holding to that keeps
 * a file whose views form a cycle from looping. */
static void add_view(SpoorDroidbotState *state, const json_t *views, json_int_t position, int depth,
                     json_int_t *last)
{
    const json_t *source = json_array_get(views, (size_t)position);
    SpoorSimScene *scene = state->scene;
    if (position <= *last || source == NULL || depth >= SPOOR_MAX_DUMP_DEPTH ||
        (depth > 0 && json_is_false(json_object_get(source, "visible"))))
        return;
    *last = position;
    SpoorSimView view = {
        .class_name = keep(scene, source, "class"),
        .package = keep(scene, source, "package"),
        .id = keep(scene, source, "resource_id"),
        .text = keep(scene, source, "text"),
        .desc = keep(scene, source, "content_description"),
        .bounds = bounds_of(source),
        .input_type = json_is_true(json_object_get(source, "editable")),
        .depth = depth,
        .source = state,
        .row = (int)scene->views->len,
    };
    if (view.class_name == NULL)
        view.class_name = "android.view.View";
    view.is_list = g_str_has_suffix(view.class_name, "ListView") ||
                   g_str_has_suffix(view.class_name, "GridView") ||
                   g_str_has_suffix(view.class_name, "RecyclerView");
    for (gsize i = 0; i < G_N_ELEMENTS(view_flags); i++)
        view.flags |= json_is_true(json_object_get(source, view_flags[i].key)) ? view_flags[i].flag : 0;
    g_array_append_val(scene->views, view);

    const json_t *children = json_object_get(source, "children");
    for (size_t i = 0; i < json_array_size(children); i++)
        add_view(state, views, json_integer_value(json_array_get(children, i)), depth + 1, last);
}

/* Some forks save a state at every visit, so most of their files need no parsing. */
static bool repeats_a_state(const SpoorDroidbotRun *run, const char *text)
{
    static const char key[] = "\n  \"state_str\": \"";
    const char *found = strstr(text, key);
    g_autofree char *id =
        found != NULL ? g_strndup(found + strlen(key), strcspn(found + strlen(key), "\"")) : NULL;
    return id != NULL && g_hash_table_contains(run->by_id, id);
}

bool spoor_droidbot_add_state(SpoorDroidbotRun *run, const char *text)
{
    if (repeats_a_state(run, text))
        return true;
    g_autoptr(json_t) file = json_loads(text, 0, NULL);
    const char *id = string_at(file, "state_str");
    const char *layout = string_at(file, "state_str_content_free");
    const char *component = string_at(file, "foreground_activity");
    const json_t *views = json_object_get(file, "views");
    if (id == NULL || json_array_size(views) > SPOOR_MAX_DUMP_NODES)
        return false;
    /* DroidBot also saves the moments when it could see no activity or no views. */
    if (g_hash_table_contains(run->by_id, id) || component == NULL || strchr(component, '/') == NULL ||
        json_array_size(views) == 0)
        return true;

    SpoorDroidbotState *state = g_new0(SpoorDroidbotState, 1);
    state->id = g_strdup(id);
    state->layout = g_strdup(layout != NULL ? layout : id);
    SpoorSimScene *scene = spoor_sim_scene_new(NULL, NULL, coordinate(json_object_get(file, "width")),
                                               coordinate(json_object_get(file, "height")));
    scene->package = spoor_sim_scene_keep(scene, g_strndup(component, strcspn(component, "/")));
    scene->activity = spoor_sim_scene_keep(scene, spoor_activity_expand(scene->package, component));
    state->scene = scene;
    json_int_t last = -1;
    add_view(state, views, 0, 0, &last);
    g_ptr_array_add(run->states, state);
    g_hash_table_insert(run->by_id, state->id, state);
    return true;
}

static const SpoorDroidbotState *find_state(const SpoorDroidbotRun *run, const json_t *file, const char *key)
{
    const char *id = string_at(file, key);
    return id != NULL ? g_hash_table_lookup(run->by_id, id) : NULL;
}

/* A state stands for every screen with the same widgets wherever they lie, so positions cannot be trusted. */
static int find_view(const SpoorDroidbotState *state, const json_t *wanted)
{
    SpoorRect bounds = bounds_of(wanted);
    int best = -1;
    int best_score = 0;
    for (guint i = 0; i < state->scene->views->len; i++) {
        const SpoorSimView *view = &g_array_index(state->scene->views, SpoorSimView, i);
        if (g_strcmp0(view->class_name, string_at(wanted, "class")) != 0 ||
            g_strcmp0(view->id, string_at(wanted, "resource_id")) != 0)
            continue;
        int score = 2 * (memcmp(&view->bounds, &bounds, sizeof bounds) == 0) +
                    2 * (g_strcmp0(view->text, string_at(wanted, "text")) == 0 &&
                         g_strcmp0(view->desc, string_at(wanted, "content_description")) == 0) +
                    spoor_rect_contains(view->bounds, spoor_rect_centre(bounds));
        if (score > 0 && score >= best_score) {
            best = (int)i;
            best_score = score;
        }
    }
    return best;
}

static bool read_point(const json_t *event, const char *prefix, SpoorPoint *point)
{
    g_autofree char *x_key = g_strconcat(prefix, "x", NULL);
    g_autofree char *y_key = g_strconcat(prefix, "y", NULL);
    g_autofree char *view_key = g_strconcat(prefix, "view", NULL);
    const json_t *x = json_object_get(event, x_key);
    const json_t *y = json_object_get(event, y_key);
    const json_t *view = json_object_get(event, view_key);
    if (json_is_number(x) && json_is_number(y))
        *point = (SpoorPoint){coordinate(x), coordinate(y)};
    else if (json_is_object(view))
        *point = spoor_rect_centre(bounds_of(view));
    else
        return false;
    return true;
}

/* A tag is "2023-10-19_115357", to which some forks add a number. */
static gint64 time_of_tag(const char *tag)
{
    if (tag == NULL || strlen(tag) < strlen("2023-10-19_115357"))
        return 0;
    g_autofree char *iso = g_strdup_printf("%.10sT%.6sZ", tag, tag + strlen("2023-10-19_"));
    g_autoptr(GDateTime) time = g_date_time_new_from_iso8601(iso, NULL);
    return time != NULL ? g_date_time_to_unix(time) : 0;
}

bool spoor_droidbot_add_event(SpoorDroidbotRun *run, const char *text, const char *file_name)
{
    g_autoptr(json_t) file = json_loads(text, 0, NULL);
    const json_t *source = json_object_get(file, "event");
    const char *type = string_at(source, "event_type");
    if (type == NULL)
        return false;

    SpoorDroidbotEvent *event = g_new0(SpoorDroidbotEvent, 1);
    const char *detail = type;
    event->kind = SPOOR_DROIDBOT_OTHER;
    for (gsize i = 0; i < G_N_ELEMENTS(event_types); i++) {
        if (g_str_equal(type, event_types[i].type)) {
            event->kind = event_types[i].kind;
            detail = string_at(source, event_types[i].text_key);
        }
    }
    detail = detail != NULL ? detail : "";
    event->text = event->kind == SPOOR_DROIDBOT_SCROLL ? g_ascii_strdown(detail, -1) : g_strdup(detail);
    event->file = g_strdup(file_name);
    event->time_s = time_of_tag(string_at(file, "tag"));
    event->from = find_state(run, file, "start_state");
    event->to = find_state(run, file, "stop_state");
    if (event->kind == SPOOR_DROIDBOT_SWIPE)
        event->has_point =
            read_point(source, "start_", &event->point) && read_point(source, "end_", &event->end_point);
    else
        event->has_point = read_point(source, "", &event->point);
    const json_t *view = json_object_get(source, "view");
    event->view = event->from != NULL && json_is_object(view) ? find_view(event->from, view) : -1;
    g_ptr_array_add(run->events, event);
    return true;
}

SpoorScreen *spoor_droidbot_state_screen(const SpoorDroidbotState *state, GError **error)
{
    const SpoorSimScene *scene = state->scene;
    g_autoptr(GString) xml = g_string_new(NULL);
    spoor_sim_scene_write(scene, scene->views, xml);
    SpoorScreenContext context = {.package = scene->package,
                                  .activity = scene->activity,
                                  .width = scene->width,
                                  .height = scene->height};
    return spoor_screen_parse(xml->str, (gssize)xml->len, &context, error);
}

/* Runs of digits compare as numbers, since some forks count the files of one second: -9, -10. */
static int compare_names(const void *first, const void *second)
{
    const char *a = *(char *const *)first, *b = *(char *const *)second;
    for (; *a != '\0'; a++, b++) {
        int longer_by = (int)strspn(a, "0123456789") - (int)strspn(b, "0123456789");
        if (longer_by != 0 && g_ascii_isdigit(*a) && g_ascii_isdigit(*b))
            return longer_by;
        if (*a != *b)
            break;
    }
    return (guchar)*a - (guchar)*b;
}

static bool read_part(SpoorDroidbotRun *run, const char *folder, const char *part, GError **error)
{
    g_autofree char *path = g_build_filename(folder, part, NULL);
    g_autoptr(GDir) directory = g_dir_open(path, 0, NULL);
    if (directory == NULL)
        return spoor_fail(error, SPOOR_ERROR_INPUT,
                          "%s has no readable folder %s; give DroidBot's whole output folder", folder, part);
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (const char *name = g_dir_read_name(directory); name != NULL; name = g_dir_read_name(directory)) {
        if (g_str_has_suffix(name, ".json"))
            g_ptr_array_add(names, g_strdup(name));
    }
    g_ptr_array_sort(names, compare_names);
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *name = g_build_filename(part, names->pdata[i], NULL);
        g_autofree char *filename = g_build_filename(folder, name, NULL);
        g_autofree char *text = spoor_read_text(filename, SPOOR_MAX_DUMP_BYTES, error);
        if (text == NULL)
            return false;
        if (g_str_equal(part, "states") ? !spoor_droidbot_add_state(run, text)
                                        : !spoor_droidbot_add_event(run, text, name))
            g_ptr_array_add(run->unusable, g_steal_pointer(&name));
    }
    return true;
}

SpoorDroidbotRun *spoor_droidbot_read(const char *folder, GError **error)
{
    g_autofree char *filename = g_build_filename(folder, "utg.js", NULL);
    if (!g_file_test(filename, G_FILE_TEST_EXISTS))
        return spoor_fail_null(error, SPOOR_ERROR_INPUT,
                               "%s has no utg.js; give the folder that DroidBot wrote with -o", folder);
    g_autofree char *text = spoor_read_text(filename, SPOOR_MAX_IMPORT_BYTES, error);
    if (text == NULL)
        return NULL;
    g_autoptr(SpoorDroidbotRun) run = spoor_droidbot_run_new(text);
    if (run == NULL)
        return spoor_fail_null(error, SPOOR_ERROR_INPUT,
                               "%s is cut short or names no app_package; record the run again", filename);
    if (!read_part(run, folder, "states", error) || !read_part(run, folder, "events", error))
        return NULL;
    return g_steal_pointer(&run);
}
