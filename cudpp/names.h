/* Enumerators' names, for messages. Each is NULL for a value that names nothing. */
#ifndef CUDPP_NAMES_H
#define CUDPP_NAMES_H

#include "cudpp.h"

const char *cudpp_algorithm_name(uint32_t algorithm);
const char *cudpp_type_name(uint32_t type);

/* In bytes, or 0. */
size_t cudpp_type_size(uint32_t type);

#endif
