#include "core/sim/kernel/kernel.h"

#ifdef __x86_64__
#include <immintrin.h>

#define VECTOR_BYTES 64
#define VECTOR_CODE __attribute__((target("avx512bw")))
#define MULTIPLY_HIGH(a, b) _mm512_mulhi_epu16((__m512i)(a), (__m512i)(b))
#include "core/sim/kernel/network_source.h"
#include "core/sim/kernel/source.h"

static bool usable(void)
{
    return __builtin_cpu_supports("avx512bw");
}

static const struct network_kernel network = VECTOR_NETWORK;
const struct kernel avx512_kernel = {"avx512", usable, vector_fill, vector_deal, &network};
#endif
