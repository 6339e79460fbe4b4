/* Builds a JUnit XML report of one suite, as CI servers read it. Any text is safe in it. */
#pragma once

#include "library/findings.h"

typedef enum {
    SPOOR_JUNIT_PASSED,
    SPOOR_JUNIT_FAILURE, /* the app crashed, or a path diverged */
    SPOOR_JUNIT_ERROR,   /* the test could not be judged: the device was lost */
    SPOOR_JUNIT_SKIPPED,
} SpoorJunitResult;

/* Borrows all. Only `name` is needed. */
typedef struct {
    const char *name;
    const char *class_name; /* CI servers group by it; NULL takes the suite's name */
    SpoorJunitResult result;
    const char *type;        /* of a failure or error: an exception's class, "diverged" */
    const char *message;     /* one line */
    const char *body;        /* the details; a passed case shows its message and body as its output */
    const char *attachments; /* lines for its standard output; nullable */
    gint64 time_ms;
} SpoorJunitCase;

typedef struct SpoorJunit SpoorJunit;

SpoorJunit *spoor_junit_new(const char *suite);

/* A fact about the whole suite, such as the build or the seed. */
void spoor_junit_add_property(SpoorJunit *junit, const char *name, const char *value);
void spoor_junit_add(SpoorJunit *junit, const SpoorJunitCase *test);

/* The cases of a report that another process wrote on `device`. False if it cannot be read. Blocks. */
bool spoor_junit_add_report(SpoorJunit *junit, const char *filename, const char *device);

/* A case that says how to replay the finding. Unless it `fails` the suite, it is shown as skipped. */
void spoor_junit_add_finding(SpoorJunit *junit, const SpoorFindingRecord *record, bool fails);

/* Caller frees. */
char *spoor_junit_format(const SpoorJunit *junit);

/* Blocks. Makes the file's folder if need be. Replaces only a JUnit report. */
bool spoor_junit_write(const SpoorJunit *junit, const char *filename, GError **error);

void spoor_junit_free(SpoorJunit *junit);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpoorJunit, spoor_junit_free)
