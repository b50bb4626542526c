/* Written by scripts/fit_tables.py; do not edit. */
#ifndef CUDPP_CTA_TABLES_EXP_LOG_H
#define CUDPP_CTA_TABLES_EXP_LOG_H

#include "../config.h"

/* clang-format off */
/* (exp(r) - 1 - r) / r^2 for |r| <= 0.3468, highest power first; fit error 2^-23.9 */
#define CUDPP_EXP32_TERMS { \
    1.3926225e-03f, \
    8.363212e-03f, \
    4.1666556e-02f, \
    1.6666576e-01f, \
    5.0e-01f }

/* (exp(r) - 1 - r) / r^2 for |r| <= 0.3468, highest power first; fit error 2^-53.1 */
#define CUDPP_EXP64_TERMS { \
    2.5100433731495286e-08, \
    2.762014901236398e-07, \
    2.7557268360114863e-06, \
    2.4801521171261128e-05, \
    0.00019841269863116575, \
    0.0013888888917291684, \
    0.00833333333333005, \
    0.041666666666623976, \
    0.16666666666666669, \
    0.5000000000000001 }

/* (log(1 + r) - r) / r^2 for |r| <= 2^-8, highest power first; fit error 2^-56.0 */
#define CUDPP_LOG64_TERMS { \
    0.14285968602437207, \
    -0.16666952772890656, \
    0.19999999998544782, \
    -0.24999999998362882, \
    0.33333333333333337, \
    -0.5 }
/* clang-format on */

#endif
