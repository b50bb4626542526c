/* Builds only if cudpp.h is valid C99 and keeps the values and sizes that bindings rely on. */
#include "cudpp.h"

#define HOLDS(name, condition) typedef char name[(condition) ? 1 : -1]

HOLDS(results, CUDPP_ERROR_INSUFFICIENT_RESOURCES == 4 && CUDPP_ERROR_UNKNOWN == 9999);
HOLDS(types, CUDPP_FLOAT == 6 && CUDPP_DATATYPE_INVALID == 10);
HOLDS(operators, CUDPP_OPERATOR_INVALID == 4);
HOLDS(algorithms, CUDPP_RAND_MD5 == 8 && CUDPP_ALGORITHM_INVALID == 16 && CUDPP_RAND_PHILOX == 32);
HOLDS(sizes, sizeof(CUDPPConfiguration) == 20 && sizeof(CUDPPDistribution) == 64);
HOLDS(ticket, sizeof(CUDPPRandTicket) == 32);
