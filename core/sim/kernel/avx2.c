#include "core/sim/kernel/kernel.h"

#ifdef __x86_64__
#include <immintrin.h>

#define VECTOR_BYTES 32
#define VECTOR_CODE __attribute__((target("avx2")))
#define MULTIPLY_HIGH(a, b) _mm256_mulhi_epu16((__m256i)(a), (__m256i)(b))
#include "core/sim/kernel/network_source.h"
#include "core/sim/kernel/source.h"

static bool usable(void)
{
    return __builtin_cpu_supports("avx2");
}

static const struct network_kernel network = VECTOR_NETWORK;
const struct kernel avx2_kernel = {"avx2", usable, vector_fill, vector_deal, &network};
#endif
