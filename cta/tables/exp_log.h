/* Written by scripts/fit_tables.py; do not edit. */
#ifndef CUDPP_CTA_TABLES_EXP_LOG_H
#define CUDPP_CTA_TABLES_EXP_LOG_H

#include "../config.h"

/* clang-format off */
/* (exp(r) - 1 - r) / r^2 for |r| <= 0.3467, highest power first; fit error 2^-23.9 */
#define CUDPP_EXP32_TERMS { \
    1.3926204e-03f, \
    8.363195e-03f, \
    4.1666556e-02f, \
    1.6666576e-01f, \
    5.0e-01f }

/* (exp(r) - 1 - r) / r^2 for |r| <= 0.3467, highest power first; fit error 2^-53.1 */
#define CUDPP_EXP64_TERMS { \
    2.51004110820149e-08, \
    2.7620121717381933e-07, \
    2.7557268406190795e-06, \
    2.4801521225986432e-05, \
    0.00019841269863088255, \
    0.0013888888917258759, \
    0.008333333333330055, \
    0.04166666666662404, \
    0.16666666666666669, \
    0.5000000000000001 }

/* (2 atanh(s) - 2s) / s^3 in s^2 <= 0.02945, highest power first; fit error 2^-51.5 */
#define CUDPP_LOG64_TERMS { \
    0.1461703754879165, \
    0.1533167403016786, \
    0.18182890556695602, \
    0.2222221111514416, \
    0.2857142862609589, \
    0.3999999999989924, \
    0.666666666666667 }
/* clang-format on */

#endif
