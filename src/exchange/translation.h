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

/* How a format writes a verb. The first row that fits an event is used. With none, the format cannot express
 * it. */
typedef struct {
    SpoorVerb verb;
    const char *text; /* lines without the last line end, in which <0> is the first argument */
    /* Or else this. It returns false, having written nothing, if the format cannot express the event. */
    bool (*write)(SpoorTranslation *translation, const SpoorEvent *event);
    const char *only; /* the row fits only if the last argument is one of these, separated by |; nullable */
    const char *warning; /* nullable */
} SpoorVerbRow;

/* Writes the event at `position` by its row, with `quote` for the arguments that are not numbers. False if
 * the format cannot express it. */
bool spoor_translation_write(SpoorTranslation *translation, const SpoorVerbRow *rows, gsize count,
                             void (*quote)(GString *out, const SpoorArgument *argument));

/* Warns of the event at `position`: "step 3 (shake): `what`". */
void spoor_translation_warn(SpoorTranslation *translation, const char *what);

/* Appends a line that starts with #, as YAML and the shell both take it. */
void spoor_translation_comment(GString *out, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Where a finger that scrolls goes down and up, in percent of the list's width and height. */
void spoor_translation_scroll(const SpoorEvent *event, SpoorPoint *from, SpoorPoint *to);

/* A point in percent of `area`, from 0 to 99. */
SpoorPoint spoor_translation_percent(SpoorPoint point, SpoorRect area);

void spoor_translate_maestro(SpoorTranslation *translation);
void spoor_translate_sh(SpoorTranslation *script);

/* Appends the keys of a Maestro selector for the event's widget, without braces. `screen` (nullable) is the
 * one that it was recorded on. False if Maestro cannot name it at all. */
bool spoor_maestro_append_selector(SpoorTranslation *flow, GString *out, const SpoorEvent *event,
                                   const SpoorScreen *screen);

/* Appends the shell functions that every script needs, and those that the lines of `steps` call. */
void spoor_sh_append_functions(GString *out, const char *steps);
