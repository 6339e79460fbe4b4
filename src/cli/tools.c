#include "cli/tools.h"

#include <string.h>

#include "base/error.h"
#include "command/language.h"
#include "path/words.h"
#include "run/agent.h"

typedef struct {
    const char *name, *type, *description;
    const char
        *option; /* what stands before its value in the tool's line; NULL for a value that must be given */
} Parameter;

typedef struct {
    const char *name;
    enum {
        LINES,
        COMMAND,
        QUERY
    } kind;
    const char *description; /* NULL takes that of the command with its name */
    Parameter parameters[3];
} Tool;

/* clang-format off */
#define TARGET {"target", "string", "A path's name, run:ID or finding:ID"}

static const Tool tools[] = {
    {"look", COMMAND},
    {"act", LINES, "Run commands in order, up to the first that fails, and give the screen as look does",
     {{"commands", "string", "One command a line, such as: tap text=\"Log in\""}}},
    {"explore", COMMAND, "Let the explorer run for a number of steps, a time, or whichever ends first",
     {{"steps", "integer", "How many steps", "--steps"}, {"time", "string", "How long, such as 90s or 10m", "--time"}}},
    {"screenshot", QUERY, "Give a picture of the screen, with secrets painted over"},
    {"pages", QUERY, "List the pages that all runs have seen, with what is untried on each; the command goto leads to one"},
    {"paths", QUERY, "List the app's saved paths, with the result of their last replay"},
    {"findings", QUERY, "List the crashes and other bugs that the app has shown, in all runs"},
    {"ticket", QUERY, "Give a finding's bug ticket, with its steps and its stack", {{"id", "integer", "The finding's id"}}},
    {"replay", COMMAND, NULL, {TARGET, {"times", "integer", "How many attempts", "--times"}}},
    {"shrink", COMMAND, NULL, {TARGET, {"time", "string", "How long to search, such as 5m", "--time"}}},
    {0},
};
/* clang-format on */

static const Tool *find(const char *name)
{
    const Tool *tool = tools;
    while (tool->name != NULL && g_strcmp0(tool->name, name) != 0)
        tool++;
    return tool->name != NULL ? tool : NULL;
}

bool spoor_tool_exists(const char *name)
{
    return find(name) != NULL;
}

static void append_language(GString *out)
{
    g_string_append(out,
                    "\nCopy a SELECTOR from `widgets`, or write text=\"...\" for one of `texts`. A widget "
                    "with a `value` is a field. "
                    "Put texts in double quotes. $NAME types one of the tester's secrets. The commands:");
    g_autoptr(GArray) help = spoor_language_help();
    for (guint i = 0; i < help->len; i++) {
        const SpoorCommandHelp *command = &g_array_index(help, SpoorCommandHelp, i);
        if (command->is_event || spoor_agent_has_control(command->name))
            g_string_append_printf(out, "\n%s%s%s: %s", command->name, *command->usage != '\0' ? " " : "",
                                   command->usage, command->summary);
    }
}

static json_t *describe(const Tool *tool)
{
    SpoorCommandHelp command = {0};
    const char *summary = tool->description;
    if (summary == NULL && spoor_language_find(tool->name, &command))
        summary = command.summary;
    g_autoptr(GString) description = g_string_new(summary);
    g_string_append_c(description, '.');
    if (tool->kind == LINES)
        append_language(description);
    json_t *properties = json_object(), *required = json_array();
    for (const Parameter *parameter = tool->parameters; parameter->name != NULL; parameter++) {
        json_object_set_new(
            properties, parameter->name,
            json_pack("{ss ss}", "type", parameter->type, "description", parameter->description));
        if (parameter->option == NULL)
            json_array_append_new(required, json_string(parameter->name));
    }
    bool only_reads = tool->kind == QUERY || strcmp(tool->name, "look") == 0;
    return json_pack("{ss ss s{ss so so sb} s{sb}}", "name", tool->name, "description", description->str,
                     "inputSchema", "type", "object", "properties", properties, "required", required,
                     "additionalProperties", false, "annotations", "readOnlyHint", only_reads);
}

json_t *spoor_tools_list(void)
{
    json_t *list = json_array();
    for (const Tool *tool = tools; tool->name != NULL; tool++)
        json_array_append_new(list, describe(tool));
    return list;
}

/* Models also send lines as a list. NULL if the value has another type than the parameter. Caller frees. */
static char *text_of(const Tool *tool, const Parameter *parameter, const json_t *value)
{
    if (strcmp(parameter->type, "integer") == 0)
        return json_is_integer(value) ? g_strdup_printf("%" JSON_INTEGER_FORMAT, json_integer_value(value))
                                      : NULL;
    if (tool->kind != LINES || !json_is_array(value))
        return g_strdup(json_string_value(value));
    g_autoptr(GString) lines = g_string_new(NULL);
    for (size_t i = 0; i < json_array_size(value); i++) {
        if (!json_is_string(json_array_get(value, i)))
            return NULL;
        g_string_append_printf(lines, "%s\n", json_string_value(json_array_get(value, i)));
    }
    return g_strdup(lines->str);
}

static bool append_arguments(GString *line, const Tool *tool, const json_t *arguments, GError **error)
{
    size_t used = 0;
    for (const Parameter *parameter = tool->parameters; parameter->name != NULL; parameter++) {
        const json_t *value = json_object_get(arguments, parameter->name);
        used += value != NULL;
        if (parameter->option != NULL && (value == NULL || json_is_null(value)))
            continue;
        g_autofree char *text = text_of(tool, parameter, value);
        if (text == NULL)
            return spoor_fail(error, SPOOR_ERROR_INPUT, "give '%s' as %s", parameter->name,
                              *parameter->type == 'i' ? "an integer" : "a string");
        if (tool->kind == LINES) {
            g_string_assign(line, text);
            continue;
        }
        g_string_append_printf(line, " %s ", parameter->option != NULL ? parameter->option : "");
        spoor_word_append(line, text, false);
    }
    return used == json_object_size(arguments) ||
           spoor_fail(error, SPOOR_ERROR_INPUT, "%s takes only the arguments that its schema lists",
                      tool->name);
}

json_t *spoor_tool_request(const char *name, const json_t *arguments, GError **error)
{
    const Tool *tool = find(name);
    g_assert(tool != NULL);
    g_autoptr(GString) line = g_string_new(name);
    if (!append_arguments(line, tool, arguments, error))
        return NULL;
    if (strcmp(line->str, "explore") == 0 && tool->kind == COMMAND)
        return spoor_fail_null(error, SPOOR_ERROR_INPUT, "give 'steps' or 'time'");
    if (tool->kind == QUERY)
        return json_pack("{ss sI}", "query", name, "id",
                         json_integer_value(json_object_get(arguments, "id")));
    return json_pack("{ss}", "commands", line->str);
}
