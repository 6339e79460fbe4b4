/* The errors that cross layers. A message names the cause and, where there is one, the cure.
 *
 * Things worth telling the tester that stop nothing go through g_message() and g_warning(), from any thread;
 * each front end installs the handler that shows them. */
#pragma once

#include <gio/gio.h>
#include <stdbool.h>

#define SPOOR_ERROR (spoor_error_quark())
GQuark spoor_error_quark(void);

typedef enum {
    SPOOR_ERROR_INPUT,        /* bad usage, or a bad file */
    SPOOR_ERROR_LIBRARY,      /* the library cannot be opened, read or written */
    SPOOR_ERROR_DEVICE,       /* adb or device trouble that waiting will not mend */
    SPOOR_ERROR_DISCONNECTED, /* the link dropped; an input that was under way may or may not have landed */
    SPOOR_ERROR_LOCKED,       /* a lock screen that only a person can pass */
    SPOOR_ERROR_UNSUPPORTED,  /* this device or driver cannot do that; nothing was done */
    SPOOR_ERROR_NEEDS_PERSON, /* a step needs a person, and there is none or they declined */
    SPOOR_ERROR_BLOCKED,      /* the guard refused the step */
    SPOOR_ERROR_DIVERGED,     /* a step's target or expectation is not on the screen */
} SpoorErrorCode;

/* Sets `error` and returns false, so that a failure is one statement. */
bool spoor_fail(GError **error, SpoorErrorCode code, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* The same for a function that returns a pointer. */
#define spoor_fail_null(...) (spoor_fail(__VA_ARGS__), NULL)

/* Sets `error` to a copy of `cause`, and returns false. */
static inline bool spoor_fail_with(GError **error, const GError *cause)
{
    g_propagate_error(error, g_error_copy(cause));
    return false;
}

bool spoor_error_is(const GError *error, SpoorErrorCode code);

/* A cancelled wait is reported as G_IO_ERROR_CANCELLED by every layer. */
bool spoor_error_is_cancelled(const GError *error);

#ifdef __clang_analyzer__
/* The analyser sees one file at a time, so it must be told what spoor_fail() returns. */
static inline bool spoor_never(bool result G_GNUC_UNUSED)
{
    return false;
}
#define spoor_fail(...) spoor_never((spoor_fail)(__VA_ARGS__))
#endif
