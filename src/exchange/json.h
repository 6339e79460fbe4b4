/* JSON that is safe to show. Any thread. The caller owns each new value. */
#pragma once

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>

/* A JSON string from any bytes, or null for NULL. */
json_t *spoor_json_text(const char *text);

/* A list of such strings. The second takes an array that ends in NULL. */
json_t *spoor_json_texts(const GPtrArray *texts);
json_t *spoor_json_strings(const char *const *texts);

/* A member of `object`, borrowed; NULL if it is missing or no string. */
const char *spoor_json_text_at(const json_t *object, const char *key);

/* A number, or null if it is not `known`. */
json_t *spoor_json_number(bool known, gint64 number);

typedef struct {
    const char *key;
    json_t *value;
} SpoorJsonField;

/* For an object with too many keys to read as a json_pack() format. A field with no key ends the list. Takes
 * the values. */
json_t *spoor_json_object(const SpoorJsonField *fields);

/* Indented, with every character escaped that a terminal would obey or a YAML reader would refuse. */
char *spoor_json_format(const json_t *value);

/* The same on one line, with no line end. */
char *spoor_json_line(const json_t *value);
