/* Recognising forms, and the screens that need a person. Pure. */
#pragma once

#include "screen/screen.h"

typedef struct {
    const SpoorWidget *last_field; /* NULL if the screen has no field */
    const SpoorWidget *submit;     /* the likeliest button to send it off; nullable */
} SpoorForm;

SpoorForm spoor_screen_form(const SpoorScreen *screen);

/* Whether a tap on `widget` is likely to send off the fields. A form may have several such buttons. */
bool spoor_form_is_sent_by(const SpoorForm *form, const SpoorWidget *widget);

/* Any part may be NULL: some apps ask for the name on one screen and the password on the next. */
typedef struct {
    const SpoorWidget *user, *password, *submit;
} SpoorLoginForm;

SpoorLoginForm spoor_login_form_guess(const SpoorScreen *screen);

/* All static. */
typedef struct {
    const char *name;       /* as the library keeps it */
    const char *suggestion; /* for the tester */
    const char *command;    /* the line, or the start of one, that meets it; nullable */
} SpoorNeed;

/* NULL if the screen seems to need nobody. */
const SpoorNeed *spoor_screen_need(const SpoorScreen *screen);

bool spoor_screen_is_login(const SpoorScreen *screen);

/* The need of an explorer that has stopped finding anything new. */
const SpoorNeed *spoor_need_stalled(void);
