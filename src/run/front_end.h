/* How a session reaches whoever is watching it. Each is called on the session's thread, and each may be NULL.
 */
#pragma once

#include "device/qr.h"
#include "path/step.h"

typedef enum {
    SPOOR_ASK_CONFIRM, /* yes or no */
    SPOOR_ASK_SECRET,  /* a value that is never shown */
    SPOOR_ASK_TEXT,
    SPOOR_ASK_ACT, /* do this, then say that it is done, or give up */
} SpoorQuestionKind;

typedef struct {
    SpoorQuestionKind kind;
    const char *text;  /* may have several lines; not yet made printable */
    const SpoorQr *qr; /* to show with it; nullable */
} SpoorQuestion;

typedef struct {
    /* Blocks until a person answers. NULL if they decline; otherwise text that the caller frees. A front end
     * with no person before it leaves this NULL. */
    char *(*ask)(const SpoorQuestion *question, void *data);
    void (*say)(const char *text, bool ring, void *data);
    void (*step)(SpoorStep *step, void *data); /* once it is stored */
    void (*log)(const GPtrArray *lines, void *data);
    void (*busy)(const char *what, void *data);
    bool live; /* a tester is watching the screen, and can step in */
    void *data;
} SpoorFrontEnd;
