/* Pages: what a tester would call a screen and give a name. Another contact, a scrolled list, a filled field,
 * a toast or a keyboard is the same page. No hash of one screen can tell that, so an app's pages are a
 * catalogue that grows: a page is known by a few example screens, and a screen belongs to the page that it is
 * like. Whoever stores the examples keeps the pages, with their keys, across runs and builds. No I/O; one
 * thread. */
#pragma once

#include "path/event.h"

/* It belongs to its catalogue, and lasts as long. */
typedef struct {
    guint64 key; /* never 0 or 1 */
    char *name;  /* printable; no other page that the catalogue had when it was named has it */
    char *activity;
    /* A page that was named after a title which then proved to be data, such as a contact's name, gets a
     * better name. This is the one that it had; nullable. A restored or renamed page keeps its name. */
    char *hasty_name;
} SpoorPage;

typedef struct SpoorPages SpoorPages;

SpoorPages *spoor_pages_new(void);
void spoor_pages_free(SpoorPages *pages);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpoorPages, spoor_pages_free)

/* The page of a screen of the app, which is added if it is new. `event` led there from `before`; both are
 * nullable. They help to place and to name the page, so ask about a step's second screen with them first.
 * Asking again about an equal screen is quick, and gives the same page. */
const SpoorPage *spoor_pages_place(SpoorPages *pages, SpoorScreen *screen, SpoorScreen *before,
                                   const SpoorEvent *event);

/* Takes the oldest screen that has become an example of a page and was not yet taken, for storing. NULL if
 * there is none; else the caller owns it, and `page` is set. */
SpoorScreen *spoor_pages_take_example(SpoorPages *pages, const SpoorPage **page);

/* Puts a stored example back, or adds one that another process found. The first with its key makes the page.
 * To join two pages, give the examples of both one key. */
void spoor_pages_restore(SpoorPages *pages, guint64 key, const char *name, const SpoorScreen *example);

/* No new page of another activity gets this name. */
void spoor_pages_reserve_name(SpoorPages *pages, const char *name, const char *activity);

/* Tells that the widget with this label, or else id, has led from one page to another. */
void spoor_pages_add_door(SpoorPages *pages, guint64 from, const char *label, guint64 to);

/* Whether it is the one page that stands for all the screens of its activity that only load. */
bool spoor_page_is_passing(guint64 key, const char *activity);

/* NULL if there is none. */
const SpoorPage *spoor_pages_get(const SpoorPages *pages, guint64 key);

/* The form in which names are compared. Caller frees. */
char *spoor_page_fold_name(const char *name);

/* By its name, in any case; NULL if there is none. A > may stand for the › in a name. */
const SpoorPage *spoor_pages_find(const SpoorPages *pages, const char *name);

void spoor_pages_rename(SpoorPages *pages, guint64 key, const char *name);
