/* Asking long work to stop. A solver polls its flag and, once it is set, fails promptly. */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>

struct cancel {
    atomic_bool requested;
};

/* Safe from any thread and from a signal handler. */
static inline void cancel_request(struct cancel *cancel)
{
    atomic_store_explicit(&cancel->requested, true, memory_order_relaxed);
}

/* A NULL flag is never set. */
static inline bool cancelled(const struct cancel *cancel)
{
    return cancel && atomic_load_explicit(&cancel->requested, memory_order_relaxed);
}
