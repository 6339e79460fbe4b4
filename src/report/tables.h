/* A survey's tables as CSV, which no spreadsheet takes for formulas. Pure. */
#pragma once

#include "report/survey.h"

typedef struct {
    const char *filename, *headings;
    void (*append_rows)(GString *out, const SpoorSurvey *survey);
} SpoorTable;

/* The table at `position`, or NULL past the last. */
const SpoorTable *spoor_table(guint position);

/* Caller frees. */
char *spoor_table_format(const SpoorTable *table, const SpoorSurvey *survey);
