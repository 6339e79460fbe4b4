/* A survey's folder: the page, the graph as DOT, the tables as CSV, and any JaCoCo data. */
#pragma once

#include "report/survey.h"

/* The file of the folder that a person opens. */
#define SPOOR_REPORT_PAGE "index.html"

/* Makes `folder` if need be. Blocks. */
bool spoor_report_write(const SpoorSurvey *survey, const char *folder, GError **error);
