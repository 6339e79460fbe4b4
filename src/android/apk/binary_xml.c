#include "android/apk/binary_xml.h"

enum {
    CHUNK_XML = 0x0003,
    CHUNK_START = 0x0102,
    CHUNK_END = 0x0103,
    CHUNK_IDS = 0x0180,
    ATTRIBUTE_BYTES = 20,
};

static void element_clear(void *element)
{
    g_array_unref(((SpoorXmlElement *)element)->attributes);
}

void spoor_binary_xml_free(SpoorBinaryXml *xml)
{
    g_array_unref(xml->elements);
    g_clear_pointer(&xml->pool, g_ptr_array_unref);
    g_free(xml);
}

static void add_element(SpoorBinaryXml *xml, SpoorSlice body, SpoorSlice ids, int depth)
{
    SpoorXmlElement element = {.name = spoor_pool_get(xml->pool, spoor_slice_u32(body, 4)),
                               .depth = depth,
                               .attributes = g_array_new(FALSE, FALSE, sizeof(SpoorXmlAttribute))};
    guint64 at = spoor_slice_u16(body, 8);
    guint stride = MAX(spoor_slice_u16(body, 10), ATTRIBUTE_BYTES);
    for (guint left = spoor_slice_u16(body, 12); left > 0 && spoor_slice_holds(body, at, ATTRIBUTE_BYTES);
         left--, at += stride) {
        guint32 name = spoor_slice_u32(body, at + 4);
        SpoorXmlAttribute attribute = {.id = spoor_slice_u32(ids, 4ULL * name),
                                       .name = spoor_pool_get(xml->pool, name),
                                       .value = spoor_value_read(body, at + 12, xml->pool)};
        g_array_append_val(element.attributes, attribute);
    }
    g_array_append_val(xml->elements, element);
}

SpoorBinaryXml *spoor_binary_xml_parse(GBytes *bytes)
{
    SpoorSlice rest = spoor_slice_of(bytes), ids = {0};
    SpoorChunk chunk;
    if (!spoor_chunk_next(&rest, &chunk) || chunk.type != CHUNK_XML)
        return NULL;
    g_autoptr(SpoorBinaryXml) xml = g_new0(SpoorBinaryXml, 1);
    xml->elements = g_array_new(FALSE, FALSE, sizeof(SpoorXmlElement));
    g_array_set_clear_func(xml->elements, element_clear);
    int depth = 0;
    for (rest = chunk.body; spoor_chunk_next(&rest, &chunk);) {
        if (chunk.type == SPOOR_CHUNK_STRINGS && xml->pool == NULL && !(xml->pool = spoor_pool_read(&chunk)))
            return NULL;
        if (chunk.type == CHUNK_IDS)
            ids = chunk.body;
        else if (chunk.type == CHUNK_START)
            add_element(xml, chunk.body, ids, depth++);
        else if (chunk.type == CHUNK_END)
            depth--;
    }
    return rest.size == 0 && xml->elements->len > 0 ? g_steal_pointer(&xml) : NULL;
}

SpoorValue spoor_xml_value(const SpoorXmlElement *element, SpoorAttributeId id)
{
    for (guint i = 0; i < element->attributes->len; i++) {
        const SpoorXmlAttribute *attribute = &g_array_index(element->attributes, SpoorXmlAttribute, i);
        if (attribute->id == id)
            return attribute->value;
    }
    return (SpoorValue){0};
}
