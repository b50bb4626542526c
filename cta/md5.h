/* MD5 (RFC 1321) as a generator: a block is the digest of seed, subsequence and block index, each
 * a little-endian 64-bit integer. Those 24 bytes and their padding are one message block. */
#ifndef CUDPP_CTA_MD5_H
#define CUDPP_CTA_MD5_H

#include "block.h"

typedef struct cudpp_md5_key {
    uint32_t message[4];
    uint32_t state[4]; /* after the first four steps, which don't read the block index */
} cudpp_md5_key;

#define CUDPP_MD5_START {0x67452301u, 0xEFCDAB89u, 0x98BADCFEu, 0x10325476u}

/* Message word `m`, or 0 for words 4 and 5, which hold the block index. */
CUDPP_INLINE uint32_t cudpp_md5_fixed_word(const cudpp_md5_key *key, int m)
{
    if (m < 4)
        return key->message[m];
    return m == 6 ? 0x80u /* end marker */ : m == 14 ? 24u * 8 /* length in bits */ : 0;
}

CUDPP_INLINE cudpp_u32 cudpp_md5_mix(int round, cudpp_u32 b, cudpp_u32 c, cudpp_u32 d)
{
    switch (round) {
    case 0:
        return d ^ (b & (c ^ d));
    case 1:
        return c ^ (d & (b ^ c));
    case 2:
        return b ^ c ^ d;
    default:
        return c ^ (b | ~d);
    }
}

/* Step `i` of 64. Once unrolled, everything that depends on `i` is a constant. */
CUDPP_INLINE void cudpp_md5_step(const cudpp_md5_key *key, const cudpp_block *counter, int i,
                                 cudpp_u32 state[4])
{
    /* floor(2^32 |sin(i + 1)|) */
    static const uint32_t sines[64] = {
        0xD76AA478u, 0xE8C7B756u, 0x242070DBu, 0xC1BDCEEEu, 0xF57C0FAFu, 0x4787C62Au, 0xA8304613u,
        0xFD469501u, 0x698098D8u, 0x8B44F7AFu, 0xFFFF5BB1u, 0x895CD7BEu, 0x6B901122u, 0xFD987193u,
        0xA679438Eu, 0x49B40821u, 0xF61E2562u, 0xC040B340u, 0x265E5A51u, 0xE9B6C7AAu, 0xD62F105Du,
        0x02441453u, 0xD8A1E681u, 0xE7D3FBC8u, 0x21E1CDE6u, 0xC33707D6u, 0xF4D50D87u, 0x455A14EDu,
        0xA9E3E905u, 0xFCEFA3F8u, 0x676F02D9u, 0x8D2A4C8Au, 0xFFFA3942u, 0x8771F681u, 0x6D9D6122u,
        0xFDE5380Cu, 0xA4BEEA44u, 0x4BDECFA9u, 0xF6BB4B60u, 0xBEBFBC70u, 0x289B7EC6u, 0xEAA127FAu,
        0xD4EF3085u, 0x04881D05u, 0xD9D4D039u, 0xE6DB99E5u, 0x1FA27CF8u, 0xC4AC5665u, 0xF4292244u,
        0x432AFF97u, 0xAB9423A7u, 0xFC93A039u, 0x655B59C3u, 0x8F0CCC92u, 0xFFEFF47Du, 0x85845DD1u,
        0x6FA87E4Fu, 0xFE2CE6E0u, 0xA3014314u, 0x4E0811A1u, 0xF7537E82u, 0xBD3AF235u, 0x2AD7D2BBu,
        0xEB86D391u};
    static const int turns[16] = {7, 12, 17, 22, 5, 9, 14, 20, 4, 11, 16, 23, 6, 10, 15, 21};
    const int round = i / 16, turn = turns[round * 4 + i % 4];
    const int m = (round == 0 ? i : round == 1 ? 5 * i + 1 : round == 2 ? 3 * i + 5 : 7 * i) % 16;

    cudpp_u32 addend = cudpp_all_u32(sines[i] + cudpp_md5_fixed_word(key, m));
    if (m == 4 || m == 5)
        addend += counter->word[m - 4];
    /* Left alone, a GPU would put each addition of a run-time word on its busiest unit. */
    cudpp_u32 sum = m < 4 ? cudpp_add_aside(state[0], addend) : state[0] + addend;
    sum = cudpp_add_aside(cudpp_md5_mix(round, state[1], state[2], state[3]), sum);
    state[0] = state[3];
    state[3] = state[2];
    state[2] = state[1];
    state[1] += sum << turn | sum >> (32 - turn);
}

#if CUDPP_LANES == 1
CUDPP_INLINE void cudpp_md5_init(cudpp_md5_key *key, uint64_t seed, uint64_t subsequence)
{
    const cudpp_md5_key start = {{(uint32_t)seed, (uint32_t)(seed >> 32), (uint32_t)subsequence,
                                  (uint32_t)(subsequence >> 32)},
                                 CUDPP_MD5_START};
    const cudpp_block unread = cudpp_counter(0, 0);
    *key = start;
    CUDPP_UNROLL
    for (int i = 0; i < 4; i++)
        cudpp_md5_step(key, &unread, i, key->state);
}
#endif

CUDPP_INLINE void cudpp_md5_blocks(const cudpp_md5_key *key, cudpp_block *blocks, int count)
{
    const uint32_t start[4] = CUDPP_MD5_START;
    cudpp_block states[CUDPP_MOST_BLOCKS] = {{{cudpp_all_u32(0)}}};
    CUDPP_UNROLL
    for (int k = 0; k < 4 * count; k++)
        states[k / 4].word[k % 4] = cudpp_all_u32(key->state[k % 4]);
    CUDPP_UNROLL
    for (int i = 4; i < 64; i++) {
        CUDPP_UNROLL
        for (int j = 0; j < count; j++)
            cudpp_md5_step(key, &blocks[j], i, states[j].word);
    }
    CUDPP_UNROLL
    for (int k = 0; k < 4 * count; k++)
        blocks[k / 4].word[k % 4] = states[k / 4].word[k % 4] + start[k % 4];
}

#endif
