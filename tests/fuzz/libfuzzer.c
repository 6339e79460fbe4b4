/* libFuzzer's entry point, for the target that $SPOOR_FUZZ_TARGET names. run.sh builds and runs it. */
#include <stdint.h>

#include "tests/fuzz/targets.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const FuzzTarget *choose_target(void)
{
    fuzz_prepare();
    for (const FuzzTarget *target = fuzz_targets; target->name != NULL; target++) {
        if (g_strcmp0(target->name, g_getenv("SPOOR_FUZZ_TARGET")) == 0)
            return target;
    }
    g_error("set SPOOR_FUZZ_TARGET to the name of a file in tests/fuzz/seeds");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const FuzzTarget *target;
    if (target == NULL)
        target = choose_target();
    g_autoptr(GBytes) input = g_bytes_new_static(data, size);
    target->read(input);
    return 0;
}
