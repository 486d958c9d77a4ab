/* The inner loops, built once for each instruction set. Every build gives the same results. */
#pragma once

#include <stdbool.h>

#include "core/sim/kernel/deal_program.h"
#include "core/sim/kernel/network.h"
#include "core/sim/lanes.h"
#include "core/sim/tally.h"

struct kernel {
    const char *name;
    bool (*usable)(void); /* NULL if every processor can run it */
    /* As lanes_fill(). */
    void (*fill)(struct lanes *lanes, uint32_t *words, size_t count);
    /* Makes `count` deals, a multiple of DEAL_TILE, and writes an outcome for each. `record` is
     * NULL, or gets the last tile's cards. The scalar kernel has no such function, and leaves every
     * model to its plain code. */
    struct tally (*deal)(const struct deal_program *program, struct lanes *lanes, size_t count,
                         uint8_t *outcomes, struct deal_record *record);
    const struct network_kernel *network;
};

enum { KERNEL_MOST = 4 };

/* Lists those that this processor can run, from the scalar one to the widest; returns how many. */
size_t kernels_usable(const struct kernel *list[KERNEL_MOST]);
const struct kernel *kernel_widest(void);

extern const struct network_kernel portable_network;
extern const struct kernel scalar_kernel, portable_kernel;
#ifdef __x86_64__
extern const struct kernel avx2_kernel, avx512_kernel;
#endif
