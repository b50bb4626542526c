/* A grey PNG, written a row at a time. Noise does not compress, so each row is a stored block. */
#include <math.h>
#include <string.h>

#include "fail.h"
#include "formats.h"
#include "sink.h"

static uint32_t add_to_crc(uint32_t crc, const uint8_t *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        crc ^= bytes[i];
        for (int bit = 0; bit < 8; bit++)
            crc = crc >> 1 ^ (crc & 1 ? 0xEDB88320u : 0);
    }
    return crc;
}

static void write_chunk(const char *name, const void *data, size_t size)
{
    const uint32_t length = __builtin_bswap32((uint32_t)size);
    const uint32_t crc =
        __builtin_bswap32(~add_to_crc(add_to_crc(~0u, (const uint8_t *)name, 4), data, size));
    sink_write(&length, 4);
    sink_write(name, 4);
    sink_write(data, size);
    sink_write(&crc, 4);
}

void write_png(source *s)
{
    enum { BLOCK_HEADER = 5, ADLER_MODULUS = 65521 };
    const options *o = s->options;
    const uint32_t header[4] = {__builtin_bswap32(o->width), __builtin_bswap32(o->height), 8};
    sink_write("\x89PNG\r\n\x1A\n", 8);
    write_chunk("IHDR", header, 13);
    write_chunk("IDAT", "\x78\x01", 2);

    /* After its header, a block has the row's filter, which is none, and the pixels. */
    const uint16_t length[2] = {(uint16_t)(o->width + 1), (uint16_t)~(o->width + 1)};
    uint8_t *block = allocate(BLOCK_HEADER + length[0], 1), *row = block + BLOCK_HEADER;
    memcpy(block + 1, length, sizeof length);
    size_t n = source_next(s), used = 0;
    long double low = 0, high = 0;
    central_range(s, n, &low, &high);
    const long double scale = high > low ? 256 / (high - low) : 1;
    uint32_t sum = 1, sum_of_sums = 0;
    for (uint32_t y = 0; y < o->height; y++) {
        for (uint32_t x = 0; x < o->width; x++, used++) {
            if (used == n) {
                n = source_next(s);
                used = 0;
            }
            const double grey = (double)((value_at(o->type, s->values, used) - low) * scale);
            row[1 + x] = (uint8_t)fmin(fmax(grey, 0), 255);
        }
        for (uint32_t i = 0; i < length[0]; i++) {
            sum = (sum + row[i]) % ADLER_MODULUS;
            sum_of_sums = (sum_of_sums + sum) % ADLER_MODULUS;
        }
        block[0] = y + 1 == o->height;
        write_chunk("IDAT", block, BLOCK_HEADER + length[0]);
        sink_progress((uint64_t)y * o->width);
    }
    const uint32_t adler = __builtin_bswap32(sum_of_sums << 16 | sum);
    write_chunk("IDAT", &adler, 4);
    write_chunk("IEND", "", 0);
    free(block);
}
