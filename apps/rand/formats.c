/* The formats that hold the values themselves. */
#include "formats.h"

#include <inttypes.h>
#include <stdio.h>

#include "fail.h"
#include "sink.h"

enum { LONGEST_LINE = 32, LINES = 4096, BATCHES = 32 };

/* With enough digits to read back the same bits. */
static size_t print_value(char *text, const value_type *type, long double value)
{
    if (type->kind == 'f')
        return snprintf(text, LONGEST_LINE, "%.*g\n", type->bytes == 8 ? 17 : 9, (double)value);
    if (type->kind == 'i')
        return snprintf(text, LONGEST_LINE, "%" PRId64 "\n", (int64_t)value);
    return snprintf(text, LONGEST_LINE, "%" PRIu64 "\n", (uint64_t)value);
}

/* Printing costs far more than generating, so batches of lines are printed side by side. */
void write_text(source *s)
{
    const options *o = s->options;
    const value_type *type = o->type;
    char (*text)[LINES * LONGEST_LINE] = allocate(BATCHES, sizeof *text);
    for (size_t n; (n = source_next(s)) > 0; sink_progress(s->made)) {
        for (size_t first = 0; first < n; first += (size_t)BATCHES * LINES) {
            size_t length[BATCHES];
#pragma omp parallel for schedule(dynamic) if (n > LINES)
            for (size_t b = 0; b < BATCHES; b++) {
                size_t used = 0;
                for (size_t i = first + b * LINES; i < n && i < first + (b + 1) * LINES; i++) {
                    used += print_value(text[b] + used, type, value_at(type, s->values, i));
                    text[b][used - 1] = (i + 1) % o->dimensions ? o->separator : '\n';
                }
                length[b] = used;
            }
            for (size_t b = 0; b < BATCHES; b++)
                sink_write(text[b], length[b]);
        }
    }
    free(text);
}

void write_raw(source *s)
{
    for (size_t n; (n = source_next(s)) > 0; sink_progress(s->made))
        sink_write(s->values, n * s->options->type->bytes);
}

/* Version 1.0 of NumPy's format: a magic string, a length, and a padded Python dictionary. */
void write_npy(source *s)
{
    enum { DICTIONARY = 118 }; /* the data then starts at byte 128 */
    const value_type *type = s->options->type;
    const unsigned char start[] = {0x93, 'N', 'U', 'M', 'P', 'Y', 1, 0, DICTIONARY, 0};
    const uint32_t dimensions = s->options->dimensions;
    char dictionary[DICTIONARY], columns[16] = "";
    if (dimensions > 1)
        snprintf(columns, sizeof columns, " %u", dimensions);
    snprintf(dictionary, sizeof dictionary,
             "{'descr': '%c%c%d', 'fortran_order': False, 'shape': (%" PRIu64 ",%s), }",
             type->bytes == 1 ? '|' : '<', type->kind, type->bytes, s->options->n / dimensions,
             columns);
    sink_write(start, sizeof start);
    sink_print("%-*s\n", DICTIONARY - 1, dictionary);
    write_raw(s);
}
