/* Something wrong with the app: a crash, or whatever else a check has found. Findings with one signature are
 * the same bug. Pure. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Owns its strings, which are valid UTF-8 and never NULL. */
typedef struct {
    char *kind;      /* a check's name, or that of a SpoorFailureKind */
    char *title;     /* one line: "NullPointerException at Chat.send(Chat.java:42)" */
    char *signature; /* 16 hex digits, alike across runs and builds */
    bool fatal;      /* the step that caused it has failed, and the app is stopped */
    char *activity;  /* in front at the time, where known */
    char *message;   /* of a crash: the root exception's message, the abort message or the ANR's reason */
    char *details;   /* any number of lines; of a crash, its stack */
    char *log;       /* the app's log around it */
    struct {
        char *process;    /* "" for a shell tool */
        char *exception;  /* the outermost exception's class, the signal's name, "ANR" or "died" */
        char *root_cause; /* the class of the last "Caused by" */
        char *frame;      /* the first frame of the app's own code */
    } crash;              /* all "" for any other kind */
} SpoorFinding;

/* Its other strings are "". Replace one with spoor_finding_set(). */
SpoorFinding *spoor_finding_new(const char *kind, const char *title, const char *signature);

/* Puts a valid copy of `text` (NULL is "") in one of a finding's fields. */
void spoor_finding_set(char **field, const char *text);

/* A copy of the kind, title and signature alone, or NULL for NULL. */
SpoorFinding *spoor_finding_copy_identity(const SpoorFinding *finding);

/* Whether both are there and are the same bug. */
bool spoor_finding_matches(const SpoorFinding *a, const SpoorFinding *b);

void spoor_finding_free(SpoorFinding *finding);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpoorFinding, spoor_finding_free)

/* The kinds of crash. */
typedef enum {
    SPOOR_FAILURE_JAVA,
    SPOOR_FAILURE_NATIVE,
    SPOOR_FAILURE_ANR,
    SPOOR_FAILURE_DIED,
} SpoorFailureKind;

/* "java", "native", "anr" or "died". */
const char *spoor_failure_kind_name(SpoorFailureKind kind);
bool spoor_failure_kind_parse(const char *name, SpoorFailureKind *kind);

/* Both are false for NULL. */
bool spoor_finding_is_crash(const SpoorFinding *finding);
bool spoor_finding_is(const SpoorFinding *finding, SpoorFailureKind kind);

/* What a TARGET calls it: "crash" or "finding". */
const char *spoor_finding_noun(const SpoorFinding *finding);
