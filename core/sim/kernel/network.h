/* The arithmetic of a value network with one hidden layer of leaky ReLU units.
 *
 * Every sum is taken in one fixed order and no multiply is fused with an add, so that each
 * instruction set learns the very same weights. */
#pragma once

#include <stddef.h>
#include <stdint.h>

enum { NETWORK_UNITS = 32 };

/* A number for each hidden unit. */
struct units {
    float of[NETWORK_UNITS];
};

/* An input has changed by this much. `row` is the index of its weights. */
struct input_change {
    uint32_t row;
    float amount;
};

struct network_kernel {
    /* Sets `after` to the units' sums once the inputs have changed, and returns their output. */
    float (*weigh)(const struct units *rows, const struct units *output, const struct units *before,
                   const struct input_change *changes, size_t count, struct units *after);
    /* For sums whose output should be greater by `error`: adds the gradient for the sums to
     * `inner`, and that for the output weights to `outer`. */
    void (*blame)(const struct units *output, const struct units *sums, float error,
                  struct units *inner, struct units *outer);
    /* Adds `step`, times each change's amount, to the change's row. */
    void (*adjust)(struct units *rows, const struct input_change *changes, size_t count,
                   const struct units *step);
};
