/* A host client of cudpp_device.h. The build names it CLIENT, and compiles it as C and as C++. */
#include "draws.h"

DECLARE_CLIENT(CLIENT)
{
    CUDPPRng rng = cudppRngInitWith(job->algorithm, job->seed, job->subsequence, job->offset);
    (void)valueSize;
    (void)words;
    drawGroups(&rng, job, job->groups, out);
}
