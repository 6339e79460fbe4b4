/* Something wrong with the app: a crash, or whatever else a check has found. Findings with one signature are
 * the same bug. Pure. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#include "screen/screen.h"

/* Owns its strings, which are valid UTF-8 and never NULL. */
typedef struct {
    char *kind;       /* a check's name, or that of a SpoorFailureKind */
    char *title;      /* one line: "NullPointerException at Chat.send(Chat.java:42)" */
    char *signature;  /* 16 hex digits, alike across runs and builds */
    char *family;     /* the same, but shared by bugs that only their line and their message tell apart */
    bool fatal;       /* the step that caused it has failed, and the app is stopped */
    char *activity;   /* in front at the time, where known */
    char *message;    /* of a crash: the root exception's message, the abort message or the ANR's reason */
    char *details;    /* any number of lines; of a crash, its stack */
    char *log;        /* the app's log around it */
    SpoorRect bounds; /* of the widget at fault, for its picture; not stored */
    struct {
        char *process;    /* "" for a shell tool */
        char *exception;  /* the outermost exception's class, the signal's name, "ANR" or "died" */
        char *root_cause; /* the class of the last "Caused by" */
        char *frame;      /* the first frame of the app's own code */
        int pid;          /* 0 if it is not known; it is not stored */
        /* What a path from elsewhere may expect of it. They are not stored. */
        char *first_signature;  /* the one that it has where it is the first of its family */
        char *former_signature; /* the one that spoor 0.1.0 gave it, if that is another */
    } crash;                    /* all "" for any other kind */
} SpoorFinding;

/* Its family is its signature, and its other strings are "". Replace one with spoor_finding_set(). */
SpoorFinding *spoor_finding_new(const char *kind, const char *title, const char *signature);

/* Puts a valid copy of `text` (NULL is "") in one of a finding's fields. */
void spoor_finding_set(char **field, const char *text);

/* A copy of the kind, title and signature alone, or NULL for NULL. */
SpoorFinding *spoor_finding_copy_identity(const SpoorFinding *finding);

/* Whether two findings of one family are one bug. Two crashes in one method are not, if they differ both in
 * their line, as a new build alone can make them, and in the words of their message, as other data alone can.
 * Nor are native ones with other signals, or at other addresses of one binary that has no symbols. */
bool spoor_finding_is_same_bug(const SpoorFinding *a, const SpoorFinding *b);

/* The signature for a bug that is not the first of its family in a library. Caller frees. */
char *spoor_finding_variant(const SpoorFinding *finding);

/* Whether `found` is what a path expects. Both are nullable. The path may come from another library. */
bool spoor_finding_matches(const SpoorFinding *found, const SpoorFinding *expected);

void spoor_finding_free(SpoorFinding *finding);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpoorFinding, spoor_finding_free)

/* The `exception` of a native crash whose report names no signal. */
#define SPOOR_UNKNOWN_SIGNAL "Native crash"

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

/* A tester's own finding, which only a person can see again. False for NULL. */
#define SPOOR_KIND_BUG "bug"
bool spoor_finding_is_bug(const SpoorFinding *finding);

/* What a TARGET calls it: "crash" or "finding". */
const char *spoor_finding_noun(const SpoorFinding *finding);

/* Whether one of an array of SpoorFinding ended the app. */
bool spoor_findings_any_fatal(const GPtrArray *findings);
