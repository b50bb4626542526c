/* Each rank fills its slice of one sequence. The result is the same for any number of ranks, on
 * any mix of GPUs and CPUs:  mpirun -n 3 example-mpi */
#include <inttypes.h>
#include <mpi.h>
#include <string.h>

#include "example.h"

int main(int argc, char **argv)
{
    const uint64_t n = 10000019;
    int rank = 0, ranks = 0, rank_here = 0;
    MPI_Comm machine;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
    MPI_Comm_rank(machine, &rank_here);

    const uint64_t first = n * rank / ranks, count = n * (rank + 1) / ranks - first;
    const CUDPPDistribution normal = cudppNormal(CUDPP_DOUBLE, 0, 1);
    const CUDPPHandle lib = open_library(rank_here);
    double *slice = allocate(count * sizeof *slice);
    CUDPPRandPlan plan = 0;
    check(cudppRandPlan(lib, &plan, CUDPP_RAND_PHILOX, 42)); /* every rank uses the same seed */
    check(cudppRandSkip(plan, first, normal));
    check(cudppRandFill(plan, slice, count, normal));
    finish();

    /* An integer sum doesn't depend on how the ranks divide it. */
    uint64_t mine = 0, all = 0;
    for (uint64_t i = 0; i < count; i++) {
        uint64_t bits = 0;
        memcpy(&bits, &slice[i], sizeof bits);
        mine += bits * (2 * (first + i) + 1);
    }
    MPI_Reduce(&mine, &all, 1, MPI_UINT64_T, MPI_SUM, 0, MPI_COMM_WORLD);
    if (rank == 0)
        printf("checksum %" PRIu64 " from %d ranks on the %s\n", all, ranks,
               on_gpu ? "GPU" : "CPU");

    release(slice);
    check(cudppDestroyPlan(plan));
    check(cudppDestroy(lib));
    MPI_Comm_free(&machine);
    MPI_Finalize();
    return EXIT_SUCCESS;
}
