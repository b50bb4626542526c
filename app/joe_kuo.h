/* Joe and Kuo's direction numbers, new-joe-kuo-6.21201. NOTICE has their licence. */
#ifndef CUDPP_APP_JOE_KUO_H
#define CUDPP_APP_JOE_KUO_H

#include "cta/sobol.h"

enum { CUDPP_MOST_DIMENSIONS = 21201 };

/* Expands one dimension's first `count` plain vectors, and its shift. */
void cudpp_joe_kuo(uint32_t dimension, int count, uint64_t rows[CUDPP_SOBOL_ROWS]);

#endif
