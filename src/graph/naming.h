/* What a tester would call a new page. For page.c only. Pure. */
#pragma once

#include "graph/look.h"
#include "graph/page.h"

/* How a screen was come to. */
typedef struct {
    const SpoorPage *from;     /* nullable */
    const SpoorWidget *tapped; /* on the screen before; nullable */
    bool starts;               /* by a launch, or from a screen that only loads */
    bool leaves_popup;
    bool stays;       /* by an event that does not leave a page */
    bool held;        /* by a long press */
    bool hands_title; /* the widget that was tapped holds the new screen's title */
    bool keeps_title; /* the screen before had the same title */
} SpoorArrival;

/* Names that fit a page, the best first. There is at least one. `other_title` (nullable) is one that the page
 * has had too, so that its title is data. Caller frees. */
char **spoor_page_names(const SpoorScreen *screen, const SpoorLook *look, const SpoorArrival *arrival,
                        const char *other_title);

/* The words that two titles begin or end with, such as "Moments" for "Ann's Moments" and "Bob's Moments".
 * NULL if they have none. Caller frees. */
char *spoor_titles_common_words(const char *a, const char *b);
