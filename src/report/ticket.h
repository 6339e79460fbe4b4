/* The Markdown text of a bug ticket. Pure. */
#pragma once

#include "library/findings.h"
#include "library/runs.h"
#include "report/evidence.h"

/* Files beside a ticket. The first two take a step's number. */
#define SPOOR_TICKET_PICTURE "screenshots/step-%03u.png"
#define SPOOR_TICKET_TREE "trees/step-%03u.xml"
#define SPOOR_TICKET_MAIN_PICTURE "picture.png"
#define SPOOR_TICKET_LOG "log.txt"
#define SPOOR_TICKET_HANDLERS "handlers.txt"
#define SPOOR_TICKET_VIDEO "recording.mp4"

/* Borrows all. */
typedef struct {
    const SpoorFindingRecord *record;
    const SpoorRun *run;             /* in which it occurred; nullable */
    const SpoorPath *path;           /* nullable */
    const GPtrArray *pages;          /* of the path: see spoor_library_pages_opened() */
    const SpoorEvidenceMedia *media; /* NULL if the path was not replayed for this ticket */
    GHashTable *files;               /* those that there are: each name to its GBytes */
    const char *path_file, *details_file;
} SpoorTicket;

/* Caller frees. */
char *spoor_ticket_format(const SpoorTicket *ticket);
