/* The tool's one output. A write that fails ends the program: quietly for a closed pipe, and
 * otherwise with the cause. */
#ifndef CUDPP_RAND_SINK_H
#define CUDPP_RAND_SINK_H

#include "options.h"

/* A finite output replaces an existing file only once it is complete. */
void sink_open(const options *o);
void sink_write(const void *bytes, size_t size);
__attribute__((format(printf, 1, 2))) void sink_print(const char *pattern, ...);
void sink_close(void);

/* After half a second, and on a terminal that the output isn't using, shows how far along it is. */
void sink_progress(uint64_t done);

#endif
