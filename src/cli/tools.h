/* The tools of `spoor mcp`. Pure. */
#pragma once

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>

/* As tools/list gives them. Caller owns the result. */
json_t *spoor_tools_list(void);

bool spoor_tool_exists(const char *name);

/* The request of call.h that the tool, which must exist, stands for. `arguments` is nullable. Caller owns the
 * result. */
json_t *spoor_tool_request(const char *name, const json_t *arguments, GError **error);
