#include "sim/scene.h"

#include "screen/widget.h"

SpoorSimScene *spoor_sim_scene_new(const char *package, const char *activity, int width, int height)
{
    SpoorSimScene *scene = g_new0(SpoorSimScene, 1);
    scene->package = package;
    scene->activity = activity;
    scene->width = width;
    scene->height = height;
    scene->views = g_array_sized_new(FALSE, FALSE, sizeof(SpoorSimView), 64);
    scene->strings = g_string_chunk_new(1024);
    return scene;
}

void spoor_sim_scene_free(SpoorSimScene *scene)
{
    g_array_unref(scene->views);
    g_string_chunk_free(scene->strings);
    g_free(scene);
}

const char *spoor_sim_scene_keep(SpoorSimScene *scene, char *text)
{
    g_autofree char *taken = text;
    return taken != NULL ? g_string_chunk_insert(scene->strings, taken) : NULL;
}

void spoor_sim_scene_fill_field(SpoorSimScene *scene, SpoorSimView *field, const char *value)
{
    bool password = (field->flags & SPOOR_WIDGET_PASSWORD) != 0;
    g_autoptr(GString) shown = g_string_new(password ? "" : value);
    for (glong dots = password ? g_utf8_strlen(value, -1) : 0; dots > 0; dots--)
        g_string_append(shown, "\u2022");
    field->text = shown->len > 0 ? g_string_chunk_insert(scene->strings, shown->str) : field->hint;
}

guint spoor_sim_views_end(const GArray *views, guint position)
{
    int depth = g_array_index(views, SpoorSimView, position).depth;
    guint end = position + 1;
    while (end < views->len && g_array_index(views, SpoorSimView, end).depth > depth)
        end++;
    return end;
}

const SpoorSimView *spoor_sim_views_at(const GArray *views, SpoorPoint point, guint flags)
{
    for (guint i = views->len; i-- > 0;) {
        const SpoorSimView *view = &g_array_index(views, SpoorSimView, i);
        if ((view->flags & flags) != 0 && spoor_rect_contains(view->bounds, point))
            return view;
    }
    return NULL;
}

const SpoorSimView *spoor_sim_views_receiver(const GArray *views, SpoorPoint point)
{
    return spoor_sim_views_at(views, point,
                              SPOOR_WIDGET_CLICKABLE | SPOOR_WIDGET_LONG_CLICKABLE | SPOOR_SIM_TAKES_TOUCH);
}

const char *spoor_sim_views_label(const GArray *views, const SpoorSimView *view)
{
    const SpoorSimView *end = &g_array_index(views, SpoorSimView, views->len);
    for (const SpoorSimView *below = view; below < end; below++) {
        if (below != view && below->depth <= view->depth)
            break;
        if (below->text != NULL && below->text[0] != '\0')
            return below->text;
        if (below->desc != NULL && below->desc[0] != '\0')
            return below->desc;
    }
    return "";
}

/* g_markup_escape_text() leaves line ends and tabs, which a parser would turn into spaces in an attribute. */
static void write_attribute(GString *xml, const char *name, const char *value)
{
    if (value == NULL)
        return;
    g_string_append_c(xml, ' ');
    g_string_append(xml, name);
    g_string_append(xml, "=\"");
    while (*value != '\0') {
        size_t plain = strcspn(value, "&<>\"\n\r\t");
        g_string_append_len(xml, value, (gssize)plain);
        value += plain;
        if (*value != '\0')
            g_string_append_printf(xml, "&#%d;", *value++);
    }
    g_string_append_c(xml, '"');
}

static void write_view(GString *xml, const SpoorSimScene *scene, const SpoorSimView *view)
{
    g_string_append(xml, "<node");
    write_attribute(xml, "class", view->class_name);
    write_attribute(xml, "package", view->package != NULL ? view->package : scene->package);
    write_attribute(xml, "resource-id", view->id);
    write_attribute(xml, "text", view->text);
    write_attribute(xml, "content-desc", view->desc);
    write_attribute(xml, "hint", view->hint);
    for (int bit = 0; bit < SPOOR_WIDGET_FLAG_COUNT; bit++) {
        guint flag = 1U << bit;
        if ((view->flags & flag) != 0 || flag == SPOOR_WIDGET_ENABLED)
            write_attribute(xml, spoor_widget_flag_name(bit), (view->flags & flag) != 0 ? "true" : "false");
    }
    if (view->input_type != 0)
        g_string_append_printf(xml, " input-type=\"%d\"", view->input_type);
    g_string_append_printf(xml, " bounds=\"[%d,%d][%d,%d]\">", view->bounds.left, view->bounds.top,
                           view->bounds.right, view->bounds.bottom);
}

void spoor_sim_scene_write(const SpoorSimScene *scene, const GArray *views, GString *xml)
{
    g_string_printf(xml, "<hierarchy rotation=\"%d\">", scene->rotation);
    int open = 0;
    for (guint i = 0; i < views->len; i++) {
        const SpoorSimView *view = &g_array_index(views, SpoorSimView, i);
        for (; open > view->depth; open--)
            g_string_append(xml, "</node>");
        write_view(xml, scene, view);
        open++;
    }
    for (; open > 0; open--)
        g_string_append(xml, "</node>");
    g_string_append(xml, "</hierarchy>");
}
