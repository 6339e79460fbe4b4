/* Turns a model's XML into elements, and checks them against the schema. */
#include "sim/model.h"

#include <libxml/SAX2.h>
#include <libxml/parser.h>

#include "base/error.h"
#include "base/limits.h"
#include "path/verb.h"

enum {
    MAX_DEPTH = 64,
    MAX_ELEMENTS = 200000,
};

typedef struct {
    xmlParserCtxt *parser;
    int skipped_lines;
    SpoorSimElement *root;
    SpoorSimElement *open; /* the innermost element that has not ended */
    SpoorSimElement *last; /* its last child so far */
    int depth, count;
    GError *error;
} Reader;

bool spoor_sim_fail_at(GError **error, int line, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return spoor_fail(error, SPOOR_ERROR_INPUT, "%d: %s", line, message);
}

const SpoorSimAttribute *spoor_sim_attribute(const SpoorSimElement *element, const char *name)
{
    for (guint i = 0; i < element->attributes->len; i++) {
        const SpoorSimAttribute *attribute = &g_array_index(element->attributes, SpoorSimAttribute, i);
        if (g_str_equal(attribute->spec->name, name))
            return attribute;
    }
    return NULL;
}

const char *spoor_sim_word(const SpoorSimElement *element, const char *name)
{
    const SpoorSimAttribute *attribute = spoor_sim_attribute(element, name);
    return attribute != NULL ? attribute->text : NULL;
}

bool spoor_sim_has_role(const SpoorSimElement *element, unsigned roles)
{
    return (spoor_sim_tag_spec(element->tag)->role & roles) != 0;
}

bool spoor_sim_handles(const SpoorSimElement *element, const char *event)
{
    return element->tag == SPOOR_TAG_ON && g_ascii_strcasecmp(spoor_sim_word(element, "event"), event) == 0;
}

static void clear_attribute(SpoorSimAttribute *attribute)
{
    g_free(attribute->text);
    g_clear_pointer(&attribute->expression, spoor_sim_expression_free);
    g_clear_pointer(&attribute->pattern, g_regex_unref);
}

void spoor_sim_element_free(SpoorSimElement *element)
{
    while (element->children != NULL) {
        SpoorSimElement *child = element->children;
        element->children = child->next;
        spoor_sim_element_free(child);
    }
    g_array_unref(element->attributes);
    g_free(element->package);
    g_free(element->class_name);
    g_free(element);
}

static int current_line(const Reader *reader)
{
    return reader->skipped_lines + xmlSAX2GetLineNumber(reader->parser);
}

static char *spelled_out(const char *names)
{
    g_auto(GStrv) words = g_strsplit(names, "|", -1);
    return g_strjoinv(", ", words);
}

static bool add_attribute(SpoorSimElement *element, const char *name, char *value, GError **error)
{
    g_autofree char *text = value;
    const SpoorSimTagSpec *tag = spoor_sim_tag_spec(element->tag);
    const SpoorSimAttributeSpec *spec = spoor_sim_attribute_find(name);
    if (spec == NULL ||
        (spoor_choice_index(tag->required, name) < 0 && spoor_choice_index(tag->optional, name) < 0)) {
        bool both = tag->required[0] != '\0' && tag->optional[0] != '\0';
        g_autofree char *all = g_strconcat(tag->required, both ? "|" : "", tag->optional, NULL);
        g_autofree char *known = spelled_out(all);
        return spoor_sim_fail_at(error, element->line, "<%s> has no attribute %s; it takes %s", tag->name,
                                 name, known);
    }
    if (spoor_sim_attribute(element, spec->name) != NULL)
        return spoor_sim_fail_at(error, element->line, "<%s> has %s twice", tag->name, spec->name);
    if (strlen(text) > SPOOR_MAX_LINE_BYTES)
        return spoor_sim_fail_at(error, element->line, "%s is longer than the limit of %d bytes", spec->name,
                                 SPOOR_MAX_LINE_BYTES);
    if (spec->type != SPOOR_VALUE_TEMPLATE && spec->type != SPOOR_VALUE_PATTERN)
        g_strstrip(text);

    SpoorSimAttribute attribute = {.spec = spec};
    if (spec->type == SPOOR_VALUE_CHOICE) {
        attribute.number = spoor_choice_index(spec->choices, text);
        if (attribute.number < 0) {
            g_autofree char *known = spelled_out(spec->choices);
            return spoor_sim_fail_at(error, element->line, "%s=\"%s\" is not one of %s", spec->name, text,
                                     known);
        }
    }
    attribute.text = g_steal_pointer(&text);
    g_array_append_val(element->attributes, attribute);
    return true;
}

/* `attributes` holds five pointers for each: name, prefix, namespace, and the value's start and end. */
static bool add_attributes(SpoorSimElement *element, const xmlChar **attributes, int count, GError **error)
{
    for (const xmlChar **each = attributes; count > 0; count--, each += 5) {
        char *value = g_strndup((const char *)each[3], each[4] - each[3]);
        if (!add_attribute(element, (const char *)each[0], value, error))
            return false;
    }
    const SpoorSimTagSpec *tag = spoor_sim_tag_spec(element->tag);
    g_auto(GStrv) required = g_strsplit(tag->required, "|", -1);
    for (char **name = required; *name != NULL; name++) {
        if (spoor_sim_attribute(element, *name) == NULL)
            return spoor_sim_fail_at(error, element->line, "<%s> needs %s=\"...\"", tag->name, *name);
    }
    return true;
}

static bool check_place(Reader *reader, SpoorSimTag tag, const char *name)
{
    int line = current_line(reader);
    if (reader->open == NULL && tag != SPOOR_TAG_APP)
        return spoor_sim_fail_at(&reader->error, line,
                                 "this is not an app model: it starts with <%s>, not <app>", name);
    if (tag == SPOOR_TAG_COUNT)
        return spoor_sim_fail_at(&reader->error, line,
                                 "there is no element <%s>; docs/app-models.md lists them", name);
    if (reader->open != NULL &&
        (spoor_sim_tag_spec(reader->open->tag)->holds & spoor_sim_tag_spec(tag)->role) == 0)
        return spoor_sim_fail_at(&reader->error, line, "<%s> cannot stand in <%s>", name,
                                 spoor_sim_tag_spec(reader->open->tag)->name);
    if (reader->depth >= MAX_DEPTH)
        return spoor_sim_fail_at(&reader->error, line, "elements nest deeper than the limit of %d",
                                 MAX_DEPTH);
    if (reader->count >= MAX_ELEMENTS)
        return spoor_sim_fail_at(&reader->error, line, "the model has more elements than the limit of %d",
                                 MAX_ELEMENTS);
    return true;
}

/* The format is looked at first, since a later one may have attributes that are unknown here. */
static bool check_format(Reader *reader, const xmlChar **attributes, int count)
{
    for (const xmlChar **each = attributes; count > 0; count--, each += 5) {
        g_autofree char *value = g_strndup((const char *)each[3], each[4] - each[3]);
        if (g_ascii_strcasecmp((const char *)each[0], "format") == 0 &&
            g_ascii_strtoll(value, NULL, 10) != SPOOR_SIM_MODEL_FORMAT)
            return spoor_sim_fail_at(
                &reader->error, current_line(reader),
                "the model is in format \"%s\", and this spoor reads format %d; upgrade spoor", value,
                SPOOR_SIM_MODEL_FORMAT);
    }
    return true;
}

static void on_start(void *data, const xmlChar *name, G_GNUC_UNUSED const xmlChar *prefix,
                     G_GNUC_UNUSED const xmlChar *uri, G_GNUC_UNUSED int namespace_count,
                     G_GNUC_UNUSED const xmlChar **namespaces, int count, G_GNUC_UNUSED int defaulted,
                     const xmlChar **attributes)
{
    Reader *reader = data;
    SpoorSimTag tag = spoor_sim_tag_find((const char *)name);
    if (reader->error != NULL || !check_place(reader, tag, (const char *)name) ||
        (tag == SPOOR_TAG_APP && !check_format(reader, attributes, count))) {
        xmlStopParser(reader->parser);
        return;
    }
    SpoorSimElement *element = g_new0(SpoorSimElement, 1);
    element->tag = tag;
    element->line = current_line(reader);
    element->parent = reader->open;
    element->attributes = g_array_new(FALSE, FALSE, sizeof(SpoorSimAttribute));
    g_array_set_clear_func(element->attributes, (GDestroyNotify)clear_attribute);
    if (reader->last != NULL)
        reader->last->next = element;
    else if (reader->open != NULL)
        reader->open->children = element;
    else
        reader->root = element;
    reader->open = element;
    reader->last = NULL;
    reader->depth++;
    reader->count++;
    if (!add_attributes(element, attributes, count, &reader->error))
        xmlStopParser(reader->parser);
}

static void on_end(void *data, G_GNUC_UNUSED const xmlChar *name, G_GNUC_UNUSED const xmlChar *prefix,
                   G_GNUC_UNUSED const xmlChar *uri)
{
    Reader *reader = data;
    if (reader->error != NULL)
        return;
    reader->last = reader->open;
    reader->open = reader->open->parent;
    reader->depth--;
}

static void refuse(Reader *reader, const char *why)
{
    if (reader->error == NULL)
        spoor_sim_fail_at(&reader->error, current_line(reader), "%s", why);
    xmlStopParser(reader->parser);
}

static void on_text(void *data, const xmlChar *text, int length)
{
    for (int i = 0; i < length; i++) {
        if (!g_ascii_isspace(text[i])) {
            refuse(data, "text cannot stand between elements; write it as text=\"...\"");
            return;
        }
    }
}

static void on_doctype(void *data, G_GNUC_UNUSED const xmlChar *name, G_GNUC_UNUSED const xmlChar *public_id,
                       G_GNUC_UNUSED const xmlChar *system_id)
{
    refuse(data, "a model has no DOCTYPE; remove it");
}

static void on_error(void *data, xmlError *fault)
{
    Reader *reader = data;
    if (fault->level < XML_ERR_ERROR || reader->error != NULL)
        return;
    g_autofree char *message = g_strchomp(g_utf8_make_valid(fault->message, -1));
    spoor_sim_fail_at(&reader->error, reader->skipped_lines + fault->line, "not well-formed XML: %s",
                      message);
}

SpoorSimElement *spoor_sim_elements_parse(const char *text, GError **error)
{
    Reader reader = {0};
    for (; g_ascii_isspace(*text); text++)
        reader.skipped_lines += *text == '\n';
    if (*text == '\0') {
        spoor_sim_fail_at(error, 1, "the file is empty; a model starts with <app>");
        return NULL;
    }

    xmlSAXHandler handler = {
        .initialized = XML_SAX2_MAGIC,
        .startElementNs = on_start,
        .endElementNs = on_end,
        .characters = on_text,
        .cdataBlock = on_text,
        .internalSubset = on_doctype,
        .serror = (xmlStructuredErrorFunc)on_error,
    };
    reader.parser = xmlCreatePushParserCtxt(&handler, &reader, NULL, 0, NULL);
    xmlCtxtUseOptions(reader.parser,
                      XML_PARSE_NONET | XML_PARSE_NOENT | XML_PARSE_IGNORE_ENC | XML_PARSE_HUGE);
    int status = xmlParseChunk(reader.parser, text, (int)strlen(text), 1);
    if (reader.error == NULL && (status != 0 || reader.root == NULL))
        refuse(&reader, "not well-formed XML");
    if (reader.parser->myDoc != NULL)
        xmlFreeDoc(reader.parser->myDoc);
    xmlFreeParserCtxt(reader.parser);

    if (reader.error != NULL) {
        g_propagate_error(error, reader.error);
        g_clear_pointer(&reader.root, spoor_sim_element_free);
    }
    return reader.root;
}
