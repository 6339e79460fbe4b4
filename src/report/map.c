#include "report/map.h"

#include <string.h>

#include "base/text.h"
#include "path/event_text.h"
#include "screen/activity.h"

static void node_free(void *data)
{
    SpoorMapNode *node = data;
    g_ptr_array_unref(node->links);
    g_ptr_array_unref(node->children);
    g_free(node);
}

void spoor_map_free(SpoorMap *graph)
{
    g_hash_table_unref(graph->by_name);
    g_ptr_array_unref(graph->nodes);
    g_free(graph);
}

static SpoorMapNode *node_named(SpoorMap *graph, const char *name)
{
    SpoorMapNode *node = g_hash_table_lookup(graph->by_name, name);
    if (node == NULL) {
        node = g_new0(SpoorMapNode, 1);
        *node = (SpoorMapNode){.name = name,
                               .links = g_ptr_array_new(),
                               .children = g_ptr_array_new(),
                               .order = graph->nodes->len,
                               .column = -1};
        g_ptr_array_add(graph->nodes, node);
        g_hash_table_insert(graph->by_name, (char *)name, node);
    }
    return node;
}

static void add_survey(SpoorMap *graph, const SpoorSurvey *survey)
{
    for (guint i = 0; i < survey->overall->len; i++) {
        const SpoorActivityCoverage *activity = survey->overall->pdata[i];
        if (activity->reached)
            node_named(graph, activity->name);
    }
    for (guint i = 0; i < survey->activities->len; i++) {
        const SpoorActivityCoverage *activity = survey->activities->pdata[i];
        if (activity->reached)
            node_named(graph, activity->name)->coverage = activity;
    }
    for (guint i = 0; i < survey->links->len; i++) {
        SpoorActivityLink *link = survey->links->pdata[i];
        if (*link->from == '\0' || *link->to == '\0' || strcmp(link->from, link->to) == 0)
            continue;
        g_ptr_array_add(node_named(graph, link->from)->links, link);
        node_named(graph, link->to);
    }
    for (guint i = 0; i < survey->crashes->len; i++) {
        const SpoorFindingRecord *crash = survey->crashes->pdata[i];
        SpoorMapNode *node = g_hash_table_lookup(graph->by_name, crash->finding->activity);
        if (node != NULL)
            node->crashes++;
    }
}

/* A link to an activity that was known earlier is mostly a way back, by BACK or by an arrow, and leads there
 * only if that is where the run came from. */
static bool leads_on(const SpoorMapNode *node, const SpoorActivityLink *link, const SpoorMapNode *target)
{
    return target->order > node->order && g_strcmp0(link->event, "back") != 0;
}

/* A link, an intent or the like leads to its target from anywhere, so it says little about where that lies.
 */
static bool comes_from_outside(const SpoorActivityLink *link)
{
    g_autoptr(SpoorEvent) event = spoor_event_parse(link->event, NULL);
    return event != NULL && spoor_verb_spec(event->verb)->intervention;
}

static void adopt_children(SpoorMap *graph, SpoorMapNode *node, bool from_outside, GPtrArray *queue)
{
    for (guint i = 0; i < node->links->len; i++) {
        const SpoorActivityLink *link = node->links->pdata[i];
        SpoorMapNode *target = node_named(graph, link->to);
        if (target->column >= 0 || !leads_on(node, link, target) || comes_from_outside(link) != from_outside)
            continue;
        target->parent = node;
        target->way = link;
        target->column = node->column + 1;
        graph->columns = MAX(graph->columns, target->column + 1);
        g_ptr_array_add(node->children, target);
        g_ptr_array_add(queue, target);
    }
}

/* Breadth first, and by what comes from outside only where the app's own ways have run out. */
static void grow_tree(SpoorMap *graph, SpoorMapNode *root)
{
    g_autoptr(GPtrArray) queue = g_ptr_array_new();
    root->column = 0;
    graph->columns = MAX(graph->columns, 1);
    g_ptr_array_add(queue, root);
    for (guint own = 0, outside = 0; outside < queue->len;) {
        bool from_outside = own == queue->len;
        adopt_children(graph, queue->pdata[from_outside ? outside++ : own++], from_outside, queue);
    }
}

/* Each leaf gets a row of its own, so no two branches of the tree cross. */
static void assign_rows(SpoorMap *graph, SpoorMapNode *root)
{
    g_autoptr(GPtrArray) stack = g_ptr_array_new();
    g_ptr_array_add(stack, root);
    while (stack->len > 0) {
        SpoorMapNode *node = g_ptr_array_steal_index(stack, stack->len - 1);
        node->row = graph->rows;
        graph->rows += node->children->len == 0;
        for (guint i = node->children->len; i-- > 0;)
            g_ptr_array_add(stack, node->children->pdata[i]);
    }
}

SpoorMap *spoor_map_new(const SpoorSurvey *survey)
{
    SpoorMap *graph = g_new0(SpoorMap, 1);
    graph->nodes = g_ptr_array_new_with_free_func(node_free);
    graph->by_name = g_hash_table_new(g_str_hash, g_str_equal);
    add_survey(graph, survey);
    for (guint i = 0; i < graph->nodes->len; i++) {
        SpoorMapNode *node = graph->nodes->pdata[i];
        if (node->column < 0) {
            grow_tree(graph, node);
            assign_rows(graph, node);
        }
    }
    return graph;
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

char *spoor_map_format_dot(const SpoorMap *graph, const char *name)
{
    GString *out = g_string_new(NULL);
    append_quoted(out, "digraph ", name);
    g_string_append(out, " {\n    rankdir=LR;\n    node [shape=box];\n");
    for (guint i = 0; i < graph->nodes->len; i++) {
        const SpoorMapNode *node = graph->nodes->pdata[i];
        append_quoted(out, "    ", node->name);
        append_quoted(out, " [label=", spoor_activity_short(node->name));
        g_string_append_printf(out, "%s%s];\n", node->coverage == NULL ? ", style=dashed" : "",
                               node->crashes > 0 ? ", color=red" : "");
        for (guint j = 0; j < node->links->len; j++) {
            const SpoorActivityLink *link = node->links->pdata[j];
            append_quoted(out, "    ", link->from);
            append_quoted(out, " -> ", link->to);
            append_quoted(out, " [label=", link->event);
            g_string_append_printf(out, ", count=%d];\n", link->count);
        }
    }
    g_string_append(out, "}\n");
    return g_string_free(out, FALSE);
}
