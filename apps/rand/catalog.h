/* The algorithms, types and distributions that the tool knows by name. */
#ifndef CUDPP_RAND_CATALOG_H
#define CUDPP_RAND_CATALOG_H

#include "cudpp.h"

typedef struct value_type {
    const char *names;
    CUDPPDatatype type;
    char kind; /* NumPy's letter: i, u or f */
    int bytes;
} value_type;

/* X(option): the distributions' parameters. */
#define PARAMETERS(X) \
    X(lo) X(hi) X(mean) X(sd) X(rate) X(p) X(trials) X(shape) X(scale) X(alpha) X(beta) X(weights)

enum {
#define X(name) PARAMETER_##name,
    PARAMETERS(X)
#undef X
        PARAMETER_COUNT
};

/* A distribution as it was typed. What was not given is null. */
typedef struct typed_distribution {
    const char *name, *type, *parameters[PARAMETER_COUNT];
} typed_distribution;

CUDPPAlgorithm find_algorithm(const char *text);

/* Without a name, it is `otherwise`, or bits for an integer type with no --hi. A discrete one has
 * no table yet. */
CUDPPDistribution find_distribution(const typed_distribution *typed, const char *otherwise,
                                    const value_type **type);

/* Element i of an array. A long double holds every value of every type exactly. */
long double value_at(const value_type *type, const void *values, size_t i);

#endif
