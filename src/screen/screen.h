/* What a device shows at one moment. A screen never changes once built, so any thread may hold a reference.
 */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    int x, y;
} SpoorPoint;

typedef struct {
    int left, top, right, bottom;
} SpoorRect;

typedef enum {
    SPOOR_WIDGET_CHECKABLE = 1 << 0,
    SPOOR_WIDGET_CHECKED = 1 << 1,
    SPOOR_WIDGET_CLICKABLE = 1 << 2,
    SPOOR_WIDGET_ENABLED = 1 << 3,
    SPOOR_WIDGET_FOCUSABLE = 1 << 4,
    SPOOR_WIDGET_FOCUSED = 1 << 5,
    SPOOR_WIDGET_SCROLLABLE = 1 << 6,
    SPOOR_WIDGET_LONG_CLICKABLE = 1 << 7,
    SPOOR_WIDGET_PASSWORD = 1 << 8,
    SPOOR_WIDGET_SELECTED = 1 << 9,
} SpoorWidgetFlag;

enum {
    SPOOR_WIDGET_FLAG_COUNT = 10
};

/* The attribute name of flag (1 << bit), such as "long-clickable". */
const char *spoor_widget_flag_name(int bit);

/* Widgets lie in one array in tree order: a widget's descendants are those from `widget + 1` up to `end`, and
 * its next sibling, if any, is `end`. Strings are valid UTF-8, never NULL, and belong to the screen. */
typedef struct SpoorWidget SpoorWidget;
struct SpoorWidget {
    const char *class_name, *package, *id, *text, *desc, *hint;
    const char *const *extras; /* further attributes that are set: name, value, ..., NULL */
    SpoorRect bounds;
    guint flags;
    int depth;                 /* 0 for a window's root */
    const SpoorWidget *parent; /* NULL for a window's root */
    const SpoorWidget *end;
};

/* What lies over the activity, as far as the window manager tells. */
typedef enum {
    SPOOR_OVERLAY_NONE,
    SPOOR_OVERLAY_TRANSITION,   /* no window has the focus yet */
    SPOOR_OVERLAY_ERROR_DIALOG, /* the system's crash or not-responding dialog */
    SPOOR_OVERLAY_SYSTEM,       /* the notification shade and the like */
} SpoorOverlay;

/* How far the system's bars reach in from each edge of the display. They take the touches there. */
typedef struct {
    int left, top, right, bottom;
} SpoorBars;

/* What a device knows of a screen that its dump does not say. Strings may be NULL. */
typedef struct {
    const char *package;  /* of the foreground activity */
    const char *activity; /* its full class name */
    int width, height;    /* of the display as rotated; 0 takes them from the dump */
    SpoorBars bars;
    SpoorOverlay overlay;
    const char *unreadable; /* why there is no tree, and the cure */
} SpoorScreenContext;

typedef struct SpoorScreen {
    const SpoorWidget *widgets;
    int count;
    const char *package, *activity; /* "" when unknown */
    int width, height, rotation;
    SpoorBars bars;
    SpoorOverlay overlay;
    const char *unreadable; /* NULL unless the tree could not be read; `count` is then 0 */
    guint64 digest;         /* never 0; see identity.h */
} SpoorScreen;

/* Reads a `uiautomator dump` or a UiAutomator2 page source, given as UTF-8 in which bad bytes are tolerated.
 * Text around the <hierarchy> element is ignored; a truncated dump is an error. `context` is nullable. */
SpoorScreen *spoor_screen_parse(const char *xml, gssize length, const SpoorScreenContext *context,
                                GError **error);

/* A screen with no widgets, for a device that knows the foreground but cannot read the tree. */
SpoorScreen *spoor_screen_new_empty(const SpoorScreenContext *context);

/* The same tree under another context. */
SpoorScreen *spoor_screen_with_context(const SpoorScreen *screen, const SpoorScreenContext *context);

/* The same screen with only these windows (of SpoorWidget, its roots), in this order. */
SpoorScreen *spoor_screen_with_windows(SpoorScreen *screen, const GPtrArray *roots);

/* The same screen with each of `secrets` (NULL-terminated, nullable) blanked and password fields masked.
 * `shown_passwords` (nullable) says of each widget whether it is one, though it lacks the flag. */
SpoorScreen *spoor_screen_redact(SpoorScreen *screen, const char *const *secrets,
                                 const bool *shown_passwords);

/* The screen and its context as XML, from which spoor_screen_parse() with no context rebuilds it. Caller
 * frees. */
char *spoor_screen_to_xml(const SpoorScreen *screen);

SpoorScreen *spoor_screen_ref(SpoorScreen *screen);
void spoor_screen_unref(SpoorScreen *screen);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpoorScreen, spoor_screen_unref)
