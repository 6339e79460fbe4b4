#include "android/apk/manifest.h"

#include <string.h>

#include "base/text.h"
#include "screen/activity.h"

/* Of links, of launchers, and of each kind of part in one filter. */
enum {
    MAX_KEPT = 500
};

/* An intent filter, whose parts combine freely whichever <data> element holds them. */
typedef struct {
    GPtrArray *actions, *categories, *schemes, *hosts, *paths;
    bool typed;
} Filter;

typedef struct {
    SpoorManifest *manifest;
    const SpoorResources *resources;
    char *activity; /* the enabled activity or alias now being read */
    int activity_depth;
    Filter filter;
} Scan;

static bool holds(GPtrArray *strings, const char *text)
{
    return spoor_texts_have(strings, text);
}

/* Takes `text`, which is nullable. */
static void add_new(GPtrArray *strings, char *text)
{
    if (text != NULL && strings->len < MAX_KEPT && !holds(strings, text))
        g_ptr_array_add(strings, text);
    else
        g_free(text);
}

static const char *text_of(const Scan *scan, const SpoorXmlElement *element, SpoorAttributeId id)
{
    return spoor_resources_resolve(scan->resources, spoor_xml_value(element, id)).text;
}

/* Something that a host or path with wildcards matches. `pattern` is nullable. */
static char *instance_of(const char *pattern)
{
    if (pattern == NULL)
        return NULL;
    GString *text = g_string_new(pattern);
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
    GPtrArray *links = scan->manifest->links;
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

static void use_filter(Scan *scan)
{
    const Filter *filter = &scan->filter;
    if (holds(filter->actions, "android.intent.action.MAIN") &&
        holds(filter->categories, "android.intent.category.LAUNCHER"))
        add_new(scan->manifest->launchers, g_strdup(scan->activity));
    if (!filter->typed && holds(filter->actions, "android.intent.action.VIEW") &&
        holds(filter->categories, "android.intent.category.BROWSABLE")) {
        for (guint i = 0; i < filter->schemes->len; i++)
            add_links(scan, filter->schemes->pdata[i]);
    }
    char *declared = g_hash_table_lookup(scan->manifest->named, scan->activity);
    for (guint i = 0; declared != NULL && i < filter->actions->len; i++)
        if (!g_str_has_prefix(filter->actions->pdata[i], "android."))
            g_hash_table_insert(scan->manifest->named, g_strdup(filter->actions->pdata[i]), declared);
}

static void finish_filter(Scan *scan)
{
    Filter *filter = &scan->filter;
    if (scan->activity != NULL)
        use_filter(scan);
    GPtrArray *parts[] = {filter->actions, filter->categories, filter->schemes, filter->hosts, filter->paths};
    for (guint i = 0; i < G_N_ELEMENTS(parts); i++)
        g_ptr_array_set_size(parts[i], 0);
    filter->typed = false;
}

static void read_activity(Scan *scan, const SpoorXmlElement *element, const char *name)
{
    SpoorManifest *manifest = scan->manifest;
    g_autofree char *activity = spoor_activity_expand(manifest->package, name);
    if (g_str_equal(element->name, "activity") && !g_hash_table_contains(manifest->named, activity)) {
        char *declared = g_strdup(activity);
        g_ptr_array_add(manifest->activities, declared);
        g_hash_table_insert(manifest->named, g_strdup(activity), declared);
    }
    scan->activity_depth = element->depth;
    if (!spoor_resources_resolve(scan->resources, spoor_xml_value(element, SPOOR_ATTRIBUTE_ENABLED)).is_false)
        scan->activity = g_steal_pointer(&activity);
}

static void read_element(Scan *scan, const SpoorXmlElement *element)
{
    Filter *filter = &scan->filter;
    const char *name = text_of(scan, element, SPOOR_ATTRIBUTE_NAME);
    bool is_activity = g_str_equal(element->name, "activity") || g_str_equal(element->name, "activity-alias");
    if (is_activity || element->depth <= scan->activity_depth + 1)
        finish_filter(scan);
    if (is_activity || element->depth <= scan->activity_depth)
        g_clear_pointer(&scan->activity, g_free);
    if (is_activity && name != NULL) {
        read_activity(scan, element, name);
    } else if (g_str_equal(element->name, "action")) {
        add_new(filter->actions, g_strdup(name));
    } else if (g_str_equal(element->name, "category")) {
        add_new(filter->categories, g_strdup(name));
    } else if (g_str_equal(element->name, "data")) {
        add_new(filter->schemes, g_strdup(text_of(scan, element, SPOOR_ATTRIBUTE_SCHEME)));
        add_new(filter->hosts, instance_of(text_of(scan, element, SPOOR_ATTRIBUTE_HOST)));
        add_new(filter->paths, g_strdup(text_of(scan, element, SPOOR_ATTRIBUTE_PATH)));
        add_new(filter->paths, g_strdup(text_of(scan, element, SPOOR_ATTRIBUTE_PATH_PREFIX)));
        add_new(filter->paths, instance_of(text_of(scan, element, SPOOR_ATTRIBUTE_PATH_PATTERN)));
        filter->typed |= text_of(scan, element, SPOOR_ATTRIBUTE_MIME_TYPE) != NULL;
    }
}

static GPtrArray *strings_new(void)
{
    return g_ptr_array_new_with_free_func(g_free);
}

SpoorManifest spoor_manifest_new(void)
{
    return (SpoorManifest){.activities = strings_new(),
                           .launchers = strings_new(),
                           .links = strings_new(),
                           .named = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
}

/* An attribute of the root that has no id. */
static const char *root_text(const SpoorBinaryXml *xml, const char *name)
{
    const GArray *attributes = g_array_index(xml->elements, SpoorXmlElement, 0).attributes;
    for (guint i = 0; i < attributes->len; i++)
        if (g_str_equal(g_array_index(attributes, SpoorXmlAttribute, i).name, name))
            return g_array_index(attributes, SpoorXmlAttribute, i).value.text;
    return NULL;
}

bool spoor_manifest_add(SpoorManifest *manifest, const SpoorBinaryXml *xml, const SpoorResources *resources)
{
    const char *package = root_text(xml, "package");
    if (manifest->package == NULL)
        manifest->package = g_strdup(package);
    if (package == NULL || !g_str_equal(package, manifest->package))
        return false;
    manifest->bases += root_text(xml, "split") == NULL;

    g_autoptr(GPtrArray) actions = strings_new();
    g_autoptr(GPtrArray) categories = strings_new();
    g_autoptr(GPtrArray) schemes = strings_new();
    g_autoptr(GPtrArray) hosts = strings_new();
    g_autoptr(GPtrArray) paths = strings_new();
    Scan scan = {
        .manifest = manifest, .resources = resources, .filter = {actions, categories, schemes, hosts, paths}};
    for (guint i = 0; i < xml->elements->len; i++)
        read_element(&scan, &g_array_index(xml->elements, SpoorXmlElement, i));
    finish_filter(&scan);
    g_free(scan.activity);
    return true;
}

void spoor_manifest_clear(SpoorManifest *manifest)
{
    g_clear_pointer(&manifest->package, g_free);
    g_clear_pointer(&manifest->activities, g_ptr_array_unref);
    g_clear_pointer(&manifest->launchers, g_ptr_array_unref);
    g_clear_pointer(&manifest->links, g_ptr_array_unref);
    g_clear_pointer(&manifest->named, g_hash_table_unref);
}
