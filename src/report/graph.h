/* The graph of activities, laid out as a tree of the shortest ways from the first one. Pure. */
#pragma once

#include "report/survey.h"

/* Points into the survey. */
typedef struct SpoorGraphNode SpoorGraphNode;
struct SpoorGraphNode {
    const char *name;
    const SpoorActivityCoverage *coverage; /* NULL unless the surveyed runs reached it */
    int crashes;
    GPtrArray *links;             /* of SpoorActivityLink: those that leave it for another node */
    const SpoorGraphNode *parent; /* on a shortest way to it; NULL for a root */
    const SpoorActivityLink *way; /* from `parent` */
    GPtrArray *children;
    int column; /* the length of that way */
    int row;    /* a parent shares its first child's */
};

typedef struct {
    GPtrArray *nodes; /* of SpoorGraphNode, in the order they were first reached */
    GHashTable *by_name;
    int columns, rows;
} SpoorGraph;

SpoorGraph *spoor_graph_new(const SpoorSurvey *survey);
void spoor_graph_free(SpoorGraph *graph);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpoorGraph, spoor_graph_free)

void spoor_graph_append_svg(GString *out, const SpoorGraph *graph);

/* For Graphviz. Caller frees. */
char *spoor_graph_format_dot(const SpoorGraph *graph, const char *name);
