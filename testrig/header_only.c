/* Uses every draw and links with no library, not even libm. Exits 0 for Philox's first word. */
#include "draws.h"

int main(int argc, char **argv)
{
    uint32_t values[2 * GROUP] CUDPP_ALIGNED(8) = {0};
    const DrawJob job = {CUDPP_RAND_PHILOX, 0, 0, 0, argc - 1, 0, 1, 1};
    CUDPPRng rng = cudppRngInit(0, 0, 0);
    drawGroups(&rng, &job, 1, values);
    (void)argv;
    return values[0] != 0x6627e8d5;
}
