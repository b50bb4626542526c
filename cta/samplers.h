/* The samplers. Each line gets its GPU kernels and its CPU loops; sampler.h says what a sampler
 * provides. */
#ifndef CUDPP_CTA_SAMPLERS_H
#define CUDPP_CTA_SAMPLERS_H

#include "bernoulli.h"
#include "bits.h"
#include "exponential.h"
#include "log_normal.h"
#include "normal.h"
#include "uniform.h"

/* X(name, bits of a value, bits of the words it takes, table, settler)
 * No settler may have a name as short as `none`. */
#define CUDPP_SAMPLERS(X) CUDPP_BASIC_SAMPLERS(X) CUDPP_FURTHER_SAMPLERS(X)

/* These have a GPU module to themselves, which loads quickly. */
#define CUDPP_BASIC_SAMPLERS(X)                            \
    X(raw8, 8, 32, no_table, none)                         \
    X(raw16, 16, 32, no_table, none)                       \
    X(raw32, 32, 32, no_table, none)                       \
    X(raw64, 64, 64, no_table, none)                       \
    X(unit32, 32, 32, no_table, none)                      \
    X(unit64, 64, 64, no_table, none)                      \
    X(uniform32, 32, 32, no_table, none)                   \
    X(uniform64, 64, 64, no_table, none)                   \
    X(normal32, 32, 32, normal_cubics, none)               \
    X(normal64, 64, 64, ziggurat_widths, normal64)         \
    X(log_normal32, 32, 32, normal_cubics, none)           \
    X(log_normal32_near, 32, 32, normal_cubics, none)      \
    X(log_normal64, 64, 64, ziggurat_widths, log_normal64) \
    X(log_normal64_near, 64, 64, ziggurat_widths, log_normal64)

#define CUDPP_FURTHER_SAMPLERS(X)                      \
    X(exponential32, 32, 32, exponential_cubics, none) \
    X(exponential64, 64, 64, log_pairs, none)          \
    CUDPP_EVERY_WIDTH(X, bernoulli, no_table, bernoulli)

/* For integer samplers, which CUDPP_NARROW_FORMS has named. */
#define CUDPP_EVERY_WIDTH(X, name, table, settler) \
    X(name##8, 8, 32, table, settler)              \
    X(name##16, 16, 32, table, settler)            \
    X(name##32, 32, 32, table, settler) X(name##64, 64, 64, table, settler)

#define CUDPP_REJECTS(settler) (sizeof #settler > sizeof "none")

#endif
