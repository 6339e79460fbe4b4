/* The table of events. It drives parsing, completion, help and the manual. */
#pragma once

#include <stdbool.h>

/* The comments give each event's arguments, as SpoorEvent and SpoorInput hold them after parsing. */
typedef enum {
    SPOOR_VERB_LAUNCH,   /* [fresh|resume]: restarts the app; fresh also wipes it; resume only brings it up */
    SPOOR_VERB_STOP,     /* */
    SPOOR_VERB_TAP,      /* a selector, or X Y */
    SPOOR_VERB_LONG_TAP, /* a selector, or X Y */
    SPOOR_VERB_TYPE,     /* TEXT, into the selected field or else the focused one */
    SPOOR_VERB_SCROLL,   /* up|down|left|right: the way the view travels, so "down" moves the finger up */
    SPOOR_VERB_SWIPE,    /* X1 Y1 X2 Y2 [MS] */
    SPOOR_VERB_BACK,     /* */
    SPOOR_VERB_HOME,     /* */
    SPOOR_VERB_KEY,      /* NAME, or a key code */
    SPOOR_VERB_WAIT,     /* MS */
    SPOOR_VERB_EXPECT,   /* a selector, or ACTIVITY (written activity=NAME) */
    SPOOR_VERB_INCLUDE,  /* PATH */
    SPOOR_VERB_QR,       /* TEXT; see SpoorSwitch */
    SPOOR_VERB_LINK,     /* URL */
    SPOOR_VERB_SHAKE,    /* [SIZE [STEP_MS [COUNT]]] */
    SPOOR_VERB_MESSAGE,  /* FRIEND text|image|voice|video|location|card|link [CONTENT...] */
    SPOOR_VERB_SMS,      /* NUMBER TEXT */
    SPOOR_VERB_CALL,     /* NUMBER [ring|accept|cancel|busy] */
    SPOOR_VERB_FINGERPRINT, /* [ID] */
    SPOOR_VERB_LOCATION,    /* LATITUDE LONGITUDE */
    SPOOR_VERB_SHARE,       /* TEXT; see SpoorSwitch */
    SPOOR_VERB_INTENT,  /* ACTION, then any of data=URI type=MIME component=NAME KEY=VALUE; see SpoorSwitch */
    SPOOR_VERB_NOTIFY,  /* TITLE TEXT */
    SPOOR_VERB_ROTATE,  /* portrait|landscape|reverse-portrait|reverse-landscape: 0 to 3 quarter turns */
    SPOOR_VERB_NETWORK, /* on|off|wifi-on|wifi-off|data-on|data-off|slow|fast */
    SPOOR_VERB_BATTERY, /* a percentage, or "reset" */
    SPOOR_VERB_MANUAL,  /* INSTRUCTION */
    SPOOR_VERB_COUNT,
} SpoorVerb;

/* What an event leaves unsaid. */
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
} SpoorArgumentSpec;

enum {
    SPOOR_MAX_ARGUMENT_SPECS = 5
};

typedef struct {
    SpoorVerb verb;
    const char *name, *usage, *summary, *example;
    SpoorTargetUse target;
    unsigned switches; /* the SpoorSwitch values that it takes */
    bool intervention; /* one of the acts that the `i` menu offers */
    SpoorArgumentSpec arguments[SPOOR_MAX_ARGUMENT_SPECS + 1];
} SpoorVerbSpec;

const SpoorVerbSpec *spoor_verb_spec(SpoorVerb verb);

/* Ignores case. NULL if there is no such event. */
const SpoorVerbSpec *spoor_verb_find(const char *name);

/* "--gallery" for SPOOR_SWITCH_GALLERY; NULL past the last switch. */
const char *spoor_switch_name(unsigned flag);

/* The argument of `rotate` as quarter turns from 0 to 3, and back. The name is static. */
int spoor_rotation_turns(const char *name);
const char *spoor_rotation_name(int turns);

/* The position of `word` among `choices` (separated by |), ignoring case; -1 if it is not there. */
int spoor_choice_index(const char *choices, const char *word);
