#ifndef CUDPP_RAND_OPTIONS_H
#define CUDPP_RAND_OPTIONS_H

#include <stdbool.h>

#include "catalog.h"

typedef enum device_choice { DEVICE_AUTO, DEVICE_CPU, DEVICE_GPU } device_choice;
typedef enum format { FORMAT_TEXT, FORMAT_RAW, FORMAT_NPY, FORMAT_HISTOGRAM, FORMAT_PNG } format;

enum { MOST_STREAMS = 1024 };

typedef struct options {
    CUDPPAlgorithm algorithm;
    CUDPPDistribution dist;
    const value_type *type;
    uint64_t seed, subsequence, offset, n; /* n counts values, not points */
    uint32_t dimensions;                   /* 1, but for Sobol */
    uint32_t streams;                      /* 1, unless interleaved */
    bool by_subsequence;                   /* or else the streams differ in their seeds */
    const char *weights;                   /* of a discrete distribution, as typed */
    uint32_t width, height;                /* of a picture */
    bool endless, verbose;
    device_choice device;
    format format;
    char separator;   /* of a point's coordinates, in text */
    const char *path; /* null for standard output */
} options;

/* Exits after --help or --version, and on anything that it refuses. */
options read_options(int argc, char **argv);

#endif
