/* Saved states. docs/contract.md gives the format, which every later release must still read. */
#include <string.h>

#include "cudpp/error.h"
#include "cudpp/names.h"
#include "cudpp/sobol_calls.h"

/* Byte offsets of the little-endian fields. */
enum {
    AT_VERSION = 8,
    AT_ALGORITHM = 12,
    AT_SEED = 16,
    AT_SUBSEQUENCE = 24,
    AT_OFFSET = 32,
    AT_DIMENSIONS = 40,
    AT_LAYOUT = 44,
    AT_CHECKSUM = 48,
    RECORD_BYTES = 52
};
enum { VERSION = 1 };
static const char magic[AT_VERSION] = {'C', 'U', 'D', 'P', 'P', 'R', 'N', 'G'};

static void put(uint8_t *field, uint64_t value, int bytes)
{
    for (int i = 0; i < bytes; i++)
        field[i] = (uint8_t)(value >> 8 * i);
}

static uint64_t get(const uint8_t *field, int bytes)
{
    uint64_t value = 0;
    for (int i = 0; i < bytes; i++)
        value |= (uint64_t)field[i] << 8 * i;
    return value;
}

/* zlib's CRC-32 of everything before it. */
static uint32_t checksum(const uint8_t *record)
{
    uint32_t crc = UINT32_MAX;
    for (int bit = 0; bit < 8 * AT_CHECKSUM; bit++)
        crc = crc >> 1 ^ ((crc ^ record[bit / 8] >> bit % 8) & 1 ? 0xEDB88320u : 0);
    return ~crc;
}

static cudpp_status save(cudpp_call *call, CUDPPRandPlan plan, uint8_t *buffer, size_t capacity,
                         size_t *size)
{
    CUDPP_TRY(cudpp_rand_begin(call, plan));
    if (!buffer) {
        CUDPP_TRY(CUDPP_NEED(size));
        *size = RECORD_BYTES;
        return cudpp_ok();
    }
    if (capacity < RECORD_BYTES)
        return cudpp_fail(CUDPP_ERROR_INVALID_ARGUMENT,
                          "capacity is %zu, but the record needs %d bytes", capacity, RECORD_BYTES);
    cudpp_place place;
    CUDPP_TRY(cudpp_position_read(cudpp_position_of(call), &call->target, &place));
    memcpy(buffer, magic, sizeof magic);
    put(buffer + AT_VERSION, VERSION, 4);
    put(buffer + AT_ALGORITHM, place.algorithm, 4);
    put(buffer + AT_SEED, place.seed, 8);
    put(buffer + AT_SUBSEQUENCE, place.subsequence, 8);
    put(buffer + AT_OFFSET, place.offset, 8);
    put(buffer + AT_DIMENSIONS, ((cudpp_rand_plan *)call->plan)->dimensions, 4);
    put(buffer + AT_LAYOUT, ((cudpp_rand_plan *)call->plan)->layout, 4);
    put(buffer + AT_CHECKSUM, checksum(buffer), 4);
    if (size)
        *size = RECORD_BYTES;
    return cudpp_ok();
}

CUDPPResult cudppRandSave(CUDPPRandPlan plan, void *buffer, size_t capacity, size_t *size)
{
    cudpp_call call;
    return cudpp_call_end(&call, __func__, save(&call, plan, buffer, capacity, size));
}

static cudpp_status check_record(const uint8_t *record, size_t size)
{
    const CUDPPResult invalid = CUDPP_ERROR_INVALID_RECORD;
    if (memcmp(record, magic, size < sizeof magic ? size : sizeof magic) != 0)
        return cudpp_failure(invalid,
                             "buffer holds no record from cudppRandSave, or a corrupt one");
    const uint32_t version = size >= AT_ALGORITHM ? (uint32_t)get(record + AT_VERSION, 4) : VERSION;
    if (version > VERSION)
        return cudpp_fail(invalid,
                          "the record has format version %u, so it is corrupt or from a newer "
                          "release; this one reads up to %d",
                          version, VERSION);
    if (size < RECORD_BYTES)
        return cudpp_fail(invalid, "the record is truncated: size is %zu of %d bytes", size,
                          RECORD_BYTES);
    if (version == 0 || get(record + AT_CHECKSUM, 4) != checksum(record))
        return cudpp_failure(invalid, "the record is corrupt: its checksum is wrong");
    return cudpp_ok();
}

static cudpp_status restore(cudpp_call *call, CUDPPRandPlan plan, const uint8_t *buffer,
                            size_t size)
{
    CUDPP_TRY(cudpp_rand_begin(call, plan));
    CUDPP_TRY(CUDPP_NEED(buffer));
    CUDPP_TRY(check_record(buffer, size));
    const cudpp_place place = {get(buffer + AT_SEED, 8), get(buffer + AT_SUBSEQUENCE, 8),
                               get(buffer + AT_OFFSET, 8), (uint32_t)get(buffer + AT_ALGORITHM, 4)};
    if (place.algorithm != call->plan->algorithm) {
        const char *name = cudpp_algorithm_name(place.algorithm);
        return cudpp_fail(CUDPP_ERROR_INVALID_PLAN, "the record is for %s, but the plan is for %s",
                          name ? name : "an algorithm of a newer release",
                          cudpp_algorithm_name(call->plan->algorithm));
    }
    const uint32_t dimensions = (uint32_t)get(buffer + AT_DIMENSIONS, 4),
                   layout = (uint32_t)get(buffer + AT_LAYOUT, 4);
    if (cudppIsSobol(place.algorithm)
            ? cudpp_check_sobol_shape(dimensions, layout).result != CUDPP_SUCCESS
            : dimensions != 1 || layout != 0)
        return cudpp_failure(CUDPP_ERROR_INVALID_RECORD,
                             "the record is corrupt: its dimensions or layout are out of range");
    if (cudppPastSobolsEnd(place.algorithm, place.offset))
        return cudpp_failure(CUDPP_ERROR_INVALID_RECORD,
                             "the record is corrupt: its offset is past the end of the sequence");
    if (cudpp_stateful_of(call) && place.subsequence != 0)
        return cudpp_failure(CUDPP_ERROR_INVALID_RECORD,
                             "the record is corrupt: its algorithm has no subsequences");
    CUDPP_TRY(cudpp_position_seek(cudpp_position_of(call), &call->target, place,
                                  CUDPP_SEEK_SEED | CUDPP_SEEK_SUBSEQUENCE));
    ((cudpp_rand_plan *)call->plan)->dimensions = dimensions;
    ((cudpp_rand_plan *)call->plan)->layout = layout;
    return cudpp_ok();
}

CUDPPResult cudppRandRestore(CUDPPRandPlan plan, const void *buffer, size_t size)
{
    cudpp_call call;
    return cudpp_call_end(&call, __func__, restore(&call, plan, buffer, size));
}
