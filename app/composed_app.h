/* From a composed call to its launches. */
#ifndef CUDPP_APP_COMPOSED_APP_H
#define CUDPP_APP_COMPOSED_APP_H

#include "app/scratch.h"
#include "kernel/composed.h"

typedef enum cudpp_composition {
    CUDPP_COMPOSED_SCAN,
    CUDPP_COMPOSED_PERMUTATION,
    CUDPP_COMPOSED_SORTED,
    CUDPP_COMPOSED_SELECT
} cudpp_composition;

/* The look-back table keeps its state between launches, so nothing else may share its memory. */
typedef struct cudpp_composed_scratch {
    cudpp_scratch *table, *bulk;
    cudpp_composed_memory sizes; /* of the call in progress */
} cudpp_composed_scratch;

/* Does everything that can fail for want of memory, so it comes before the job's place is claimed.
 */
cudpp_status cudppComposedPrepare(const cudpp_target *target, cudpp_composition what,
                                  const cudpp_composed *job, cudpp_composed_scratch *scratch);
cudpp_status cudppComposedDispatch(const cudpp_target *target, cudpp_composition what,
                                   cudpp_composed *job, const cudpp_composed_scratch *scratch);

#endif
