/* The Markdown text of a bug ticket. Pure. */
#pragma once

#include "library/findings.h"
#include "library/runs.h"

/* The files that show the screen after a step, relative to the ticket; NULL where there is none. */
typedef struct {
    char *tree, *picture;
} SpoorTicketStep;

/* Borrows all. A file's name is NULL if it is absent. */
typedef struct {
    const SpoorFindingRecord *record;
    const SpoorRun *run;   /* in which it occurred; nullable */
    const SpoorPath *path; /* nullable */
    const GArray *steps;   /* of SpoorTicketStep, one for each event of `path` */
    const char *path_file, *details_file, *log_file, *handler_file, *video_file;
    bool replayed;           /* a live replay was run to gather pictures */
    const char *replayed_on; /* nullable */
    bool missed;             /* it did not end in the finding */
} SpoorTicket;

/* Caller frees. */
char *spoor_ticket_format(const SpoorTicket *ticket);
