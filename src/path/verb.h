/* The table of verbs. A row drives parsing, completion, help and the manual, and holds the verb's traits:
 * other files ask for a trait, and keep no list of verbs. Pure. */
#pragma once

#include <stdbool.h>

typedef enum {
    SPOOR_VERB_LAUNCH,
    SPOOR_VERB_STOP,
    SPOOR_VERB_TAP,
    SPOOR_VERB_LONG_TAP,
    SPOOR_VERB_TYPE,
    SPOOR_VERB_SCROLL, /* its direction is the way the view travels, so "down" moves the finger up */
    SPOOR_VERB_SWIPE,
    SPOOR_VERB_BACK,
    SPOOR_VERB_HOME,
    SPOOR_VERB_KEY,
    SPOOR_VERB_WAIT,
    SPOOR_VERB_EXPECT,
    SPOOR_VERB_READ,
    SPOOR_VERB_INCLUDE,
    SPOOR_VERB_QR,
    SPOOR_VERB_LINK,
    SPOOR_VERB_SHAKE,
    SPOOR_VERB_MESSAGE,
    SPOOR_VERB_SMS,
    SPOOR_VERB_CALL,
    SPOOR_VERB_FINGERPRINT,
    SPOOR_VERB_LOCATION,
    SPOOR_VERB_SHARE,
    SPOOR_VERB_INTENT,
    SPOOR_VERB_NOTIFY,
    SPOOR_VERB_ROTATE,
    SPOOR_VERB_NETWORK,
    SPOOR_VERB_BATTERY,
    SPOOR_VERB_FILE,
    SPOOR_VERB_MANUAL,
    SPOOR_VERB_COUNT,
} SpoorVerb;

/* Defaults for what an event does not say. */
enum {
    SPOOR_LONG_TAP_MS = 1000,
    SPOOR_SWIPE_MS = 300,
    SPOOR_SHAKE_SIZE = 25, /* m/s², about twice what common detectors ask for */
    SPOOR_SHAKE_STEP_MS = 100,
    SPOOR_SHAKE_COUNT = 12,
};

enum {
    SPOOR_LARGEST_NUMBER = 100000000 /* in an argument or a hint */
};

typedef enum {
    SPOOR_SWITCH_GALLERY = 1 << 0, /* qr --gallery: put the picture in the gallery, not before the camera */
    SPOOR_SWITCH_IMAGE = 1 << 1,   /* qr --image, share --image: the argument names a PNG file on the host */
    SPOOR_SWITCH_BROADCAST = 1 << 2, /* intent --broadcast */
} SpoorSwitch;

typedef enum {
    SPOOR_TARGET_NONE,
    SPOOR_TARGET_OPTIONAL,
    SPOOR_TARGET_OR_ARGUMENTS, /* a selector, or else the arguments */
} SpoorTargetUse;

typedef enum {
    SPOOR_ARGUMENT_TEXT,   /* any text, or a $NAME reference */
    SPOOR_ARGUMENT_NAME,   /* any text, written bare where it can be */
    SPOOR_ARGUMENT_NUMBER, /* a whole number, 0 or more */
    SPOOR_ARGUMENT_DEGREES,
    SPOOR_ARGUMENT_PHONE,
    SPOOR_ARGUMENT_CHOICE,
    SPOOR_ARGUMENT_KEY,
    SPOOR_ARGUMENT_PERCENT, /* 0 to 100, or one of the choices */
} SpoorArgumentType;

typedef struct {
    const char *name; /* "NUMBER"; NULL ends the list */
    SpoorArgumentType type;
    bool optional;
    bool repeats;
    const char *choices; /* separated by | */
    const char *key;     /* "activity" for a place, which may also be written page=NAME; else NULL */
} SpoorArgumentSpec;

enum {
    SPOOR_MAX_ARGUMENT_SPECS = 5
};

/* What a person's hand would do. */
typedef enum {
    SPOOR_MOTION_NONE,
    SPOOR_MOTION_TAP,  /* short or long */
    SPOOR_MOTION_TYPE, /* taps a field, then types */
    SPOOR_MOTION_DRAG,
    SPOOR_MOTION_KEY,
} SpoorMotion;

typedef struct {
    SpoorVerb verb;
    const char *name, *usage, *summary, *example;
    SpoorTargetUse target;
    unsigned switches; /* the SpoorSwitch values that it takes */
    SpoorArgumentSpec arguments[SPOOR_MAX_ARGUMENT_SPECS + 1];
    const char *sentence; /* for reports: @ stands for the widget, and a digit for that argument; nullable */

    unsigned variant; /* the switch that makes it another act, with a row of its own in the `i` menu; or 0 */
    const char *variant_summary;

    SpoorMotion motion;
    int key_code;         /* of the key that it always presses, or 0 */
    bool intervention;    /* it acts on the app from outside; the `i` menu offers it */
    bool uncounted;       /* it adds to no step budget and to no path's length */
    bool only_looks;      /* it sends nothing to the device */
    bool needs_no_screen; /* it can be sent whatever the device shows */
    /* it needs no widget or sender and changes no setting; see spoor_event_is_repeatable() */
    bool repeatable;
    bool lingers; /* it may leave something that the app finds later */
} SpoorVerbSpec;

const SpoorVerbSpec *spoor_verb_spec(SpoorVerb verb);

/* Whether a $NAME may stand in it: a text, or a KEY=VALUE. */
bool spoor_argument_may_be_secret(const SpoorArgumentSpec *spec);

/* Ignores case. NULL if there is no such event. */
const SpoorVerbSpec *spoor_verb_find(const char *name);

/* "--gallery" for SPOOR_SWITCH_GALLERY; NULL past the last switch. */
const char *spoor_switch_name(unsigned flag);

/* The argument of `rotate` as quarter turns from 0 to 3, and back. The name is static. */
int spoor_rotation_turns(const char *name);
const char *spoor_rotation_name(int turns);

/* The position of `word` among `choices` (separated by |), ignoring case; -1 if it is not there. */
int spoor_choice_index(const char *choices, const char *word);
