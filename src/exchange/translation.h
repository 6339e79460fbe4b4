/* What the writers of other tools' formats share. */
#pragma once

#include "library/library.h"
#include "path/path.h"

/* Borrows all. */
typedef struct {
    SpoorLibrary *library; /* for the screens that steps were recorded on */
    const SpoorPath *path; /* without includes, and with its reset spelled out as a first launch */
    guint position;        /* of the event that is being written */
    GString *out;
    GPtrArray *warnings;
} SpoorTranslation;

/* Warns of the event at `position`: "step 3 (shake): `what`". */
void spoor_translation_warn(SpoorTranslation *translation, const char *what);

/* Appends a line that starts with #, as YAML and the shell both take it. */
void spoor_translation_comment(GString *out, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* The names of the secrets that the path refers to, each once. Caller unrefs; the names are the path's. */
GPtrArray *spoor_translation_secrets(const SpoorTranslation *translation);

/* Where a finger that scrolls goes down and up, in percent of the list's width and height. */
void spoor_translation_scroll(const SpoorEvent *event, SpoorPoint *from, SpoorPoint *to);

/* A point in percent of `area`, from 0 to 99. */
SpoorPoint spoor_translation_percent(SpoorPoint point, SpoorRect area);

void spoor_translate_maestro(SpoorTranslation *translation);
void spoor_translate_sh(SpoorTranslation *translation);
