#include "report/map.h"

#include <math.h>
#include <string.h>

#include "base/text.h"
#include "graph/search.h"
#include "path/event_text.h"

static void node_free(void *data)
{
    SpoorMapNode *node = data;
    g_ptr_array_unref(node->links);
    g_ptr_array_unref(node->children);
    g_free(node);
}

void spoor_map_free(SpoorMap *map)
{
    g_hash_table_unref(map->by_name);
    g_ptr_array_unref(map->nodes);
    g_free(map);
}

static SpoorMapNode *node_named(SpoorMap *map, const char *name)
{
    SpoorMapNode *node = g_hash_table_lookup(map->by_name, name);
    if (node == NULL) {
        node = g_new0(SpoorMapNode, 1);
        *node = (SpoorMapNode){.name = name,
                               .activity = "",
                               .links = g_ptr_array_new(),
                               .children = g_ptr_array_new(),
                               .order = map->nodes->len,
                               .column = -1};
        g_ptr_array_add(map->nodes, node);
        g_hash_table_insert(map->by_name, (char *)name, node);
    }
    return node;
}

static void add_survey(SpoorMap *map, const SpoorSurvey *survey)
{
    for (guint i = 0; i < survey->all_pages->len; i++) {
        const SpoorPageRecord *page = survey->all_pages->pdata[i];
        SpoorMapNode *node = node_named(map, page->name);
        node->activity = page->activity;
        node->crashes =
            GPOINTER_TO_INT(g_hash_table_lookup(survey->page_crashes, GSIZE_TO_POINTER(page->id)));
    }
    for (guint i = 0; i < survey->pages_reached; i++) {
        const SpoorPageRecord *page = survey->pages->pdata[i];
        node_named(map, page->name)->coverage = page;
    }
    for (guint i = 0; i < survey->links->len; i++) {
        SpoorPageLink *link = survey->links->pdata[i];
        g_ptr_array_add(node_named(map, link->from_name)->links, link);
        node_named(map, link->to_name);
    }
}

/* A link to a page that was known earlier is mostly a way back, by BACK or by an arrow, and leads there
 * only if that is where the run came from. */
static bool leads_on(const SpoorMapNode *node, const SpoorPageLink *link, const SpoorMapNode *target)
{
    return target->order > node->order && g_strcmp0(link->event, "back") != 0;
}

/* A link, an intent or the like leads to its target from anywhere, so it says little about where that lies.
 */
static bool comes_from_outside(const SpoorPageLink *link)
{
    g_autoptr(SpoorEvent) event = spoor_event_parse(link->event, NULL);
    return event != NULL && spoor_verb_spec(event->verb)->intervention;
}

/* What comes from outside is taken only where the app's own ways have run out. */
static double price_link(SpoorWay *way, G_GNUC_UNUSED double chance, void *data)
{
    const SpoorMap *map = data;
    const SpoorMapNode *target = way->node->data;
    if (target->column >= 0 || !leads_on(way->previous->node->data, way->via, target))
        return INFINITY;
    return comes_from_outside(way->via) ? map->nodes->len : 1;
}

/* Its keys are the positions of the map's nodes, and its edges hold their links. */
static SpoorGraph *graph_of(SpoorMap *map)
{
    SpoorGraph *graph = spoor_graph_new(NULL, NULL);
    for (guint i = 0; i < map->nodes->len; i++) {
        SpoorNode *from = spoor_graph_node(graph, i);
        const SpoorMapNode *node = from->data = map->nodes->pdata[i];
        for (guint j = 0; j < node->links->len; j++) {
            SpoorGraphEdge *edge = spoor_graph_edge(graph, from, j);
            const SpoorPageLink *link = edge->data = node->links->pdata[j];
            spoor_outcomes_add(&edge->outcomes,
                               spoor_graph_node(graph, node_named(map, link->to_name)->order), 1);
        }
    }
    return graph;
}

static void grow_tree(SpoorMap *map, SpoorNode *root)
{
    g_autoptr(SpoorSearch) search = spoor_search_new(price_link, map);
    spoor_search_start(search, (SpoorWay){.node = root});
    for (const SpoorWay *way; (way = spoor_search_next(search)) != NULL;) {
        SpoorMapNode *node = way->node->data,
                     *parent = way->previous != NULL ? way->previous->node->data : NULL;
        node->parent = parent;
        node->way = way->via;
        node->column = parent != NULL ? parent->column + 1 : 0;
        map->columns = MAX(map->columns, node->column + 1);
        if (parent != NULL)
            g_ptr_array_add(parent->children, node);
    }
}

/* Each leaf gets a row of its own, so no two branches of the tree cross. */
static void assign_rows(SpoorMap *map, SpoorMapNode *root)
{
    g_autoptr(GPtrArray) stack = g_ptr_array_new();
    g_ptr_array_add(stack, root);
    while (stack->len > 0) {
        SpoorMapNode *node = g_ptr_array_steal_index(stack, stack->len - 1);
        node->row = map->rows;
        map->rows += node->children->len == 0;
        for (guint i = node->children->len; i-- > 0;)
            g_ptr_array_add(stack, node->children->pdata[i]);
    }
}

SpoorMap *spoor_map_new(const SpoorSurvey *survey)
{
    SpoorMap *map = g_new0(SpoorMap, 1);
    map->nodes = g_ptr_array_new_with_free_func(node_free);
    map->by_name = g_hash_table_new(g_str_hash, g_str_equal);
    add_survey(map, survey);
    g_autoptr(SpoorGraph) graph = graph_of(map);
    for (guint i = 0; i < map->nodes->len; i++) {
        SpoorMapNode *node = map->nodes->pdata[i];
        if (node->column < 0) {
            grow_tree(map, spoor_graph_find(graph, i));
            assign_rows(map, node);
        }
    }
    return map;
}

/* Graphviz reads character references in a label, as well as backslashes. */
static void append_quoted(GString *out, const char *before, const char *text)
{
    g_autofree char *printable = spoor_text_printable(text);
    g_autoptr(GString) escaped = g_string_new(printable);
    g_string_replace(escaped, "\\", "\\\\", 0);
    g_string_replace(escaped, "\"", "\\\"", 0);
    g_string_replace(escaped, "&", "&amp;", 0);
    g_string_append_printf(out, "%s\"%s\"", before, escaped->str);
}

char *spoor_map_format_dot(const SpoorMap *map, const char *name)
{
    GString *out = g_string_new(NULL);
    append_quoted(out, "digraph ", name);
    g_string_append(out, " {\n    rankdir=LR;\n    node [shape=box];\n");
    for (guint i = 0; i < map->nodes->len; i++) {
        const SpoorMapNode *node = map->nodes->pdata[i];
        append_quoted(out, "    ", node->name);
        append_quoted(out, " [tooltip=", node->activity);
        g_string_append_printf(out, "%s%s];\n", node->coverage == NULL ? ", style=dashed" : "",
                               node->crashes > 0 ? ", color=red" : "");
        for (guint j = 0; j < node->links->len; j++) {
            const SpoorPageLink *link = node->links->pdata[j];
            append_quoted(out, "    ", link->from_name);
            append_quoted(out, " -> ", link->to_name);
            append_quoted(out, " [label=", link->event);
            g_string_append_printf(out, ", count=%d];\n", link->count);
        }
    }
    g_string_append(out, "}\n");
    return g_string_free(out, FALSE);
}
