/* All that a report tells of one app, read from the library at once. */
#pragma once

#include <gio/gio.h>

#include "library/coverage.h"
#include "library/findings.h"
#include "library/notes.h"
#include "library/pages.h"
#include "library/pictures.h"
#include "library/replays.h"
#include "library/runs.h"
#include "report/compare.h"
#include "report/lines.h"

enum {
    SPOOR_SURVEY_CURVES = 8 /* as many as can be told apart by colour */
};

/* A run that is drawn as a curve. */
typedef struct {
    const SpoorRun *run;
    GPtrArray *pages;      /* of SpoorPageRecord */
    GPtrArray *activities; /* of SpoorActivityCoverage */
    GPtrArray *gains;      /* of SpoorGain */
    SpoorLineCount lines;
} SpoorCurve;

typedef struct {
    char *package;
    const SpoorRun *run;  /* the one that it is about; NULL for all of them */
    GPtrArray *runs;      /* of SpoorRun, newest first, without replays */
    GPtrArray *curves;    /* of SpoorCurve: `run`, then the newest others */
    GPtrArray *overall;   /* of SpoorActivityCoverage, over all runs */
    GPtrArray *all_pages; /* of SpoorPageRecord, over all runs */

    /* Of `run`, or of all runs. */
    GPtrArray *pages;         /* of SpoorPageRecord */
    guint pages_reached;      /* those come first */
    GHashTable *untried;      /* from a page's id to the labels of its untried widgets, as one text */
    GHashTable *page_crashes; /* from a page's id to their number */
    GPtrArray *activities;    /* of SpoorActivityCoverage */
    SpoorActivityCounts counts;
    gint64 time_ms;                /* spent in the reached ones */
    GPtrArray *gains;              /* of SpoorGain */
    GPtrArray *findings;           /* of SpoorFindingRecord */
    GPtrArray *crashes;            /* those of them that are crashes, borrowed */
    GPtrArray *remarks;            /* of SpoorRemark */
    GHashTable *pictures;          /* from a page, finding, remark or diverged path to its PNG */
    GHashTable *expected_pictures; /* from such a path to what it should have shown */
    GHashTable *finding_paths;     /* from each record that has steps to its SpoorPath */

    /* Of the app. */
    GPtrArray *links;  /* of SpoorPageLink */
    GPtrArray *places; /* of SpoorPlace */
    GPtrArray *paths;  /* of SpoorPathInfo */
    GPtrArray *causes; /* of SpoorCauseCount: why replays failed, the commonest first */

    const SpoorComparison *comparison; /* set by the caller, who keeps it; nullable */

    /* Set by spoor_survey_measure_lines(). */
    GBytes *execution;  /* JaCoCo's data, merged; nullable */
    char *code;         /* how much of an instrumented app ran, in words; nullable */
    SpoorLines *lines;  /* NULL if they were not measured */
    char *lines_note;   /* why not, or what to mind about them; nullable */
    GPtrArray *changed; /* of SpoorChangedLines; NULL without a diff or without `lines` */
    SpoorLineCount changed_count;
} SpoorSurvey;

/* Of one run of `package`, or with a `run` of 0 of all. Blocks. */
SpoorSurvey *spoor_survey_read(SpoorLibrary *library, const char *package, gint64 run, GError **error);

/* File names; each may be NULL. */
typedef struct {
    const char *const *classes; /* see spoor_jacococli_report() */
    const char *const *jacoco;  /* execution data beside the library's, or else one XML report */
    const char *diff;
} SpoorLineSources;

/* Where the means to measure are missing, that is no error: `lines_note` says so. Blocks. */
bool spoor_survey_measure_lines(SpoorSurvey *survey, SpoorLibrary *library, const SpoorLineSources *sources,
                                GCancellable *cancel, GError **error);

void spoor_survey_free(SpoorSurvey *survey);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpoorSurvey, spoor_survey_free)
