/* The small parts that a report's page is made of. Pure. Numbers are whole, so the locale cannot change them.
 */
#pragma once

#include <glib.h>

/* Appends markup. The arguments are escaped; the format is not. */
void spoor_html(GString *out, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* `headings` are separated by |. One that starts with > is over numbers. */
void spoor_html_open_table(GString *out, const char *headings);
void spoor_html_close_table(GString *out);

/* For a table that may be long. Called before each row, the first folds away all but the first few. */
void spoor_html_fold_table(GString *out, guint row, guint rows, const char *headings);
void spoor_html_close_folded_table(GString *out, guint rows);

void spoor_html_number_cell(GString *out, gint64 number);
void spoor_html_duration_cell(GString *out, gint64 ms);
void spoor_html_activity_cell(GString *out, const char *activity);

/* A cell with a bar whose length is `part` of `whole`. */
void spoor_html_bar_cell(GString *out, gint64 part, gint64 whole);

/* A cell with the percentage, or "not measured" where `whole` is 0. */
void spoor_html_share_cell(GString *out, gint64 part, gint64 whole);

/* A PNG (nullable) within the page, above its caption. */
void spoor_html_picture(GString *out, GBytes *png, const char *caption);

/* A remark under a heading. */
void spoor_html_note(GString *out, const char *format, ...) G_GNUC_PRINTF(2, 3);

const char *spoor_html_style(void);

/* The items of `rows`, borrowed, in another order. Equal ones keep theirs. Caller unrefs. */
GPtrArray *spoor_html_sorted(const GPtrArray *rows, GCompareFunc compare);
