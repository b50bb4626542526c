/**
 * CUDPP: plan-based parallel primitives and random numbers, with the same bits on GPU and CPU.
 *
 * Create a library, make plans from it, and call them. These hold for every function:
 *
 * - Arrays are in the plan's memory unless marked "host". For a GPU plan that is device, managed
 *   or pinned memory. They need only their element's alignment, and counts are 64-bit.
 * - A GPU call queues its work on the plan's stream and returns. A CPU call returns when done.
 * - A call that fails changes nothing, and cudppGetLastErrorMessage() names the cause.
 * - Any thread may make any call.
 *
 * This header is valid C99 and C++, and needs no CUDA header.
 */
#ifndef CUDPP_H
#define CUDPP_H

#include <stddef.h>
#include <stdint.h>
#include <stdlib.h> /* programs written for CUDPP 2.3 rely on it */

#define CUDPP_VERSION_MAJOR 3
#define CUDPP_VERSION_MINOR 0
#define CUDPP_VERSION_PATCH 0
#define CUDPP_VERSION \
    (CUDPP_VERSION_MAJOR * 10000 + CUDPP_VERSION_MINOR * 100 + CUDPP_VERSION_PATCH)

#define CUDPP_DLL __attribute__((visibility("default")))

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Types ---- */

/** A library or a plan. A stale handle is detected, never dereferenced. */
typedef size_t CUDPPHandle;
#define CUDPP_INVALID_HANDLE 0xC0DABAD1

typedef enum CUDPPResult {
    CUDPP_SUCCESS,
    CUDPP_ERROR_INVALID_HANDLE,         /**< Null, destroyed, or of the wrong kind. */
    CUDPP_ERROR_ILLEGAL_CONFIGURATION,  /**< A bad algorithm, option, type or distribution. */
    CUDPP_ERROR_INVALID_PLAN,           /**< The plan is for another algorithm. */
    CUDPP_ERROR_INSUFFICIENT_RESOURCES, /**< Out of memory. */
    CUDPP_ERROR_INVALID_ARGUMENT,       /**< A bad pointer, count or offset. */
    CUDPP_ERROR_NO_DEVICE,              /**< No usable GPU, or a build without CUDA. */
    CUDPP_ERROR_CUDA,                   /**< CUDA refused a request. */
    CUDPP_ERROR_CAPTURING,              /**< The call can't be made during a graph capture. */
    CUDPP_ERROR_INVALID_RECORD,         /**< A saved state is truncated, corrupt or too new. */
    CUDPP_ERROR_UNKNOWN = 9999
} CUDPPResult;

typedef enum CUDPPOption {
    CUDPP_OPTION_FORWARD = 0x1,
    CUDPP_OPTION_BACKWARD = 0x2,
    CUDPP_OPTION_EXCLUSIVE = 0x4,
    CUDPP_OPTION_INCLUSIVE = 0x8,
    CUDPP_OPTION_CTA_LOCAL = 0x10, /**< Ignored. */
    CUDPP_OPTION_KEYS_ONLY = 0x20,
    CUDPP_OPTION_KEY_VALUE_PAIRS = 0x40
} CUDPPOption;

typedef enum CUDPPDatatype {
    CUDPP_CHAR, /**< Signed on every platform. */
    CUDPP_UCHAR,
    CUDPP_SHORT,
    CUDPP_USHORT,
    CUDPP_INT,
    CUDPP_UINT,
    CUDPP_FLOAT,
    CUDPP_DOUBLE,
    CUDPP_LONGLONG,
    CUDPP_ULONGLONG,
    CUDPP_DATATYPE_INVALID,
    CUDPP_HALF, /**< IEEE binary16. This and the next are for random numbers only. */
    CUDPP_BFLOAT16
} CUDPPDatatype;

typedef enum CUDPPOperator {
    CUDPP_ADD,
    CUDPP_MULTIPLY,
    CUDPP_MIN,
    CUDPP_MAX,
    CUDPP_OPERATOR_INVALID
} CUDPPOperator;

/** Those below CUDPP_ALGORITHM_INVALID are CUDPP 2.3's; cudppPlan refuses any not provided. */
typedef enum CUDPPAlgorithm {
    CUDPP_SCAN,
    CUDPP_SEGMENTED_SCAN,
    CUDPP_COMPACT,
    CUDPP_REDUCE,
    CUDPP_SORT_RADIX,
    CUDPP_SORT_MERGE,
    CUDPP_SORT_STRING,
    CUDPP_SPMVMULT,
    CUDPP_RAND_MD5, /**< RFC 1321 digests of seed, subsequence and block index. */
    CUDPP_TRIDIAGONAL,
    CUDPP_COMPRESS,
    CUDPP_LISTRANK,
    CUDPP_BWT,
    CUDPP_MTF,
    CUDPP_SA,
    CUDPP_MULTISPLIT,
    CUDPP_ALGORITHM_INVALID,
    CUDPP_RAND_PHILOX = 32, /**< Philox4x32-10: the one to use unless you have a reason. */
    CUDPP_RAND_PHILOX7,     /**< Philox4x32-7: faster, with less safety margin. */
    /** These four give curandGenerate's words. They keep state, and have no subsequences. */
    CUDPP_RAND_XORWOW,
    CUDPP_RAND_MRG32K3A,
    CUDPP_RAND_MTGP32,  /**< Its seed is the exclusive or of the seed's two halves. */
    CUDPP_RAND_MT19937, /**< Its seed is the seed's low half. */
    CUDPP_RAND_SOBOL32, /**< Joe and Kuo's points, from the origin. The seed has no effect. */
    CUDPP_RAND_SOBOL64,
    CUDPP_RAND_SCRAMBLED_SOBOL32, /**< The same, scrambled by seed and subsequence. */
    CUDPP_RAND_SCRAMBLED_SOBOL64
} CUDPPAlgorithm;

typedef enum CUDPPBucketMapper {
    CUDPP_LSB_BUCKET_MAPPER,
    CUDPP_MSB_BUCKET_MAPPER,
    CUDPP_DEFAULT_BUCKET_MAPPER,
    CUDPP_CUSTOM_BUCKET_MAPPER
} CUDPPBucketMapper;

/** Only the fields that an algorithm uses are read; the others may be left uninitialised. */
typedef struct CUDPPConfiguration {
    CUDPPAlgorithm algorithm;
    CUDPPOperator op;
    CUDPPDatatype datatype;
    unsigned int options;
    CUDPPBucketMapper bucket_mapper;
} CUDPPConfiguration;

/** A distribution and its output type, from one of the constructors below. Always 64 bytes. */
typedef struct CUDPPDistribution {
    uint32_t kind, type;
    uint64_t opaque[7];
} CUDPPDistribution;

/** Part of a plan's sequence, from cudppRandReserve. Always 32 bytes; pass it by value. */
typedef struct CUDPPRandTicket {
    uint64_t opaque[4];
} CUDPPRandTicket;

typedef CUDPPHandle CUDPPRandPlan;

struct CUstream_st; /* a cudaStream_t points to one */

/* ---- Libraries, plans and errors ---- */

/**
 * Creates a library for the GPU. Its plans work in the CUDA context that is current now (the
 * current device's primary context if there is none), whichever is current later. That context
 * must outlive them.
 *
 * @retval CUDPP_ERROR_NO_DEVICE  There is no GPU or no driver.
 */
CUDPP_DLL CUDPPResult cudppCreate(CUDPPHandle *lib);

/** Creates a library for the CPU. Its plans take host memory and never touch CUDA. */
CUDPP_DLL CUDPPResult cudppCreateHost(CUDPPHandle *lib);

/** Destroys a library. Its plans keep working until they are destroyed too. */
CUDPP_DLL CUDPPResult cudppDestroy(CUDPPHandle lib);

/**
 * Sets the most threads that a CPU call may use, from 1 to 1024, or 0 for OpenMP's default.
 * Small calls use fewer, and a forked child uses one. Results never depend on it.
 */
CUDPP_DLL CUDPPResult cudppSetThreads(CUDPPHandle lib, int threads);

/** Gives the CUDA device ordinal of a library or plan, or -1 for the CPU. */
CUDPP_DLL CUDPPResult cudppGetDevice(CUDPPHandle libOrPlan, int *device);

/** Gives the CUDPP_VERSION of the library that is loaded. */
CUDPP_DLL CUDPPResult cudppGetVersion(int *version);

/**
 * Makes a plan, with the scratch for calls of up to n elements. Such calls allocate nothing, wait
 * for nothing and can be captured in a graph; a larger call grows the plan. rows and rowPitch,
 * which counts elements, are for cudppMultiScan. A random plan reads only config.algorithm, and
 * starts with seed 0.
 *
 * On failure *plan is CUDPP_INVALID_HANDLE.
 */
CUDPP_DLL CUDPPResult cudppPlan(CUDPPHandle lib, CUDPPHandle *plan, CUDPPConfiguration config,
                                size_t n, size_t rows, size_t rowPitch);

/** Destroys a plan. Work that it has queued still completes. */
CUDPP_DLL CUDPPResult cudppDestroyPlan(CUDPPHandle plan);

/**
 * Sets the stream of a GPU plan's later calls. NULL, the initial value, is the legacy default
 * stream, and the only one that a CPU plan takes. Replace a stream before any call that follows
 * its destruction.
 */
CUDPP_DLL CUDPPResult cudppSetStream(CUDPPHandle plan, struct CUstream_st *stream);

/** A fixed description of a result code. */
CUDPP_DLL const char *cudppGetErrorString(CUDPPResult result);

/** The call, argument and cause of this thread's latest failure, until its next; "" if none. */
CUDPP_DLL const char *cudppGetLastErrorMessage(void);

/* ---- Scans, reductions, compactions and sorts ----
 *
 * These take all ten types. Integers wrap. Sums and products of reals have one order of
 * association, so they have the same bits on every run, GPU and CPU. Sorts, min and max treat -0
 * and +0 as equal, and put a NaN beyond the infinity of its sign. Any non-zero flag is set. */

/**
 * out[i] combines in[0..i] by the plan's operator, or in[i..n-1] under CUDPP_OPTION_BACKWARD.
 * CUDPP_OPTION_EXCLUSIVE leaves in[i] out, and starts with the identity. out may be in, but must
 * not overlap it otherwise. For a CUDPP_SCAN plan.
 */
CUDPP_DLL CUDPPResult cudppScan(CUDPPHandle plan, void *out, const void *in, size_t n);

/** Scans `rows` rows of n elements, which start the plan's rowPitch apart in both arrays. */
CUDPP_DLL CUDPPResult cudppMultiScan(CUDPPHandle plan, void *out, const void *in, size_t n,
                                     size_t rows);

/**
 * Scans each segment by itself. A flag marks a segment's lowest index, in either direction.
 * For a CUDPP_SEGMENTED_SCAN plan.
 */
CUDPP_DLL CUDPPResult cudppSegmentedScan(CUDPPHandle plan, void *out, const void *in,
                                         const unsigned int *flags, size_t n);

/**
 * Packs the flagged elements at the start of out, in order, or reversed under
 * CUDPP_OPTION_BACKWARD. *count, in the plan's memory, gets their number. out needs room only for
 * those, and the rest of it stays as it was. They must overlap no other argument, which a GPU plan
 * can check only for the first. For a CUDPP_COMPACT plan.
 */
CUDPP_DLL CUDPPResult cudppCompact(CUDPPHandle plan, void *out, size_t *count, const void *in,
                                   const unsigned int *flags, size_t n);

/**
 * Writes one element: the last that an inclusive scan would, or the identity if n is 0.
 * For a CUDPP_REDUCE plan.
 */
CUDPP_DLL CUDPPResult cudppReduce(CUDPPHandle plan, void *out, const void *in, size_t n);

/**
 * Stable sorts in place, descending under CUDPP_OPTION_BACKWARD. values are 32-bit words that move
 * with their keys; under CUDPP_OPTION_KEYS_ONLY they are ignored. The two calls do the same, for a
 * CUDPP_SORT_RADIX and a CUDPP_SORT_MERGE plan.
 */
CUDPP_DLL CUDPPResult cudppRadixSort(CUDPPHandle plan, void *keys, void *values, size_t n);
CUDPP_DLL CUDPPResult cudppMergeSort(CUDPPHandle plan, void *keys, void *values, size_t n);

/* ---- Distributions ----
 *
 * These never fail: the call that uses the result reports a bad parameter. For CUDPP_FLOAT and the
 * 16-bit types, parameters other than p are first rounded to float. Unless stated, a value of up to
 * 32 bits takes one word of the sequence, and a 64-bit value takes two, from an even offset. */

/** Raw bits, in any integer type. Narrow types take the top bits of a word. */
CUDPP_DLL CUDPPDistribution cudppBits(CUDPPDatatype type);

/** Uniform reals strictly between lo and hi. */
CUDPP_DLL CUDPPDistribution cudppUniform(CUDPPDatatype type, double lo, double hi);

/** Normal reals, with sd >= 0. */
CUDPP_DLL CUDPPDistribution cudppNormal(CUDPPDatatype type, double mean, double sd);

/** exp of the values that cudppNormal(type, logMean, logSd) gives. */
CUDPP_DLL CUDPPDistribution cudppLogNormal(CUDPPDatatype type, double logMean, double logSd);

/** Exponential floats or doubles with mean 1 / rate. */
CUDPP_DLL CUDPPDistribution cudppExponential(CUDPPDatatype type, double rate);

/** 1 with probability p exactly, and otherwise 0, in any type. */
CUDPP_DLL CUDPPDistribution cudppBernoulli(CUDPPDatatype type, double p);

/** Integers from lo to hi, both included, with no bias at all. The type must hold both. */
CUDPP_DLL CUDPPDistribution cudppUniformInt(CUDPPDatatype type, int64_t lo, int64_t hi);
CUDPP_DLL CUDPPDistribution cudppUniformUInt(CUDPPDatatype type, uint64_t lo, uint64_t hi);

/**
 * Counts, for a rate from 0 to 1e15, or up to 2^53 trials. An integer type that they would overflow
 * with a probability above 2^-64 is refused.
 */
CUDPP_DLL CUDPPDistribution cudppPoisson(CUDPPDatatype type, double rate);
CUDPP_DLL CUDPPDistribution cudppBinomial(CUDPPDatatype type, uint64_t trials, double p);

/** Floats or doubles, for shapes from 0.001 to 1e8. A gamma takes four words, and a beta eight. */
CUDPP_DLL CUDPPDistribution cudppGamma(CUDPPDatatype type, double shape, double scale);
CUDPP_DLL CUDPPDistribution cudppBeta(CUDPPDatatype type, double a, double b);

/**
 * Normal reals that are strictly between lo and hi, either of which may be infinite. The interval
 * must come within 35 sd of the mean. Every type takes two words.
 */
CUDPP_DLL CUDPPDistribution cudppTruncatedNormal(CUDPPDatatype type, double mean, double sd,
                                                 double lo, double hi);

/** Indices, each as likely as its weight in a table of the plan's back end. */
CUDPP_DLL CUDPPDistribution cudppDiscrete(CUDPPDatatype type, CUDPPHandle table);

/**
 * Makes a table from 1 to 2^30 host weights, finite, none negative and not all 0. Destroy it with
 * cudppDestroyPlan, but only after the last launch of any graph that uses it.
 */
CUDPP_DLL CUDPPResult cudppDiscreteTable(CUDPPHandle lib, CUDPPHandle *table, const double *weights,
                                         size_t n);

/* ---- Random plans ----
 *
 * A plan holds a position, the offset, in the sequence of 32-bit words that its algorithm, seed
 * and subsequence name. Every value is a pure function of those and the distribution. Threads may
 * share a plan: no two calls get the same words.
 *
 * Calls can be captured in a CUDA graph, and each replay does what the same calls would do then:
 * it draws fresh numbers. From its first capture a plan keeps its position on the GPU, so launch
 * its graphs on its stream, or order them with it, and destroy it only after the last launch. */

/** Makes a random plan at subsequence 0 and offset 0. On failure *plan is CUDPP_INVALID_HANDLE. */
CUDPP_DLL CUDPPResult cudppRandPlan(CUDPPHandle lib, CUDPPRandPlan *plan, CUDPPAlgorithm algorithm,
                                    uint64_t seed);

/**
 * Writes the next n values to out, and advances the offset past them. Fills of a and then b
 * values equal one fill of a + b. With n = 0, out may be NULL and the offset stays.
 *
 * @retval CUDPP_ERROR_ILLEGAL_CONFIGURATION  dist has a bad type or parameter.
 * @retval CUDPP_ERROR_INVALID_ARGUMENT       out is null, misaligned or not the plan's memory, or
 *                                            the offset would pass 2^64 - 1.
 */
CUDPP_DLL CUDPPResult cudppRandFill(CUDPPRandPlan plan, void *out, size_t n,
                                    CUDPPDistribution dist);

/** Writes the next n 32-bit words: cudppRandFill with cudppBits(CUDPP_UINT). */
CUDPP_DLL CUDPPResult cudppRand(CUDPPHandle plan, void *out, size_t n);

/** Does now the set-up, such as loading a kernel, that fills of up to n such values would do. */
CUDPP_DLL CUDPPResult cudppRandPrepare(CUDPPRandPlan plan, size_t n, CUDPPDistribution dist);

/** Sets the seed and rewinds to offset 0. The subsequence stays. */
CUDPP_DLL CUDPPResult cudppRandSeed(CUDPPHandle plan, uint64_t seed);

/**
 * Picks one of a seed's 2^64 independent sequences, and rewinds to offset 0.
 *
 * @retval CUDPP_ERROR_INVALID_PLAN  The algorithm keeps state, and so has only subsequence 0.
 */
CUDPP_DLL CUDPPResult cudppRandSetSubsequence(CUDPPRandPlan plan, uint64_t subsequence);

/** Moves to an offset, counted in words. */
CUDPP_DLL CUDPPResult cudppRandSetOffset(CUDPPRandPlan plan, uint64_t offset);

/** Moves on as a fill of n values would, in constant time. */
CUDPP_DLL CUDPPResult cudppRandSkip(CUDPPRandPlan plan, uint64_t n, CUDPPDistribution dist);

/**
 * Skips as above, and gives a ticket to those values for cudppRngFrom, in cudpp_device.h. During a
 * capture, the ticket is to whatever each replay reserves. Outside one, a plan that has been
 * captured waits for its stream. Only Philox and MD5 give tickets.
 */
CUDPP_DLL CUDPPResult cudppRandReserve(CUDPPRandPlan plan, CUDPPRandTicket *ticket, uint64_t n,
                                       CUDPPDistribution dist);

/**
 * Writes the plan's state to a host buffer, and its length to *size, which may be NULL. A null
 * buffer asks for the length. The record is the same on every machine and back end.
 *
 * @retval CUDPP_ERROR_CAPTURING  As for the getters below.
 */
CUDPP_DLL CUDPPResult cudppRandSave(CUDPPRandPlan plan, void *buffer, size_t capacity,
                                    size_t *size);

/**
 * Continues from a record in a host buffer. Bytes after the record are ignored.
 *
 * @retval CUDPP_ERROR_INVALID_RECORD  It is truncated, corrupt, or from a newer release.
 * @retval CUDPP_ERROR_INVALID_PLAN    It is another algorithm's.
 */
CUDPP_DLL CUDPPResult cudppRandRestore(CUDPPRandPlan plan, const void *buffer, size_t size);

/**
 * These write to the host. Once a plan has been captured they wait for its stream.
 *
 * @retval CUDPP_ERROR_CAPTURING         The plan's stream is being captured.
 * @retval CUDPP_ERROR_INVALID_ARGUMENT  Since the last seed or seek, a call on a captured plan
 *                                       would have overflowed the offset, and so did nothing.
 */
CUDPP_DLL CUDPPResult cudppRandGetSeed(CUDPPRandPlan plan, uint64_t *seed);
CUDPP_DLL CUDPPResult cudppRandGetSubsequence(CUDPPRandPlan plan, uint64_t *subsequence);
CUDPP_DLL CUDPPResult cudppRandGetOffset(CUDPPRandPlan plan, uint64_t *offset);

/** Gives the words that one value takes. A fill starts at the next multiple of that count. */
CUDPP_DLL CUDPPResult cudppRandWordsPerValue(CUDPPDistribution dist, uint32_t *words);

/* ---- Sobol points ----
 *
 * A Sobol plan's offset counts points, and a fill's n counts values: points times dimensions. Each
 * value rises with its coordinate. Gamma, beta, discrete, cudppRandReserve and the composed calls
 * are refused. */

typedef enum CUDPPLayout {
    CUDPP_LAYOUT_BY_POINT,    /**< out[point * dimensions + d], the default, as in SciPy. */
    CUDPP_LAYOUT_BY_DIMENSION /**< out[d * points + point], as in cuRAND. */
} CUDPPLayout;

/** Sets from 1, the initial number, to 21201 dimensions, and rewinds to offset 0. */
CUDPP_DLL CUDPPResult cudppRandSetDimensions(CUDPPRandPlan plan, uint32_t dimensions);

CUDPP_DLL CUDPPResult cudppRandSetLayout(CUDPPRandPlan plan, CUDPPLayout layout);

/**
 * Writes to the host, for each of `count` dimensions from `first`, its 32 direction vectors of 32
 * bits or 64 of 64, and its shift. shifts may be NULL. They are scrambled as the plan's points are,
 * and are what cudppSobol32 and cudppSobol64 in cudpp_device.h take.
 */
CUDPP_DLL CUDPPResult cudppRandGetDirections(CUDPPRandPlan plan, void *vectors, void *shifts,
                                             uint32_t first, uint32_t count);

/* ---- Random numbers composed with scans and sorts ----
 *
 * On the GPU, a plan's first such call of a size may allocate scratch, also during a capture. */

/**
 * What cudppRandFill, row by row, and then cudppMultiScan would give, to the bit: random walks,
 * paths, arrival times. n is per row, and scanPlan gives the operator, options and pitch. It must
 * have dist's type and the same device. The call runs on the random plan's stream.
 */
CUDPP_DLL CUDPPResult cudppRandScan(CUDPPRandPlan plan, CUDPPHandle scanPlan, void *out, size_t n,
                                    size_t rows, CUDPPDistribution dist);

/**
 * Writes the first `count` entries of the next random permutation of 0..n-1, which are a sample
 * without replacement, in time proportional to count. n may be up to 2^63, and `type` is any
 * integer type that holds n - 1. Takes four words from the next multiple of four, whatever count
 * is.
 */
CUDPP_DLL CUDPPResult cudppRandPermutation(CUDPPRandPlan plan, void *out, CUDPPDatatype type,
                                           uint64_t n, size_t count);

/** Entries [first, first + count) of that same permutation. It doesn't advance, so slices fit
 * together. */
CUDPP_DLL CUDPPResult cudppRandPermutationSlice(CUDPPRandPlan plan, void *out, CUDPPDatatype type,
                                                uint64_t n, uint64_t first, size_t count);

/**
 * out[i] = in[permutation[i]], for elements of any size and alignment, advancing as
 * cudppRandPermutation does. The arrays must not overlap.
 */
CUDPP_DLL CUDPPResult cudppRandShuffle(CUDPPRandPlan plan, void *out, const void *in, size_t n,
                                       size_t elementSize);

/**
 * Writes n values that are distributed as n sorted values of `uniform`, floats or doubles, without
 * sorting. Takes the words of n + 1 values, from the next multiple of four.
 */
CUDPP_DLL CUDPPResult cudppRandSorted(CUDPPRandPlan plan, void *out, size_t n,
                                      CUDPPDistribution uniform);

/**
 * Writes, in order, the indices at which a fill of n values of cudppBernoulli(CUDPP_UINT, p) would
 * be 1, and advances as that would. At most `capacity` are written; *count, in the plan's memory,
 * is how many there were. n must be below 2^45.
 */
CUDPP_DLL CUDPPResult cudppRandSelect(CUDPPRandPlan plan, void *out, CUDPPDatatype type,
                                      size_t capacity, size_t *count, uint64_t n, double p);

#ifdef __cplusplus
}
#endif

#endif
