/* One event of the command language, with what was seen when it was recorded. No I/O. */
#pragma once

#include "path/verb.h"
#include "screen/locate.h"
#include "screen/offer.h"

typedef enum {
    SPOOR_EFFECT_UNKNOWN, /* never run */
    SPOOR_EFFECT_NONE,
    SPOOR_EFFECT_REFRESH,  /* the screen changed within its activity */
    SPOOR_EFFECT_ACTIVITY, /* another activity of the app came up */
    SPOOR_EFFECT_LEFT,     /* another app came up */
    SPOOR_EFFECT_FAILURE,  /* the app crashed, hung or died */
} SpoorEffect;

typedef enum {
    SPOOR_BY_TESTER,
    SPOOR_BY_EXPLORER,
    SPOOR_BY_RULE,
    SPOOR_BY_REPLAY,
    SPOOR_BY_HAND, /* read from the tester's touches on the phone */
    SPOOR_BY_IMPORT,
    SPOOR_BY_AGENT, /* a program, whose name is the step's reason */
} SpoorChooser;

/* Stable lower-case words, as files and JSON spell them. */
const char *spoor_chooser_name(SpoorChooser chooser);

/* A word from a later release reads as the first value. */
SpoorChooser spoor_chooser_parse(const char *name);

/* A screen as a recording remembers it. All zero when unknown. */
typedef struct {
    char *activity;
    guint64 digest;  /* finds the whole screen in a library */
    guint64 shape;   /* spoor_screen_shape() */
    guint64 content; /* spoor_screen_content() */
} SpoorSighting;

/* What helps to replay an event. A person may leave all of it out. */
typedef struct {
    SpoorFingerprint widget;
    bool has_touch;
    SpoorPoint touch, touch_end; /* where the finger went down and, for a scroll, up */
    SpoorPoint display;          /* its width and height, for an event with coordinates */
    SpoorSighting before, after;
    SpoorEffect effect;
    SpoorChooser chooser;
    int reaction_ms; /* until the screen first changed */
    int delay_ms;    /* since the event before it was sent */
    char *handlers;  /* the app's handlers that it ran, joined by commas; NULL if they were not watched */
} SpoorHints;

void spoor_hints_clear(SpoorHints *hints);

typedef struct {
    char *text; /* for a reference, the secret's name or a joined word; see path/words.h */
    bool reference;
} SpoorArgument;

typedef struct {
    SpoorVerb verb;
    SpoorSelector selector;
    GArray *arguments; /* of SpoorArgument, checked against the verb's table row; choices are in lower case */
    unsigned switches; /* of SpoorSwitch */
    bool negated;      /* expect not */
    bool known;        /* an expectation that its path's known finding makes fail */
    bool once;         /* never sent a second time */
    bool optional;     /* passed over if its target is absent */
    bool has_gap;      /* sent `gap_ms` after the event before it, settled or not */
    int gap_ms;
    SpoorPoint spot; /* where a tap goes, in percent of its widget; 0,0 leaves that to spoor */
    /* the path that it was included from, as an interned name; nullable, and not written */
    const char *source;
    guint source_position;
    SpoorHints hints;
    char *comment_above, *comment_after; /* kept so that a path file round-trips; nullable */
} SpoorEvent;

/* The arguments are literal texts, ended by NULL. They are not checked. */
SpoorEvent *spoor_event_new(SpoorVerb verb, ...) G_GNUC_NULL_TERMINATED;

/* An event with coordinates for arguments: a tap or long tap at `from`, or a swipe from there to `to`. */
SpoorEvent *spoor_event_new_touch(SpoorVerb verb, SpoorPoint from, SpoorPoint to);

/* `back`, `home`, or else `key` with its name. */
SpoorEvent *spoor_event_new_key(int code);

void spoor_event_add_argument(SpoorEvent *event, const char *text, bool reference);

/* The text of an argument, or NULL past the last. */
const char *spoor_event_argument(const SpoorEvent *event, guint position);

/* An argument as a whole number, or `fallback` past the last. */
int spoor_event_number(const SpoorEvent *event, guint position, int fallback);

/* Whether it is a tap or a long tap. */
bool spoor_event_is_tap(const SpoorEvent *event);

/* Whether it taps, holds or types: the events that can set a widget off, and that the guard judges. */
bool spoor_event_presses_widget(const SpoorEvent *event);

/* Whether it does one of those, or drags a finger. */
bool spoor_event_touches_screen(const SpoorEvent *event);

/* How many of its first arguments are coordinates: X and Y in turn. */
guint spoor_event_coordinates(const SpoorEvent *event);

/* The key that it presses, or -1. */
int spoor_event_key_code(const SpoorEvent *event);

/* SPOOR_GESTURE_COUNT for an event that is no gesture on a widget. */
SpoorGesture spoor_event_gesture(const SpoorEvent *event);

/* Whether the explorer may send the event again unasked: it needs no widget, secret, file or sender, and it
 * leaves the device's settings as they were. */
bool spoor_event_is_repeatable(const SpoorEvent *event);

/* The file on the host that it reads, or NULL. */
const char *spoor_event_host_file(const SpoorEvent *event);

/* Whether one of its arguments has a $NAME other than $UNIQUE. */
bool spoor_event_uses_secret(const SpoorEvent *event);

/* Adds each such name to `names`, an array that owns its strings, unless it is there. */
void spoor_event_list_secrets(const SpoorEvent *event, GPtrArray *names);

/* The same for all its $NAMEs, whatever they stand for: those of its selector, or else of its arguments. */
void spoor_event_list_names(const SpoorEvent *event, bool of_selector, GPtrArray *names);

/* The name that stands for a new text in each attempt. */
#define SPOOR_UNIQUE "UNIQUE"

/* Whether it sends nothing to the device. */
bool spoor_event_only_looks(const SpoorEvent *event);

/* Whether it had no effect when it was recorded, and no person chose it. */
bool spoor_event_was_idle(const SpoorEvent *event);

/* Whether it wipes the app's data. */
bool spoor_event_clears_data(const SpoorEvent *event);

/* Whether it restarts the app, with its data or without. */
bool spoor_event_restarts(const SpoorEvent *event);

/* Points the event at a widget: sets its selector and its fingerprint. A tap loses its coordinates. */
void spoor_event_aim(SpoorEvent *event, const SpoorScreen *screen, const SpoorWidget *widget);

/* Remembers `screen` (nullable) in one of an event's two sightings. */
void spoor_sighting_set(SpoorSighting *sighting, const SpoorScreen *screen);

/* Whether it counts toward a budget or a length: launches and expectations do not. */
bool spoor_event_counts(const SpoorEvent *event);

SpoorEvent *spoor_event_copy(const SpoorEvent *event);
void spoor_event_free(SpoorEvent *event);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpoorEvent, spoor_event_free)
