// A plan's state and its record, from the manual's description alone.
#ifndef CUDPP_TESTRIG_SAVED_STATE_H
#define CUDPP_TESTRIG_SAVED_STATE_H

#include <cstdint>
#include <cstring>
#include <vector>

#include "cudpp.h"

// In the record's order. Every supported processor is little-endian.
struct __attribute__((packed)) SavedState {
    uint32_t algorithm = CUDPP_RAND_PHILOX;
    uint64_t seed = 0, subsequence = 0, offset = 0;
    uint32_t dimensions = 1, layout = 0;

    static constexpr size_t fieldsAt = 12, checksumAt = 48, recordSize = 52;

    bool stateful() const
    {
        return algorithm >= CUDPP_RAND_XORWOW && algorithm <= CUDPP_RAND_MT19937;
    }
    bool sobol() const
    {
        return algorithm >= CUDPP_RAND_SOBOL32 && algorithm <= CUDPP_RAND_SCRAMBLED_SOBOL64;
    }

    uint64_t lastOffset() const
    {
        const bool narrow =
            algorithm == CUDPP_RAND_SOBOL32 || algorithm == CUDPP_RAND_SCRAMBLED_SOBOL32;
        return narrow ? uint64_t(1) << 32 : UINT64_MAX;
    }

    // Whether any calls can bring a plan to this state.
    bool reachable() const
    {
        return offset <= lastOffset() && !(stateful() && subsequence != 0) && dimensions >= 1 &&
               dimensions <= (sobol() ? 21201u : 1u) && layout <= (sobol() ? 1u : 0u);
    }

    static void seal(std::vector<uint8_t> &record)
    {
        uint32_t crc = UINT32_MAX;
        for (size_t i = 0; i < checksumAt; i++) {
            crc ^= record[i];
            for (int bit = 0; bit < 8; bit++)
                crc = crc / 2 ^ crc % 2 * 0xEDB88320;
        }
        crc = ~crc;
        std::memcpy(&record[checksumAt], &crc, sizeof crc);
    }

    std::vector<uint8_t> record() const
    {
        std::vector<uint8_t> bytes = {'C', 'U', 'D', 'P', 'P', 'R', 'N', 'G', 1};
        bytes.resize(recordSize);
        std::memcpy(&bytes[fieldsAt], this, sizeof *this);
        seal(bytes);
        return bytes;
    }
};

// The plan's own record, or nothing if it refuses.
inline std::vector<uint8_t> recordOf(CUDPPRandPlan plan)
{
    std::vector<uint8_t> bytes(SavedState::recordSize);
    if (cudppRandSave(plan, bytes.data(), bytes.size(), nullptr) != CUDPP_SUCCESS)
        bytes.clear();
    return bytes;
}

#endif
