/* libFuzzer's way in, to the target that $ODDSMITH_FUZZ_TARGET names. */
#include <stdint.h>
#include <stdio.h>

#include "core/base/text.h"
#include "tests/fuzz/targets.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    const char *name = getenv("ODDSMITH_FUZZ_TARGET");
    const struct fuzz_target *target = fuzz_targets;
    while (target->name && !text_equal(target->name, name))
        target++;
    struct error broken = {.message = "ODDSMITH_FUZZ_TARGET names no target"};
    if (!target->name || !fuzz_run(target, bytes, length, &broken)) {
        fprintf(stderr, "%s\n", broken.message);
        abort();
    }
    return 0;
}
