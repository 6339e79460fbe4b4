/* Android's binary XML, the form of a manifest, layout or menu in an APK. Pure. */
#pragma once

#include "android/apk/chunk.h"

/* Shrinkers strip the names of Android's attributes, but never these ids. */
typedef enum {
    SPOOR_ATTRIBUTE_NAME = 0x01010003,
    SPOOR_ATTRIBUTE_ENABLED = 0x0101000e,
    SPOOR_ATTRIBUTE_MIME_TYPE = 0x01010026,
    SPOOR_ATTRIBUTE_SCHEME = 0x01010027,
    SPOOR_ATTRIBUTE_HOST = 0x01010028,
    SPOOR_ATTRIBUTE_PATH = 0x0101002a,
    SPOOR_ATTRIBUTE_PATH_PREFIX = 0x0101002b,
    SPOOR_ATTRIBUTE_PATH_PATTERN = 0x0101002c,
    SPOOR_ATTRIBUTE_ID = 0x010100d0,
    SPOOR_ATTRIBUTE_TEXT = 0x0101014f,
    SPOOR_ATTRIBUTE_TITLE = 0x010101e1,
    SPOOR_ATTRIBUTE_ON_CLICK = 0x0101026f,
} SpoorAttributeId;

typedef struct {
    guint32 id; /* 0 for an attribute that is no resource, such as `package` */
    const char *name;
    SpoorValue value;
} SpoorXmlAttribute;

typedef struct {
    const char *name;
    int depth;
    GArray *attributes; /* of SpoorXmlAttribute */
} SpoorXmlElement;

typedef struct {
    GArray *elements; /* of SpoorXmlElement, in the order of the file */
    GPtrArray *pool;  /* owns all strings */
} SpoorBinaryXml;

/* NULL if it is no such file, or is damaged. */
SpoorBinaryXml *spoor_binary_xml_parse(GBytes *bytes);
void spoor_binary_xml_free(SpoorBinaryXml *xml);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpoorBinaryXml, spoor_binary_xml_free)

/* An empty value if the element lacks it. */
SpoorValue spoor_xml_value(const SpoorXmlElement *element, SpoorAttributeId id);
