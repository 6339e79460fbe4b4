/* What tells one screen's page from another's. For page.c only. Pure. */
#pragma once

#include "screen/screen.h"

/* The arrays are sorted sets of guint64. No label counts with its digits. */
typedef struct {
    guint64 title, tab;   /* 0 if there is none */
    GArray *ids;          /* the compiled ids of its widgets */
    GArray *frame;        /* its fields, and the controls that do not scroll */
    GArray *body;         /* all other labels */
    bool title_is_string; /* one of the app's, so it is no content */
    bool popup;
} SpoorLook;

SpoorLook *spoor_look_new(const SpoorScreen *shown);
void spoor_look_free(SpoorLook *look);

/* From 0 to 1. */
double spoor_look_similarity(const SpoorLook *a, const SpoorLook *b);

/* Whether the two show one page. `common` is a set of guint64: the marks that several pages have, such as
 * those of a navigation bar. `adjacent` tells that a tap led straight from one to the other. */
bool spoor_look_is_same_page(const SpoorLook *a, const SpoorLook *b, GHashTable *common, bool adjacent);
