/* A survey as one HTML page, with no script and nothing to fetch. Pure. */
#pragma once

#include "report/survey.h"

void spoor_page_append(GString *out, const SpoorSurvey *survey);

/* What the page's sections hold, below their headings. */
void spoor_page_append_remarks(GString *out, const SpoorSurvey *survey);
void spoor_page_append_growth(GString *out, const SpoorSurvey *survey);
void spoor_page_append_runs(GString *out, const SpoorSurvey *survey);
void spoor_page_append_interventions(GString *out, const SpoorSurvey *survey);
void spoor_page_append_pages(GString *out, const SpoorSurvey *survey);
void spoor_page_append_activities(GString *out, const SpoorSurvey *survey);
void spoor_page_append_findings(GString *out, const SpoorSurvey *survey);
void spoor_page_append_replays(GString *out, const SpoorSurvey *survey);
void spoor_page_append_lines(GString *out, const SpoorSurvey *survey);
