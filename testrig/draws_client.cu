// A kernel client of cudpp_device.h, named CLIENT by the build. Each thread skips to its group.
#include "draws.h"

static __global__ void drawKernel(DrawJob job, size_t valueSize, char *out)
{
    const size_t group = blockIdx.x * blockDim.x + threadIdx.x;
    CUDPPRng rng = cudppRngInitWith(job.algorithm, job.seed, job.subsequence, job.offset);
    cudppRngSkip(&rng, group * GROUP * ((valueSize + 3) / 4));
    if (group < job.groups)
        drawGroups(&rng, &job, 1, out + group * GROUP * valueSize);
}

DECLARE_CLIENT(CLIENT)
{
    drawKernel<<<unsigned(job->groups / 128 + 1), 128>>>(*job, valueSize, static_cast<char *>(out));
}
