#include "android/manifest.h"

#include <stdbool.h>
#include <string.h>

#include "base/text.h"
#include "screen/activity.h"

/* Of links, of launchers, and of each kind of part in one filter. */
enum {
    MAX_KEPT = 500
};

/* Shrinkers strip attributes' names, but never their ids. */
#define ATTRIBUTE_NAME "(0x01010003)="
#define ATTRIBUTE_ENABLED "(0x0101000e)="
#define ATTRIBUTE_SCHEME "(0x01010027)="
#define ATTRIBUTE_HOST "(0x01010028)="
#define ATTRIBUTE_PATH "(0x0101002a)="
#define ATTRIBUTE_PATH_PREFIX "(0x0101002b)="
#define ATTRIBUTE_PATH_PATTERN "(0x0101002c)="
#define ATTRIBUTE_TYPE "(0x01010026)="

/* An intent filter, whose parts combine freely whichever <data> element holds them. */
typedef struct {
    GPtrArray *names; /* of its actions and categories */
    GPtrArray *schemes, *hosts, *paths;
    bool typed;
} Filter;

typedef struct {
    SpoorManifest result;
    const char *package;
    const char *element;
    char *activity; /* the enabled activity or alias now being read */
    gsize activity_indent;
    Filter filter;
    GHashTable *declared; /* borrows the result's activities */
} Scan;

static bool holds(GPtrArray *strings, const char *text)
{
    return g_ptr_array_find_with_equal_func(strings, text, g_str_equal, NULL);
}

/* Takes `text`, which is nullable. */
static void add_new(GPtrArray *strings, char *text)
{
    if (text != NULL && strings->len < MAX_KEPT && !holds(strings, text))
        g_ptr_array_add(strings, text);
    else
        g_free(text);
}

/* NULL for another attribute, or for a reference to a resource. */
static char *string_value(const char *line, const char *attribute)
{
    const char *value = strstr(line, attribute);
    if (value == NULL || value[strlen(attribute)] != '"')
        return NULL;
    value += strlen(attribute) + 1;
    return g_strndup(value, strcspn(value, "\""));
}

/* Something that a host or path with wildcards matches. Takes `pattern`, which is nullable. */
static char *instance_of(char *pattern)
{
    if (pattern == NULL)
        return NULL;
    GString *text = g_string_new(pattern);
    g_free(pattern);
    g_string_replace(text, ".*", "1", 0);
    g_string_replace(text, "*", "www", 0);
    g_string_replace(text, "\\", "", 0);
    return g_string_free(text, false);
}

static void add_links(Scan *scan, const char *scheme)
{
    const Filter *filter = &scan->filter;
    if (strcmp(scheme, "file") == 0 || strcmp(scheme, "content") == 0 || *scheme == '\0')
        return;
    GPtrArray *links = scan->result.links;
    for (guint i = 0; i < MAX(filter->hosts->len, 1) && links->len < MAX_KEPT; i++) {
        const char *host = filter->hosts->len > 0 ? filter->hosts->pdata[i] : "";
        guint paths = *host != '\0' ? filter->paths->len : 0;
        for (guint j = 0; j < MAX(paths, 1); j++) {
            const char *path = paths > 0 ? filter->paths->pdata[j] : "";
            add_new(links,
                    g_strconcat(scheme, "://", host, *path == '\0' || *path == '/' ? "" : "/", path, NULL));
        }
    }
}

static void finish_filter(Scan *scan)
{
    Filter *filter = &scan->filter;
    if (scan->activity != NULL && holds(filter->names, "android.intent.action.MAIN") &&
        holds(filter->names, "android.intent.category.LAUNCHER"))
        add_new(scan->result.launchers, g_strdup(scan->activity));
    if (scan->activity != NULL && !filter->typed && holds(filter->names, "android.intent.action.VIEW") &&
        holds(filter->names, "android.intent.category.BROWSABLE")) {
        for (guint i = 0; i < filter->schemes->len; i++)
            add_links(scan, filter->schemes->pdata[i]);
    }
    GPtrArray *parts[] = {filter->names, filter->schemes, filter->hosts, filter->paths};
    for (guint i = 0; i < G_N_ELEMENTS(parts); i++)
        g_ptr_array_set_size(parts[i], 0);
    filter->typed = false;
}

static bool is_element(const Scan *scan, const char *name)
{
    return g_str_has_prefix(scan->element, name) && strchr(" ", scan->element[strlen(name)]) != NULL;
}

static void read_element(Scan *scan, const char *element, gsize indent)
{
    scan->element = element;
    bool left_activity = indent <= scan->activity_indent;
    if (left_activity || is_element(scan, "intent-filter") || is_element(scan, "meta-data"))
        finish_filter(scan);
    if (left_activity)
        g_clear_pointer(&scan->activity, g_free);
    if (is_element(scan, "activity") || is_element(scan, "activity-alias")) {
        finish_filter(scan);
        scan->activity_indent = indent;
    }
}

static void read_activity_attribute(Scan *scan, const char *line)
{
    g_autofree char *name = string_value(line, ATTRIBUTE_NAME);
    if (name != NULL) {
        g_free(scan->activity);
        scan->activity = spoor_activity_expand(scan->package, name);
        if (is_element(scan, "activity") && !g_hash_table_contains(scan->declared, scan->activity)) {
            char *declared = g_strdup(scan->activity);
            g_ptr_array_add(scan->result.activities, declared);
            g_hash_table_add(scan->declared, declared);
        }
    } else if (strstr(line, ATTRIBUTE_ENABLED "false") != NULL ||
               strstr(line, ATTRIBUTE_ENABLED "(type 0x12)0x0") != NULL) {
        g_clear_pointer(&scan->activity, g_free);
    }
}

static void read_attribute(Scan *scan, const char *line)
{
    Filter *filter = &scan->filter;
    if (is_element(scan, "activity") || is_element(scan, "activity-alias")) {
        read_activity_attribute(scan, line);
    } else if (is_element(scan, "action") || is_element(scan, "category")) {
        add_new(filter->names, string_value(line, ATTRIBUTE_NAME));
    } else if (is_element(scan, "data")) {
        add_new(filter->schemes, string_value(line, ATTRIBUTE_SCHEME));
        add_new(filter->hosts, instance_of(string_value(line, ATTRIBUTE_HOST)));
        add_new(filter->paths, string_value(line, ATTRIBUTE_PATH));
        add_new(filter->paths, string_value(line, ATTRIBUTE_PATH_PREFIX));
        add_new(filter->paths, instance_of(string_value(line, ATTRIBUTE_PATH_PATTERN)));
        filter->typed |= strstr(line, ATTRIBUTE_TYPE) != NULL;
    }
}

static GPtrArray *strings_new(void)
{
    return g_ptr_array_new_with_free_func(g_free);
}

SpoorManifest spoor_manifest_parse(const char *tree, const char *package)
{
    g_autoptr(GPtrArray) names = strings_new();
    g_autoptr(GPtrArray) schemes = strings_new();
    g_autoptr(GPtrArray) hosts = strings_new();
    g_autoptr(GPtrArray) paths = strings_new();
    g_autoptr(GHashTable) declared = g_hash_table_new(g_str_hash, g_str_equal);
    Scan scan = {.result = {strings_new(), strings_new(), strings_new()},
                 .package = package,
                 .element = "",
                 .filter = {names, schemes, hosts, paths},
                 .declared = declared};
    g_autofree char *copy = g_strdup(tree);
    char *cursor = copy;
    for (const char *line = NULL; (line = spoor_text_next_line(&cursor)) != NULL;) {
        gsize indent = strspn(line, " ");
        if (g_str_has_prefix(line + indent, "E: "))
            read_element(&scan, line + indent + strlen("E: "), indent);
        else if (g_str_has_prefix(line + indent, "A: "))
            read_attribute(&scan, line);
    }
    read_element(&scan, "", 0);
    return scan.result;
}

void spoor_manifest_clear(SpoorManifest *manifest)
{
    g_clear_pointer(&manifest->activities, g_ptr_array_unref);
    g_clear_pointer(&manifest->launchers, g_ptr_array_unref);
    g_clear_pointer(&manifest->links, g_ptr_array_unref);
}
