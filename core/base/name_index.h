/* A hash table from strings to numbers. All zeros is an empty one. It borrows its keys, which must
 * outlive it, and compares them byte for byte. */
#pragma once

#include <stddef.h>
#include <stdint.h>

struct name_slot;

struct name_index {
    struct name_slot *slots;
    size_t count, capacity;
};

/* The number stored for `name`, or -1. */
int name_index_get(const struct name_index *index, const char *name);
/* Stores `number` (0 or more) unless the name has one already; returns the name's number. */
int name_index_add(struct name_index *index, const char *name, int number);
void name_index_free(struct name_index *index);

/* 64-bit FNV-1a. Recovery files are named by it, so it must not change. */
uint64_t hash_bytes(const void *bytes, size_t length);
