/* Finding a recorded widget again on a screen that may have changed. Pure. */
#pragma once

#include "screen/selector.h"

/* How a widget looked when it was recorded. All zero when nothing is known. Owns its strings, which may be
 * NULL. */
typedef struct {
    char *class_name, *id; /* the short forms */
    char *label, *near;
    char *ancestry; /* the nearest ancestors' ids or classes, innermost first */
    SpoorRect bounds;
} SpoorFingerprint;

SpoorFingerprint spoor_fingerprint_of(const SpoorWidget *widget);
SpoorFingerprint spoor_fingerprint_copy(const SpoorFingerprint *fingerprint);
void spoor_fingerprint_clear(SpoorFingerprint *fingerprint);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SpoorFingerprint, spoor_fingerprint_clear)

typedef enum {
    SPOOR_LOCATED_NOTHING,
    SPOOR_LOCATED_EXACTLY,     /* the selector finds it alone */
    SPOOR_LOCATED_BY_LIKENESS, /* it resembles the fingerprint, clearly more than any other widget does */
    SPOOR_LOCATED_BY_PLACE,    /* several fit equally, and the index picks this one */
    SPOOR_LOCATED_CHANGED,     /* it is there, but a step on it would do something else; see run/aim.h */
    SPOOR_LOCATED_COVERED,     /* it is there, but under another widget or off the display */
    SPOOR_LOCATED_TIE,         /* several fit equally; there is no widget */
} SpoorLocated;

typedef struct {
    SpoorLocated how;
    const SpoorWidget *widget;
    int candidates;           /* of a tie */
    const SpoorWidget *unfit; /* the one that is changed or covered, in place of `widget` */
} SpoorLocation;

/* `fingerprint` is nullable. */
SpoorLocation spoor_locate(const SpoorScreen *screen, const SpoorSelector *selector,
                           const SpoorFingerprint *fingerprint);
