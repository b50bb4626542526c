/* The samplers. Each line gets its GPU kernels and its CPU loops; sampler.h says what a sampler
 * provides. */
#ifndef CUDPP_CTA_SAMPLERS_H
#define CUDPP_CTA_SAMPLERS_H

#include "bits.h"
#include "log_normal.h"
#include "normal.h"
#include "uniform.h"

/* X(name, bits of a value, bits of the words it takes, table, settler) */
#define CUDPP_SAMPLERS(X) \
    X(raw8, 8, 32, no_table, never) \
    X(raw16, 16, 32, no_table, never) \
    X(raw32, 32, 32, no_table, never) \
    X(raw64, 64, 64, no_table, never) \
    X(uniform32, 32, 32, no_table, never) \
    X(uniform64, 64, 64, no_table, never) \
    X(normal32, 32, 32, normal_cubics, never) \
    X(normal64, 64, 64, ziggurat_widths, normal64) \
    X(log_normal32, 32, 32, normal_cubics, never) \
    X(log_normal32_near, 32, 32, normal_cubics, never) \
    X(log_normal64, 64, 64, ziggurat_widths, log_normal64) \
    X(log_normal64_near, 64, 64, ziggurat_widths, log_normal64)

#endif
