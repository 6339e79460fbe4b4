/* The checks that look for findings. A new kind of finding is a file in this folder and a row in
 * `spoor_checks`. They run on the session's thread, and may block as the device does. */
#pragma once

#include "check/inspection.h"

typedef struct {
    const char *name; /* and the kind of its findings, unless they are crashes */
    SpoorInspector *inspect;
    bool fatal;      /* its findings fail the step, and the app is stopped */
    bool by_screen;  /* it judges one screen alone, so it needs no device and no second look */
    bool is_binding; /* its findings fail a run even if --check does not name it */
} SpoorCheck;

/* Ends in a row without a name. */
extern const SpoorCheck spoor_checks[];

/* Of SpoorFinding, owned: what the rows of `checks` find, the fatal ones first. */
GPtrArray *spoor_checks_run(const SpoorCheck *checks, const SpoorInspection *inspection);

/* A bit for each row of `spoor_checks`. */
typedef guint SpoorCheckSet;

/* Adds the checks of a list such as "text,access" or "all". */
bool spoor_check_set_parse(SpoorCheckSet *set, const char *list, GError **error);
bool spoor_check_set_has(SpoorCheckSet set, const SpoorFinding *finding);

/* Whether the finding fails a run for which --check has named these. */
bool spoor_finding_fails(const SpoorFinding *finding, SpoorCheckSet named);
