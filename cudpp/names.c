#include "cudpp/names.h"

#include "cta/generators.h"

#define NAMED(enumerator) [enumerator] = #enumerator,

static const char *const algorithms[] = {
    /* clang-format off */
    NAMED(CUDPP_SCAN) NAMED(CUDPP_SEGMENTED_SCAN) NAMED(CUDPP_COMPACT) NAMED(CUDPP_REDUCE)
    NAMED(CUDPP_SORT_RADIX) NAMED(CUDPP_SORT_MERGE) NAMED(CUDPP_SORT_STRING) NAMED(CUDPP_SPMVMULT)
    NAMED(CUDPP_TRIDIAGONAL) NAMED(CUDPP_COMPRESS) NAMED(CUDPP_LISTRANK) NAMED(CUDPP_BWT)
    NAMED(CUDPP_MTF) NAMED(CUDPP_SA) NAMED(CUDPP_MULTISPLIT)
#define X(name, algorithm, ...) NAMED(algorithm)
    CUDPP_GENERATORS(X)
#undef X
    /* clang-format on */
};

#define SIZED(enumerator, size) [enumerator] = {#enumerator, size}

static const struct {
    const char *name;
    size_t size;
} types[] = {
    SIZED(CUDPP_CHAR, 1),      SIZED(CUDPP_UCHAR, 1),  SIZED(CUDPP_SHORT, 2),
    SIZED(CUDPP_USHORT, 2),    SIZED(CUDPP_INT, 4),    SIZED(CUDPP_UINT, 4),
    SIZED(CUDPP_FLOAT, 4),     SIZED(CUDPP_DOUBLE, 8), SIZED(CUDPP_LONGLONG, 8),
    SIZED(CUDPP_ULONGLONG, 8),
};

const char *cudpp_algorithm_name(uint32_t algorithm)
{
    return algorithm < (uint32_t)CUDPP_LENGTH(algorithms) ? algorithms[algorithm] : NULL;
}

const char *cudpp_type_name(uint32_t type)
{
    return type < (uint32_t)CUDPP_LENGTH(types) ? types[type].name : NULL;
}

size_t cudpp_type_size(uint32_t type) { return cudpp_type_name(type) ? types[type].size : 0; }
