/* An app's pages as the library keeps them. A page has an id here, a key in every library, and a name that no
 * other page of its app has. Its former names, and the pages that were joined to it, still lead to it. */
#pragma once

#include "graph/page.h"
#include "library/library.h"
#include "path/step.h"

/* Keeps a catalogue and the library alike. It borrows all, and starts as {library, package, pages}. */
typedef struct {
    SpoorLibrary *library;
    const char *package;
    SpoorPages *pages;
    const char *build;   /* of the screens to be placed; nullable */
    gint64 last_example; /* the id of the latest that `pages` has */
} SpoorPageBook;

/* Gives the catalogue the stored examples that it lacks, also those of other processes. */
bool spoor_page_book_read(SpoorPageBook *book, GError **error);

/* The id of the page that a screen of the app shows, which is stored if it is new; 0 sets `error`. `name`
 * (nullable) is set to the catalogue's string, which lasts until the next call. */
gint64 spoor_page_book_place(SpoorPageBook *book, SpoorScreen *screen, const char **name, GError **error);

/* Sets a step's pages from its screens. Call it before the explorer learns from the step. */
bool spoor_page_book_place_step(SpoorPageBook *book, SpoorStep *step, GError **error);

/* Its strings lie in its own block. */
typedef struct {
    gint64 id, key;
    char *package, *name, *activity;
    bool named;    /* by a tester */
    gint64 digest; /* of a stored screen that shows it */
    /* The rest is set by spoor_library_pages() alone, and is of the runs that it was asked about. */
    int visits; /* how often they came to it; 0 if they never did */
    int steps;
    gint64 time_ms;
    gint64 first_ms; /* when it was first reached, with the runs laid end to end */
    gint64 first_run;
    int first_number;
    int untried; /* see spoor_library_page_widgets(); in its latest build, by any run */
} SpoorPageRecord;

G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpoorPageRecord, g_free)

/* Of SpoorPageRecord, for one run or with 0 for all: the pages in the order they were reached, and then the
 * app's others. Over all runs, what a replay reaches counts, but its time and steps do not. */
GPtrArray *spoor_library_pages(SpoorLibrary *library, const char *package, gint64 run, GError **error);

/* Their packages, sorted. Caller frees. */
char **spoor_library_apps_with_pages(SpoorLibrary *library);

/* The page that a finding was last met on, which for a fatal one is where its step began; 0 if unknown. */
gint64 spoor_library_finding_page(SpoorLibrary *library, gint64 finding);

SpoorPageRecord *spoor_library_page(SpoorLibrary *library, gint64 id, GError **error);

/* The page that a stored screen of the app shows, or NULL. It reads all of the app's examples. */
SpoorPageRecord *spoor_library_page_of_screen(SpoorLibrary *library, const char *package, guint64 digest);

/* For each event of the path from position `first` up to `end`, the name of the page that it opened when it
 * was recorded; NULL where it opened none, or the library lacks the screen. It reads all of the app's
 * examples. */
GPtrArray *spoor_library_pages_opened(SpoorLibrary *library, const SpoorPath *path, guint first, guint end);

/* By its name or a former one, in any case, or as page:ID. `package` may be NULL if only one app has such a
 * page. SPOOR_ERROR_INPUT if there is none. */
SpoorPageRecord *spoor_library_find_page(SpoorLibrary *library, const char *package, const char *name,
                                         GError **error);

bool spoor_library_rename_page(SpoorLibrary *library, gint64 id, const char *name, GError **error);

/* From now on, and in all that was recorded, the page `other` counts as the page `id`. */
bool spoor_library_join_pages(SpoorLibrary *library, gint64 id, gint64 other, GError **error);

/* Takes back every join to this page. How many pages that frees, or -1. */
int spoor_library_split_page(SpoorLibrary *library, gint64 id, GError **error);

typedef struct {
    gint64 key; /* alike across builds */
    char *label;
    bool tried;
    bool at_first;  /* it showed when a run first came to the page */
    bool submits;   /* it sends off a form */
    bool leads;     /* it has opened another page */
    gint64 family;  /* shared by widgets of one kind */
    bool is_data;   /* it stands for a long list */
    bool is_fickle; /* it has gone while its page stayed */
} SpoorPageWidget;

/* Of SpoorPageWidget: what a page was seen to offer to a tap or to typing, in one build or with NULL in its
 * latest. The rows of a long list are data, and stand as one. */
GPtrArray *spoor_library_page_widgets(SpoorLibrary *library, gint64 id, const char *build, GError **error);

typedef struct {
    gint64 from, to;
    char *from_name, *to_name;
    char *event; /* the line of one event that leads there */
    int count;
    char *label; /* of that event's widget, as SpoorPageWidget has it; nullable */
} SpoorPageLink;

/* Of SpoorPageLink: the graph of pages over all runs. */
GPtrArray *spoor_library_page_graph(SpoorLibrary *library, const char *package, GError **error);
