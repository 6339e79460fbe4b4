/* JaCoCo's execution data, the format of .exec and .ec files. Pure. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Whether it starts as execution data does. */
bool spoor_jacoco_is_execution(GBytes *data);

/* Whether it is a whole answer of JaCoCo's agent, whose last byte says that it is done. */
bool spoor_jacoco_is_whole_answer(GBytes *data);

/* Probes are not lines, and classes that never ran are absent, so these give no share of coverage. */
typedef struct {
    int classes;
    gint64 probes_hit;
} SpoorJacocoCounts;

bool spoor_jacoco_count(GBytes *data, SpoorJacocoCounts *counts, GError **error);

/* One dump in which a probe is hit if it is in either. Either may be NULL or empty, or several dumps end to
 * end. The result has each class once and one session, so merging a run's dumps does not grow it. Caller
 * unrefs. */
GBytes *spoor_jacoco_merge(GBytes *a, GBytes *b, GError **error);
