/* Finds failures in logcat's lines by the headings that Android gives them. Pure. */
#pragma once

#include "android/logline.h"
#include "path/finding.h"

/* One failure is logged in several records, which the scanner merges. */
typedef struct SpoorLogScanner SpoorLogScanner;

/* What the log has said of one failure. */
typedef struct {
    SpoorFailureKind kind;
    char *process;  /* NULL until a record names it */
    char *activity; /* nullable */
    int pid;        /* 0 until a record gives it */
    GString *text;  /* as spoor_failure_new() takes it */
    bool complete;  /* nothing that matters can follow */
} SpoorLogReport;

SpoorLogScanner *spoor_log_scanner_new(void);

/* The report whose text the line went into, or NULL. */
SpoorLogReport *spoor_log_scanner_feed(SpoorLogScanner *scanner, const SpoorLogLine *line);

/* The reports not yet taken, oldest first. The caller frees the list; the scanner owns the reports, which
 * last until it is fed again. */
GList *spoor_log_scanner_pending(SpoorLogScanner *scanner);

/* Marks a report as dealt with. Later records of the same failure then make no new report. */
void spoor_log_scanner_take(SpoorLogReport *report);

/* Notes that a process has ended. True if a failure already explains that. */
bool spoor_log_scanner_end_process(SpoorLogScanner *scanner, const char *process, int pid);

void spoor_log_scanner_free(SpoorLogScanner *scanner);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpoorLogScanner, spoor_log_scanner_free)
