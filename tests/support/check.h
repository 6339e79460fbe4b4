/* What every cmocka test includes. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <glib.h>
#include <string.h>

#define assert_no_error(error) \
    do { \
        if ((error) != NULL) \
            fail_msg("unexpected error: %s", (error)->message); \
    } while (0)

#define assert_contains(text, part) \
    do { \
        const char *whole_ = (text); \
        if (whole_ == NULL || strstr(whole_, (part)) == NULL) \
            fail_msg("\"%s\" lacks \"%s\"", whole_ != NULL ? whole_ : "(null)", (part)); \
    } while (0)

#ifdef __clang_analyzer__
/* cmocka leaves a failed test by longjmp, which the analyser cannot see. */
#include <stdlib.h>
#undef fail_msg
#define fail_msg(...) abort()
#undef assert_non_null
#define assert_non_null(pointer) ((pointer) != NULL ? (void)0 : abort())
#undef assert_true
#define assert_true(condition) ((condition) ? (void)0 : abort())
#endif
