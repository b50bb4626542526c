// A kernel client of cudpp_device.h, named CLIENT by the build. Each thread skips to its group.
#include "draws.h"

static __global__ void drawKernel(DrawJob job, size_t valueSize, size_t words, char *out)
{
    const size_t group = blockIdx.x * blockDim.x + threadIdx.x;
    CUDPPRng rng = cudppRngInitWith(job.algorithm, job.seed, job.subsequence, job.offset);
    cudppRngSkip(&rng, group * GROUP * words);
    if (group < job.groups)
        drawGroups(&rng, &job, 1, out + group * GROUP * valueSize);
}

DECLARE_CLIENT(CLIENT)
{
    drawKernel<<<unsigned(job->groups / 128 + 1), 128>>>(*job, valueSize, words,
                                                         static_cast<char *>(out));
}
