/* For any processor: the compiler maps 16-byte vectors to SSE2, NEON or plain integers. */
#define VECTOR_BYTES 16
#define VECTOR_CODE
#include "core/sim/kernel/network_source.h"
#include "core/sim/kernel/source.h"

const struct network_kernel portable_network = VECTOR_NETWORK;
const struct kernel portable_kernel = {"portable", NULL, vector_fill, vector_deal,
                                       &portable_network};
