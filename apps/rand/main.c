/* cudpp-rand: the library's numbers, from the command line. */
#include <stdio.h>

#include "formats.h"
#include "sink.h"

int main(int argc, char **argv)
{
    static void (*const writers[])(source *) = {
        [FORMAT_TEXT] = write_text,           [FORMAT_RAW] = write_raw, [FORMAT_NPY] = write_npy,
        [FORMAT_HISTOGRAM] = write_histogram, [FORMAT_PNG] = write_png,
    };
    const options o = read_options(argc, argv);
    source s;
    source_open(&s, &o);
    if (o.verbose)
        fprintf(stderr, "cudpp-rand: generating on %s\n", s.device_name);
    sink_open(&o);
    writers[o.format](&s);
    sink_close();
    source_close(&s);
    return EXIT_SUCCESS;
}
