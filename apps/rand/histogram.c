/* A histogram in one pass: the first chunk sets the bins, and two more catch the rest. */
#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include "fail.h"
#include "formats.h"
#include "sink.h"

enum { MOST_BINS = 24, BAR = 44, SAMPLE = 1 << 16 };

static int compare(const void *a, const void *b)
{
    const long double x = *(const long double *)a, y = *(const long double *)b;
    return (x > y) - (x < y);
}

void central_range(const source *s, size_t n, long double *low, long double *high)
{
    n = n < SAMPLE ? n : SAMPLE;
    long double *sorted = allocate(n, sizeof *sorted);
    size_t finite = 0;
    for (size_t i = 0; i < n; i++) {
        sorted[finite] = value_at(s->options->type, s->values, i);
        finite += isfinite(sorted[finite]) != 0;
    }
    qsort(sorted, finite, sizeof *sorted, compare);
    *low = finite ? sorted[finite / 2000] : 0;
    *high = finite ? sorted[finite - 1 - finite / 2000] : 0;
    free(sorted);
}

typedef struct histogram {
    long double start, width;
    int bins;
    uint64_t counts[MOST_BINS + 3]; /* below, the bins, above */
} histogram;

/* Bins have round edges: 1, 2 or 5 times a power of ten. */
static histogram make_bins(long double low, long double high, bool integers)
{
    const long double least = fmaxl((high - low) / (MOST_BINS - 1), integers ? 1 : 0);
    histogram h = {.width = least > 0 ? powl(10, floorl(log10l(least))) : 1};
    for (int i = 0; h.width < least; i++)
        h.width *= i == 1 ? 2.5L : 2;
    h.start = floorl(low / h.width) * h.width;
    h.bins = (int)fminl(fmaxl((high - h.start) / h.width + 1, 1), MOST_BINS + 1);
    return h;
}

static void print_bins(const histogram *h)
{
    static const char full_bar[BAR + 1] = "############################################";
    uint64_t most = 1;
    for (int b = 0; b < h->bins + 2; b++)
        most = h->counts[b] > most ? h->counts[b] : most;
    /* Enough digits to tell neighbouring edges apart. */
    const int digits = (int)fminl(log10l(fabsl(h->start) / h->width + MOST_BINS) + 4, 20);
    for (int b = 0; b < h->bins + 2; b++) {
        const bool outer = b == 0 || b > h->bins;
        const long double edge = (roundl(h->start / h->width) + (b ? b - 1 : 0)) * h->width;
        if (!outer || h->counts[b] > 0)
            sink_print("%-5s %*.*Lg %12" PRIu64 " %.*s\n",
                       b == 0  ? "below"
                       : outer ? "above"
                               : "from",
                       digits + 6, digits, edge, h->counts[b],
                       (int)((double)h->counts[b] / (double)most * BAR + 0.5), full_bar);
    }
}

void write_histogram(source *s)
{
    const value_type *type = s->options->type;
    size_t n = source_next(s);
    if (n == 0) {
        sink_print("0 values\n");
        return;
    }
    long double low = 0, high = 0, sum = 0, squares = 0;
    central_range(s, n, &low, &high);
    histogram h = make_bins(low, high, type->kind != 'f');
    const long double middle = (low + high) / 2;
    for (; n > 0; n = source_next(s)) {
        for (size_t i = 0; i < n; i++) {
            const long double x = value_at(type, s->values, i);
            const double bin = (double)((x - h.start) / h.width);
            h.counts[bin < 0 ? 0 : bin < h.bins ? (int)bin + 1 : h.bins + 1]++;
            sum += x - middle;
            squares += (x - middle) * (x - middle);
        }
        sink_progress(s->made);
    }
    print_bins(&h);
    const long double shift = sum / s->made;
    sink_print("%" PRIu64 " values from %s: mean %.6Lg, standard deviation %.6Lg\n", s->made,
               s->device_name, middle + shift,
               !isfinite(sum) ? HUGE_VALL : sqrtl(fmaxl(squares / s->made - shift * shift, 0)));
}
