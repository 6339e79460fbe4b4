/* Reads and writes hierarchy XML. */
#include <libxml/parser.h>
#include <string.h>

#include "base/error.h"
#include "base/limits.h"
#include "screen/builder.h"

/* Keeps sums and products of coordinates far from overflow. */
enum {
    MAX_COORDINATE = 1000000
};

typedef struct {
    xmlParserCtxtPtr parser;
    SpoorScreenBuilder *builder;
    SpoorScreenContext stated; /* by the dump itself */
    int rotation;
    bool in_hierarchy;
    int depth, count;
    GError *error;
} Reader;

typedef struct {
    const char *name, *value; /* the value is not terminated, but the tag goes on after it */
    gsize length;
} Attribute;

static Attribute attribute_at(const xmlChar **attributes, int position)
{
    const xmlChar **parts = attributes + 5 * position;
    return (Attribute){.name = (const char *)parts[0],
                       .value = (const char *)parts[3],
                       .length = (gsize)(parts[4] - parts[3])};
}

static bool has_value(Attribute attribute, const char *value)
{
    return attribute.length == strlen(value) &&
           g_ascii_strncasecmp(attribute.value, value, attribute.length) == 0;
}

static bool is_label(Attribute attribute)
{
    return strcmp(attribute.name, "text") == 0 || strcmp(attribute.name, "content-desc") == 0;
}

static void read_numbers(Attribute attribute, int *numbers, int count)
{
    const char *at = attribute.value, *end = at + attribute.length;
    for (int i = 0; i < count; i++) {
        while (at < end && !g_ascii_isdigit(*at) && *at != '-')
            at++;
        char *after = NULL;
        gint64 number = at < end ? g_ascii_strtoll(at, &after, 10) : 0;
        numbers[i] = (int)CLAMP(number, -MAX_COORDINATE, MAX_COORDINATE);
        at = after != NULL ? after : at;
    }
}

static const char *keep(Reader *reader, Attribute attribute)
{
    return spoor_builder_keep(reader->builder, attribute.value, attribute.length);
}

static void read_root_attribute(Reader *reader, Attribute attribute)
{
    if (strcmp(attribute.name, "rotation") == 0)
        read_numbers(attribute, &reader->rotation, 1);
    else if (strcmp(attribute.name, "width") == 0)
        read_numbers(attribute, &reader->stated.width, 1);
    else if (strcmp(attribute.name, "height") == 0)
        read_numbers(attribute, &reader->stated.height, 1);
    else if (strcmp(attribute.name, "package") == 0)
        reader->stated.package = keep(reader, attribute);
    else if (strcmp(attribute.name, "activity") == 0)
        reader->stated.activity = keep(reader, attribute);
    else if (strcmp(attribute.name, "unreadable") == 0)
        reader->stated.unreadable = keep(reader, attribute);
}

static const struct {
    const char *name;
    glong offset;
} text_attributes[] = {
    {"class", G_STRUCT_OFFSET(SpoorWidget, class_name)},  {"package", G_STRUCT_OFFSET(SpoorWidget, package)},
    {"resource-id", G_STRUCT_OFFSET(SpoorWidget, id)},    {"text", G_STRUCT_OFFSET(SpoorWidget, text)},
    {"content-desc", G_STRUCT_OFFSET(SpoorWidget, desc)}, {"hint", G_STRUCT_OFFSET(SpoorWidget, hint)},
};

static void read_widget_attribute(Reader *reader, SpoorWidget *widget, Attribute attribute)
{
    if (attribute.length == 0)
        return;
    if (has_value(attribute, "false") && !is_label(attribute)) {
        if (strcmp(attribute.name, "enabled") == 0)
            widget->flags &= ~(guint)SPOOR_WIDGET_ENABLED;
        return;
    }
    for (gsize i = 0; i < G_N_ELEMENTS(text_attributes); i++) {
        if (strcmp(attribute.name, text_attributes[i].name) == 0) {
            G_STRUCT_MEMBER(const char *, widget, text_attributes[i].offset) = keep(reader, attribute);
            return;
        }
    }
    for (int bit = 0; bit < SPOOR_WIDGET_FLAG_COUNT; bit++) {
        if (strcmp(attribute.name, spoor_widget_flag_name(bit)) == 0) {
            widget->flags |= has_value(attribute, "true") ? 1U << bit : 0;
            return;
        }
    }
    if (strcmp(attribute.name, "bounds") == 0) {
        int edges[4];
        read_numbers(attribute, edges, 4);
        widget->bounds = (SpoorRect){edges[0], edges[1], edges[2], edges[3]};
    } else if (strcmp(attribute.name, "index") != 0 && strcmp(attribute.name, "displayed") != 0) {
        const char *name = spoor_builder_keep(reader->builder, attribute.name, strlen(attribute.name));
        spoor_builder_add_extra(reader->builder, name, keep(reader, attribute));
    }
}

static void read_widget(Reader *reader, const char *tag, const xmlChar **attributes, int count)
{
    SpoorWidget widget = {.class_name = "",
                          .package = "",
                          .id = "",
                          .text = "",
                          .desc = "",
                          .hint = "",
                          .flags = SPOOR_WIDGET_ENABLED,
                          .depth = reader->depth++};
    if (reader->depth > SPOOR_MAX_DUMP_DEPTH || ++reader->count > SPOOR_MAX_DUMP_NODES) {
        if (reader->error == NULL)
            spoor_fail(&reader->error, SPOOR_ERROR_INPUT,
                       "the dump is past the limit of %d widgets or %d levels", SPOOR_MAX_DUMP_NODES,
                       SPOOR_MAX_DUMP_DEPTH);
        xmlStopParser(reader->parser);
        return;
    }
    for (int i = 0; i < count; i++)
        if (attributes[5 * i + 1] == NULL) /* a prefixed name is not Android's */
            read_widget_attribute(reader, &widget, attribute_at(attributes, i));
    if (*widget.class_name == '\0' && strcmp(tag, "node") != 0)
        widget.class_name = spoor_builder_keep(reader->builder, tag, strlen(tag));
    spoor_builder_add(reader->builder, &widget);
}

static void on_start(void *data, const xmlChar *tag, const xmlChar *prefix G_GNUC_UNUSED,
                     const xmlChar *uri G_GNUC_UNUSED, int namespace_count G_GNUC_UNUSED,
                     const xmlChar **namespaces G_GNUC_UNUSED, int count, int defaulted G_GNUC_UNUSED,
                     const xmlChar **attributes)
{
    Reader *reader = data;
    if (reader->in_hierarchy) {
        read_widget(reader, (const char *)tag, attributes, count);
    } else if (strcmp((const char *)tag, "hierarchy") == 0) {
        reader->in_hierarchy = true;
        for (int i = 0; i < count; i++)
            read_root_attribute(reader, attribute_at(attributes, i));
    }
}

static void on_end(void *data, const xmlChar *tag G_GNUC_UNUSED, const xmlChar *prefix G_GNUC_UNUSED,
                   const xmlChar *uri G_GNUC_UNUSED)
{
    Reader *reader = data;
    if (reader->depth > 0)
        reader->depth--;
    else
        reader->in_hierarchy = false;
}

#if LIBXML_VERSION >= 21200
static void on_error(void *data, const xmlError *problem)
#else
static void on_error(void *data, xmlError *problem)
#endif
{
    Reader *reader = data;
    if (problem->level != XML_ERR_FATAL || reader->error != NULL)
        return;
    g_autofree char *message =
        g_strchomp(g_utf8_make_valid(problem->message != NULL ? problem->message : "", -1));
    spoor_fail(&reader->error, SPOOR_ERROR_INPUT,
               "the dump is damaged (line %d of its XML: %s); take it again", problem->line, message);
    xmlStopParser(reader->parser);
}

static void read_xml(Reader *reader, const GString *xml)
{
    xmlSAXHandler handler = {.initialized = XML_SAX2_MAGIC,
                             .startElementNs = on_start,
                             .endElementNs = on_end,
                             .serror = on_error};
    xmlInitParser();
    reader->parser = xmlCreatePushParserCtxt(&handler, reader, NULL, 0, NULL);
    /* Entities are safe to expand, since the repair has cut off any DOCTYPE. */
    xmlCtxtUseOptions(reader->parser, XML_PARSE_NONET | XML_PARSE_HUGE | XML_PARSE_NOENT);
    xmlParseChunk(reader->parser, xml->str, (int)xml->len, 1);
    xmlFreeParserCtxt(reader->parser);
}

SpoorScreen *spoor_screen_parse(const char *xml, gssize length, const SpoorScreenContext *context,
                                GError **error)
{
    gsize size = length < 0 ? strlen(xml) : (gsize)length;
    if (size > SPOOR_MAX_DUMP_BYTES)
        return spoor_fail_null(error, SPOOR_ERROR_INPUT, "the dump is past the limit of %d MiB",
                               SPOOR_MAX_DUMP_BYTES >> 20);
    g_autoptr(GString) repaired = spoor_dump_repair(xml, size, error);
    if (repaired == NULL)
        return NULL;
    g_autoptr(SpoorScreenBuilder) builder = spoor_builder_new();
    Reader reader = {.builder = builder};
    read_xml(&reader, repaired);
    if (reader.error != NULL) {
        g_propagate_error(error, reader.error);
        return NULL;
    }
    SpoorScreenContext known = context != NULL ? *context : reader.stated;
    if (known.width <= 0 || known.height <= 0) {
        known.width = reader.stated.width;
        known.height = reader.stated.height;
    }
    return spoor_builder_finish(g_steal_pointer(&builder), &known, reader.rotation & 3);
}

/* g_markup_escape_text() leaves tabs and line ends, which a parser would turn into spaces. */
static void write_attribute(GString *out, const char *name, const char *value)
{
    if (value == NULL || *value == '\0')
        return;
    g_string_append(g_string_append_c(out, ' '), name);
    g_string_append(out, "=\"");
    for (; *value != '\0'; value++) {
        if ((guchar)*value < 0x20 || *value == '"' || *value == '&' || *value == '<' || *value == '=')
            g_string_append_printf(out, "&#%d;", *value);
        else
            g_string_append_c(out, *value);
    }
    g_string_append_c(out, '"');
}

static void write_widget(GString *out, const SpoorWidget *widget)
{
    g_string_append(out, "<node");
    for (gsize i = 0; i < G_N_ELEMENTS(text_attributes); i++)
        write_attribute(out, text_attributes[i].name,
                        G_STRUCT_MEMBER(const char *, widget, text_attributes[i].offset));
    for (int bit = 0; bit < SPOOR_WIDGET_FLAG_COUNT; bit++) {
        bool set = widget->flags & 1U << bit;
        bool set_by_default = 1U << bit == SPOOR_WIDGET_ENABLED;
        if (set != set_by_default)
            write_attribute(out, spoor_widget_flag_name(bit), set ? "true" : "false");
    }
    for (const char *const *extra = widget->extras; *extra != NULL; extra += 2)
        write_attribute(out, extra[0], extra[1]);
    SpoorRect box = widget->bounds;
    g_string_append_printf(out, " bounds=\"[%d,%d][%d,%d]\"%s>\n", box.left, box.top, box.right, box.bottom,
                           widget->end == widget + 1 ? "/" : "");
}

char *spoor_screen_to_xml(const SpoorScreen *screen)
{
    GString *out = g_string_new(NULL);
    g_string_printf(out, "<hierarchy rotation=\"%d\" width=\"%d\" height=\"%d\"", screen->rotation,
                    screen->width, screen->height);
    write_attribute(out, "package", screen->package);
    write_attribute(out, "activity", screen->activity);
    write_attribute(out, "unreadable", screen->unreadable);
    g_string_append(out, ">\n");
    for (const SpoorWidget *widget = screen->widgets; widget < screen->widgets + screen->count; widget++) {
        write_widget(out, widget);
        for (const SpoorWidget *open = widget->parent; open != NULL && open->end == widget + 1;
             open = open->parent)
            g_string_append(out, "</node>\n");
    }
    return g_string_free(g_string_append(out, "</hierarchy>\n"), FALSE);
}
