/* What tells one screen's page from another's. For this folder only. Pure. */
#pragma once

#include "screen/screen.h"

/* The arrays are sorted sets of guint64. No label counts with its digits. */
typedef struct {
    guint64 title, tab;   /* 0 if there is none */
    guint64 echo;         /* a label that repeats the title among other words, without it; or 0 */
    GArray *ids;          /* the compiled ids of its widgets */
    GArray *frame;        /* its fields, and the controls that do not scroll */
    GArray *body;         /* all other labels */
    bool title_is_string; /* one of the app's, so it is no content */
    bool popup;
    bool is_passing; /* it shows nothing yet, or only that it loads */
    char *heading;   /* the title's text, or "" */
    int heading_top;
} SpoorLook;

SpoorLook *spoor_look_new(const SpoorScreen *shown);
void spoor_look_free(SpoorLook *look);

/* From 0 to 1. */
double spoor_look_similarity(const SpoorLook *a, const SpoorLook *b);

/* Whether they share many labels, and differ in few. */
bool spoor_look_is_nearly(const SpoorLook *a, const SpoorLook *b);

/* Whether it has no label but its title. */
bool spoor_look_is_bare(const SpoorLook *look);

/* Whether `whole` has every label of `part`. */
bool spoor_look_lies_within(const SpoorLook *part, const SpoorLook *whole);

typedef enum {
    SPOOR_LIKENESS_NONE,
    SPOOR_LIKENESS_LAYOUT, /* it may be the same page with other data */
    SPOOR_LIKENESS_LABELS, /* only the title may differ */
} SpoorLikeness;

SpoorLikeness spoor_look_likeness(const SpoorLook *a, const SpoorLook *b);

/* Whether the two show one page. `common` is a set of guint64: the marks that several pages have, such as
 * those of a navigation bar. `adjacent` tells that a tap led straight from one to the other. */
bool spoor_look_is_same_page(const SpoorLook *a, const SpoorLook *b, GHashTable *common, bool adjacent);
