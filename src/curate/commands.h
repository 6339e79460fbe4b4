/* The commands of the table in curate.c, and what they share. For this folder only. */
#pragma once

#include "base/error.h"
#include "curate/curate.h"
#include "library/paths.h"

typedef struct {
    SpoorLibrary *library;
    char **operands; /* after the command's name, without its switch; as many as its row allows */
    guint count;
    bool switched;   /* its switch was given */
    SpoorPath *path; /* the one named first, for a command that alters it; it is saved afterwards */
    char *title;     /* what undo is to say, where the operands will not do; nullable, and freed afterwards */
    GString *out;
    SpoorSecrets *secrets;
    bool is_one_of_many; /* `path` is one of several that a pattern fits */
} SpoorCuration;

typedef bool SpoorCurationFunc(SpoorCuration *curation, GError **error);

/* steps.c */
SpoorCurationFunc spoor_curate_trim, spoor_curate_drop, spoor_curate_move, spoor_curate_split,
    spoor_curate_join;

/* insert.c */
SpoorCurationFunc spoor_curate_insert, spoor_curate_expect, spoor_curate_include;

/* paths.c */
SpoorCurationFunc spoor_curate_show, spoor_curate_cut, spoor_curate_rename, spoor_curate_tag,
    spoor_curate_untag, spoor_curate_note, spoor_curate_remove, spoor_curate_undo;

/* suite.c */
SpoorCurationFunc spoor_curate_fails_on, spoor_curate_hook;

/* orders.c */
SpoorCurationFunc spoor_curate_orders, spoor_curate_forget;

/* Each in a file of its own. */
SpoorCurationFunc spoor_curate_edit, spoor_curate_extract, spoor_curate_duplicates, spoor_curate_prune;

/* Reads a range of steps that `path` has, numbered from 1. */
bool spoor_curate_range(const SpoorPath *path, const char *text, int *first, int *last, GError **error);

/* Reads a place between steps: the number of the step before it, 0, or "end". */
bool spoor_curate_place(const SpoorPath *path, const char *text, int *after, GError **error);

bool spoor_curate_same_app(const SpoorPath *path, const SpoorPath *other, GError **error);

/* Says "`verb` 'NAME': N steps". */
void spoor_curate_report(SpoorCuration *curation, const char *verb, const SpoorPath *path);

/* The path that a step of `path` includes, which must exist and belong to the same app. Caller frees. */
SpoorPath *spoor_curate_included(SpoorLibrary *library, const SpoorPath *path, const SpoorEvent *include,
                                 GError **error);
