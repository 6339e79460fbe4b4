/* A crash, hang or silent death, and the signature that merges it with its like. Pure. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum {
    SPOOR_FAILURE_JAVA,
    SPOOR_FAILURE_NATIVE,
    SPOOR_FAILURE_ANR,
    SPOOR_FAILURE_DIED,
} SpoorFailureKind;

/* "java", "native", "anr" or "died". */
const char *spoor_failure_kind_name(SpoorFailureKind kind);
bool spoor_failure_kind_parse(const char *name, SpoorFailureKind *kind);

/* Owns its strings, which are valid UTF-8 and never NULL. */
typedef struct {
    SpoorFailureKind kind;
    char *process;    /* "" for a shell tool */
    char *activity;   /* in front at the time, where known */
    char *exception;  /* the outermost exception's class, the signal's name, "ANR" or "died" */
    char *root_cause; /* the class of the last "Caused by" */
    char *message;    /* the root exception's message, the abort message or the ANR's reason */
    char *frame;      /* the first frame of the app's own code */
    char *stack;
    char *log;       /* the app's log around it */
    char *signature; /* 16 hex digits, alike across runs and builds */
} SpoorFinding;

/* Derives the other fields from `report`, which has no log prefixes: a Java trace from its exception line on,
 * a tombstone, an ANR's "Reason:" line and any trace, or what is known of a death. `activity` is nullable. */
SpoorFinding *spoor_failure_new(SpoorFailureKind kind, const char *process, const char *activity,
                                const char *report);

/* Its process's name without any ":suffix". Caller frees. */
char *spoor_finding_package(const SpoorFinding *failure);

/* One line: "NullPointerException at Chat.send(Chat.java:42)". Caller frees. */
char *spoor_finding_title(const SpoorFinding *failure);

void spoor_finding_free(SpoorFinding *failure);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpoorFinding, spoor_finding_free)
