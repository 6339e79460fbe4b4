/* What an import or export left out or changed: arrays of strings. Main thread only. */
#pragma once

#include <glib.h>
#include <jansson.h>

/* Shows each on standard error. */
void spoor_cli_warn_all(const GPtrArray *warnings);

/* Caller owns the result. */
json_t *spoor_cli_warnings_json(const GPtrArray *warnings);
