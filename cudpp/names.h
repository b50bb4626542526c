/* What enumerators stand for. Each gives NULL for a value that names nothing. */
#ifndef CUDPP_NAMES_H
#define CUDPP_NAMES_H

#include <stdbool.h>

#include "cudpp.h"

const char *cudpp_algorithm_name(uint32_t algorithm);

typedef struct cudpp_type {
    const char *name;
    int bytes;
    bool real, signed_integer;
} cudpp_type;

const cudpp_type *cudpp_find_type(uint32_t type);

/* An integer type's largest value. */
static inline uint64_t cudpp_type_most(const cudpp_type *type)
{
    return UINT64_MAX >> (64 - 8 * type->bytes + type->signed_integer);
}

#endif
