/* Two shuffled epochs of a data set. The first takes each batch's indices as a slice, as a loader
 * or a rank would, with no array of all of them. The second shuffles the records themselves. */

#include "example.h"

enum { RECORDS = 50000, BATCH = 128, FEATURES = 6 };

typedef struct record {
    uint32_t id;
    float features[FEATURES];
} record;

static void visit(unsigned char *visits, const record *r) { visits[r->id]++; }

int main(void)
{
    const CUDPPHandle lib = open_library(0);
    CUDPPRandPlan random = 0;
    check(cudppRandPlan(lib, &random, CUDPP_RAND_PHILOX, 42));
    static unsigned char visits[RECORDS];
    record *data = allocate(RECORDS * sizeof *data), *shuffled = allocate(RECORDS * sizeof *data);
    uint32_t *batch = allocate(BATCH * sizeof *batch);
    for (uint32_t i = 0; i < RECORDS; i++)
        data[i] = (record){.id = i};

    for (size_t first = 0; first < RECORDS; first += BATCH) {
        const size_t count = RECORDS - first < BATCH ? RECORDS - first : BATCH;
        check(cudppRandPermutationSlice(random, batch, CUDPP_UINT, RECORDS, first, count));
        finish();
        if (first == 0)
            printf("epoch 1 starts %u %u %u\n", batch[0], batch[1], batch[2]);
        for (size_t i = 0; i < count; i++)
            visit(visits, &data[batch[i]]);
    }
    check(cudppRandPermutation(random, NULL, CUDPP_UINT, RECORDS, 0)); /* on to the next one */

    check(cudppRandShuffle(random, shuffled, data, RECORDS, sizeof *data));
    finish();
    printf("epoch 2 starts %u %u %u\n", shuffled[0].id, shuffled[1].id, shuffled[2].id);
    for (size_t i = 0; i < RECORDS; i++)
        visit(visits, &shuffled[i]);
    for (size_t i = 0; i < RECORDS; i++)
        require(visits[i] == 2, "a record was not visited once in each epoch");

    release(data);
    release(shuffled);
    release(batch);
    check(cudppDestroyPlan(random));
    check(cudppDestroy(lib));
    return EXIT_SUCCESS;
}
