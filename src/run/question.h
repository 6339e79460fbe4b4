/* What a step asks of a person. */
#pragma once

#include "device/qr.h"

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
