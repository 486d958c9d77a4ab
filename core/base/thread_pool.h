/* The pool that owns every thread but the first. Its threads start on demand and block signals. */
#pragma once

#include <stddef.h>

#include "core/base/system.h"

struct thread_pool;

struct thread_pool *thread_pool_new(int most_threads);
/* Before any work: lets the calling thread, and the terminal, go ahead of the pool's threads. */
void thread_pool_give_way(struct thread_pool *pool);
/* Waits for every submitted task. */
void thread_pool_free(struct thread_pool *pool);

/* Runs task(context) on some thread, in the order of submission. */
void thread_pool_submit(struct thread_pool *pool, void (*task)(void *context), void *context);

/* Calls step(context, i) for each i below `count`, handed out in rising order to at most `width`
 * threads, and returns when all are done. The caller is one of those threads, so this may be called
 * from a task, and with a NULL pool. The others leave between steps when a task is waiting. */
void thread_pool_each(struct thread_pool *pool, size_t count, int width,
                      void (*step)(void *context, size_t index), void *context);
