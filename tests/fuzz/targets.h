/* Every parser of spoor's own, behind one signature: for libFuzzer, the mutation test and the scaling
 * benchmark. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    const char *name; /* also that of its sample in tests/fuzz/seeds */

    /* Reads the input and uses the result. Returns whether it found anything in it, as it must in its sample.
     * Aborts where a promise, such as a round trip, is broken. */
    bool (*read)(GBytes *input);

    /* The sample grows by repeating the part from the first of these up to the second, or to its end for
     * NULL. A sample that cannot grow so has neither. */
    const char *repeat_from, *repeat_until;
} FuzzTarget;

/* Ended by one with no name. */
extern const FuzzTarget fuzz_targets[];

/* The target's sample under $SPOOR_SOURCE. Caller unrefs. */
GBytes *fuzz_sample(const FuzzTarget *target);

/* Makes a misuse of GLib fatal, and silences spoor's own warnings about bad input. */
void fuzz_prepare(void);
