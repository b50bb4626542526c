/* The samplers. Each line gets its GPU kernels and its CPU loops; sampler.h says what a sampler
 * provides. */
#ifndef CUDPP_CTA_SAMPLERS_H
#define CUDPP_CTA_SAMPLERS_H

#include "bits.h"
#include "log_normal.h"
#include "normal.h"
#include "uniform.h"

/* X(name, bits of a value, bits of the words it takes, table, settler)
 * No settler may have a name as short as `none`. */
#define CUDPP_SAMPLERS(X)                                  \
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

#define CUDPP_REJECTS(settler) (sizeof #settler > sizeof "none")

#endif
