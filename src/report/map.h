/* The graph of pages, laid out as a tree of the shortest ways from the first one. Pure. */
#pragma once

#include "report/survey.h"

/* Points into the survey. */
typedef struct SpoorMapNode SpoorMapNode;
struct SpoorMapNode {
    const char *name, *activity;
    const SpoorPageRecord *coverage; /* NULL unless the surveyed runs reached it */
    guint order;                     /* its position among the nodes */
    int crashes;
    GPtrArray *links;           /* of SpoorPageLink: those that leave it for another node */
    const SpoorMapNode *parent; /* on a shortest way to it; NULL for a root */
    const SpoorPageLink *way;   /* from `parent` */
    GPtrArray *children;
    int column; /* the length of that way */
    int row;    /* a parent shares its first child's */
};

typedef struct {
    GPtrArray *nodes; /* of SpoorMapNode, in the order they were first reached */
    GHashTable *by_name;
    int columns, rows;
} SpoorMap;

SpoorMap *spoor_map_new(const SpoorSurvey *survey);
void spoor_map_free(SpoorMap *map);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpoorMap, spoor_map_free)

void spoor_map_append_svg(GString *out, const SpoorMap *graph);

/* For Graphviz. Caller frees. */
char *spoor_map_format_dot(const SpoorMap *map, const char *name);
