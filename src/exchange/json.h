/* JSON that is safe to show. Any thread. The caller owns each result. */
#pragma once

#include <glib.h>
#include <jansson.h>

/* A JSON string from any bytes, or null for NULL. */
json_t *spoor_json_text(const char *text);

/* A list of such strings. */
json_t *spoor_json_texts(const GPtrArray *texts);

/* Indented, with every character escaped that a terminal would obey or a YAML reader would refuse. */
char *spoor_json_format(const json_t *value);
