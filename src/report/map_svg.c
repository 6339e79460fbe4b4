#include <math.h>

#include "base/duration.h"
#include "base/text.h"
#include "report/html.h"
#include "report/map.h"

enum {
    MARGIN = 4,
    NODE_HEIGHT = 22,
    ROW_HEIGHT = 28,
    COLUMN_GAP = 34,
    LETTER_WIDTH = 7, /* a generous mean, as the reader's font is not known */
    PADDING = 8,
    MOST_LETTERS = 30,
    MOST_HEAT_PERCENT = 45,
};

typedef struct {
    const SpoorMap *graph;
    int *lefts; /* of each column, and of where the next would be */
    gint64 longest_ms;
} Drawing;

static SpoorRect box_of(const Drawing *drawing, const SpoorMapNode *node)
{
    int top = MARGIN + node->row * ROW_HEIGHT;
    return (SpoorRect){drawing->lefts[node->column], top, drawing->lefts[node->column + 1] - COLUMN_GAP,
                       top + NODE_HEIGHT};
}

static void measure(Drawing *drawing)
{
    const SpoorMap *graph = drawing->graph;
    for (guint i = 0; i < graph->nodes->len; i++) {
        const SpoorMapNode *node = graph->nodes->pdata[i];
        g_autofree char *label = spoor_text_shorten(node->name, MOST_LETTERS);
        int width = (int)g_utf8_strlen(label, -1) * LETTER_WIDTH + 2 * PADDING + COLUMN_GAP;
        drawing->lefts[node->column + 1] = MAX(drawing->lefts[node->column + 1], width);
        if (node->coverage != NULL)
            drawing->longest_ms = MAX(drawing->longest_ms, node->coverage->time_ms);
    }
    drawing->lefts[0] = MARGIN;
    for (int column = 0; column < graph->columns; column++)
        drawing->lefts[column + 1] += drawing->lefts[column];
}

static void append_branch(GString *out, const Drawing *drawing, const SpoorMapNode *node)
{
    SpoorRect from = box_of(drawing, node->parent);
    SpoorRect to = box_of(drawing, node);
    int y = to.top + NODE_HEIGHT / 2;
    if (node->row == node->parent->row)
        spoor_html(out, "<path class='link' d='M%d %dH%d", from.right, y, to.left);
    else
        spoor_html(out, "<path class='link' d='M%d %dV%dq0 8 8 8H%d", from.right + COLUMN_GAP / 2 - 4,
                   from.top + NODE_HEIGHT / 2, y - 8, to.left);
    g_string_append(out, "m-5-3l5 3-5 3'/>\n");
}

/* A link that is not in the tree, between the sides of the two boxes that face each other. */
static void append_side_link(GString *out, const Drawing *drawing, const SpoorMapNode *node,
                             const SpoorMapNode *target)
{
    SpoorRect from = box_of(drawing, node);
    SpoorRect to = box_of(drawing, target);
    int leaves = target->column >= node->column ? 1 : -1;
    int arrives = target->column > node->column ? -1 : 1;
    int from_x = leaves > 0 ? from.right : from.left;
    int to_x = arrives > 0 ? to.right : to.left;
    int from_y = from.bottom - 5;
    int to_y = to.bottom - 5;
    spoor_html(out, "<path class='side' d='M%d %dC%d %d %d %d %d %dm%d-3l%d 3 %d 3'/>", from_x, from_y,
               from_x + leaves * COLUMN_GAP, from_y, to_x + arrives * COLUMN_GAP, to_y, to_x, to_y,
               5 * arrives, -5 * arrives, 5 * arrives);
}

static void append_tooltip(GString *out, const SpoorMapNode *node)
{
    spoor_html(out, "<title>%s\n%s", node->name, node->activity);
    if (node->parent != NULL)
        spoor_html(out, "\nFrom %s by: %s", node->parent->name, node->way->event);
    if (node->coverage != NULL) {
        g_autofree char *time = spoor_duration_format(node->coverage->time_ms);
        spoor_html(out, "\nTime: %s\nSteps: %d", time, node->coverage->steps);
    }
    if (node->crashes > 0)
        spoor_html(out, "\nCrashes: %d", node->crashes);
    g_string_append(out, "</title>");
}

static void append_node(GString *out, const Drawing *drawing, const SpoorMapNode *node)
{
    spoor_html(out, "<g class='node%s%s' tabindex='-1'>", node->coverage == NULL ? " elsewhere" : "",
               node->crashes > 0 ? " failed" : "");
    append_tooltip(out, node);
    for (guint i = 0; i < node->links->len; i++) {
        const SpoorPageLink *link = node->links->pdata[i];
        const SpoorMapNode *target = g_hash_table_lookup(drawing->graph->by_name, link->to_name);
        if (target->parent != node && target != node->parent)
            append_side_link(out, drawing, node, target);
    }

    SpoorRect box = box_of(drawing, node);
    g_autofree char *label = spoor_text_shorten(node->name, MOST_LETTERS);
    g_autofree char *place = g_strdup_printf("x='%d' y='%d' width='%d' height='%d' rx='5'", box.left, box.top,
                                             box.right - box.left, NODE_HEIGHT);
    double share = node->coverage != NULL ? (double)node->coverage->time_ms / (double)drawing->longest_ms : 0;
    g_string_append_printf(out, "<rect class='box' %s/><rect class='heat' %s opacity='0.%02d'/>", place,
                           place, (int)(sqrt(share) * MOST_HEAT_PERCENT));
    spoor_html(out, "<text x='%d' y='%d'>%s</text></g>\n", box.left + PADDING, box.bottom - 7, label);
}

void spoor_map_append_svg(GString *out, const SpoorMap *graph)
{
    g_autofree int *lefts = g_new0(int, graph->columns + 1);
    Drawing drawing = {.graph = graph, .lefts = lefts, .longest_ms = 1};
    measure(&drawing);

    /* It shrinks a little to fit, and scrolls beyond that. */
    int width = lefts[graph->columns];
    spoor_html(
        out,
        "<div class='scroll'><svg viewBox='0 0 %d %d' style='max-width:%dpx;min-width:%dpx' role='img' "
        "aria-label='The graph of pages'>\n",
        width, graph->rows * ROW_HEIGHT + MARGIN, width, width * 3 / 4);
    for (guint i = 0; i < graph->nodes->len; i++) {
        const SpoorMapNode *node = graph->nodes->pdata[i];
        if (node->parent != NULL)
            append_branch(out, &drawing, node);
    }
    for (guint i = graph->nodes->len; i-- > 0;)
        append_node(out, &drawing, graph->nodes->pdata[i]);
    g_string_append(out, "</svg></div>\n");
}
