/* What a screen offers: the gestures that its widgets take, and what each is likely to be for. Pure. */
#pragma once

#include "screen/screen.h"

typedef enum {
    SPOOR_GESTURE_TAP,
    SPOOR_GESTURE_LONG_TAP,
    SPOOR_GESTURE_TYPE,
    SPOOR_GESTURE_SCROLL_DOWN,
    SPOOR_GESTURE_SCROLL_UP,
    SPOOR_GESTURE_SCROLL_RIGHT,
    SPOOR_GESTURE_SCROLL_LEFT,
    SPOOR_GESTURE_COUNT,
} SpoorGesture;

typedef enum {
    SPOOR_ROLE_BUTTON,
    SPOOR_ROLE_ROW,           /* a row of a list, or something in one */
    SPOOR_ROLE_DEMO,          /* loads sample data, with which an app shows more than when it is empty */
    SPOOR_ROLE_OPENER,        /* opens a menu or a drawer */
    SPOOR_ROLE_SUBMIT,        /* sends off the fields of its screen */
    SPOOR_ROLE_EXIT,          /* up, close, cancel */
    SPOOR_ROLE_TOGGLE,        /* a check box, a switch, or the tab that is already selected */
    SPOOR_ROLE_FOCUS,         /* a tap on a field */
    SPOOR_ROLE_PLAIN,         /* a label or picture that does not say that it takes touches */
    SPOOR_ROLE_SURFACE,       /* a canvas, map or game whose insides the tree does not show */
    SPOOR_ROLE_HOLD,          /* a long tap */
    SPOOR_ROLE_FIELD,         /* typing */
    SPOOR_ROLE_SCROLL_ON,     /* down a list, or on to a pager's next page */
    SPOOR_ROLE_SCROLL_BACK,   /* the opposite way */
    SPOOR_ROLE_SCROLL_ACROSS, /* a way that the widget does not seem to scroll */
    /* These need no widget, so no offer has them. */
    SPOOR_ROLE_SWIPE, /* across a screen that does not say that it scrolls */
    SPOOR_ROLE_BACK_KEY,
    SPOOR_ROLE_ENTER_KEY,
    SPOOR_ROLE_MENU_KEY,
    SPOOR_ROLE_LAUNCH,
    SPOOR_ROLE_LINK,   /* a deep link that the app declares */
    SPOOR_ROLE_LESSON, /* any other event that was seen to lead somewhere */
    SPOOR_ROLE_COUNT,
} SpoorRole;

typedef struct {
    int widget; /* its position in the screen */
    SpoorGesture gesture;
    SpoorRole role;
    SpoorPoint spot; /* as in SpoorEvent */
    guint64 family;  /* shared by the same gesture on widgets of one kind, such as the rows of a list */
    guint64 name;    /* tells it from the rest of its screen, whatever its place, and across builds */
    bool minor; /* less promising: a title, running text or a link in it, a sliver, a buried widget, a small
                   scroller, a backdrop or a button that deletes */
    bool landmark; /* whether its name, and not just its family, tells this screen from others */
} SpoorOffer;

/* An array of SpoorOffer in tree order. Widgets that no touch can reach offer nothing. Rows that look exactly
 * alike soon share a name. */
GArray *spoor_screen_offers(const SpoorScreen *screen);

/* Whether the widget says that it takes the gesture. Other offers are guesses. */
bool spoor_offer_is_declared(const SpoorOffer *offer);

bool spoor_gesture_is_scroll(SpoorGesture gesture);

/* "down" and the like, for a scroll. */
const char *spoor_gesture_direction(SpoorGesture gesture);

/* The reverse; SPOOR_GESTURE_COUNT for any other word, or NULL. */
SpoorGesture spoor_gesture_of_direction(const char *direction);

/* The scroll that undoes a scroll. */
SpoorGesture spoor_gesture_opposite(SpoorGesture gesture);
