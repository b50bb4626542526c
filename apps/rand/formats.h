/* Each writes everything that the source has to the sink. */
#ifndef CUDPP_RAND_FORMATS_H
#define CUDPP_RAND_FORMATS_H

#include "source.h"

void write_text(source *s);
void write_raw(source *s);
void write_npy(source *s);
void write_histogram(source *s);
void write_png(source *s);

/* The range of the latest chunk's n values, less the outermost 1 in 2000 at each end. */
void central_range(const source *s, size_t n, long double *low, long double *high);

#endif
