#include "options.h"

#include <getopt.h>
#include <stdio.h>
#include <string.h>

#include "fail.h"
#include "parse.h"

static const char usage[] =
    "Usage: cudpp-rand [OPTION]...\n"
    "Writes random numbers: the same ones from the GPU and the CPU.\n"
    "\n"
    "  -a, --algorithm NAME     philox (default), philox7, md5, xorwow, mrg32k3a,\n"
    "                           mtgp32, mt19937, sobol32, sobol64,\n"
    "                           scrambled-sobol32 or scrambled-sobol64\n"
    "      --dimensions N       of Sobol points, which -n and --offset then count\n"
    "  -d, --distribution NAME  one of those below (default: uniform)\n"
    "  -t, --type NAME          float, double, half, bfloat16, int8 to int64,\n"
    "                           or uint8 to uint64\n"
    "  -s, --seed N             default 0\n"
    "      --subsequence N      default 0\n"
    "      --offset N           in 32-bit words; default 0\n"
    "      --interleave WHAT    take values in turn from neighbouring seeds or subsequences\n"
    "      --streams N          how many of those, from 2 to 1024; default 16\n"
    "  -n, --count N            default 10, or 1e6 for a histogram\n"
    "      --endless            write until the reader stops; raw bits unless told otherwise\n"
    "      --device NAME        auto (default: the GPU if there is one), cpu or gpu\n"
    "  -f, --format NAME        text, raw (little-endian), npy, histogram or png;\n"
    "                           default: by the ending of FILE, or else text\n"
    "      --histogram          the same as --format histogram\n"
    "      --picture[=WxH]      a grey PNG, one value a pixel; default 512x512\n"
    "  -o, --output FILE        default: standard output\n"
    "  -v, --verbose            say which device is in use\n"
    "  -h, --help, --version\n"
    "\n"
    "Distributions, with their parameters' defaults:\n"
    "  bits\n"
    "  uniform           --lo 0 --hi 1\n"
    "  normal            --mean 0 --sd 1\n"
    "  log-normal        --mean 0 --sd 1, of the logarithm\n"
    "  truncated-normal  --mean 0 --sd 1 --lo -inf --hi inf\n"
    "  exponential       --rate 1\n"
    "  gamma             --shape X --scale 1\n"
    "  beta              --alpha X --beta X\n"
    "  integers          --lo 0 --hi N, both included\n"
    "  bernoulli         --p 0.5\n"
    "  poisson           --rate 1\n"
    "  binomial          --trials N --p 0.5\n"
    "  discrete          --weights X,X,... or --weights @FILE\n"
    "\n"
    "Numbers may be written like 1000000, 1e6, 0x2A, 2^20 or 2^64-1, and names in any case.\n";

enum {
    SUBSEQUENCE = 256,
    OFFSET,
    DIMENSIONS,
    INTERLEAVE,
    STREAMS,
    ENDLESS,
    DEVICE,
    HISTOGRAM,
    PICTURE,
    VERSION,
    FIRST_PARAMETER
};

static const struct option known[] = {{"algorithm", required_argument, NULL, 'a'},
                                      {"distribution", required_argument, NULL, 'd'},
                                      {"type", required_argument, NULL, 't'},
                                      {"seed", required_argument, NULL, 's'},
                                      {"subsequence", required_argument, NULL, SUBSEQUENCE},
                                      {"offset", required_argument, NULL, OFFSET},
                                      {"dimensions", required_argument, NULL, DIMENSIONS},
                                      {"interleave", required_argument, NULL, INTERLEAVE},
                                      {"streams", required_argument, NULL, STREAMS},
                                      {"count", required_argument, NULL, 'n'},
                                      {"endless", no_argument, NULL, ENDLESS},
                                      {"device", required_argument, NULL, DEVICE},
                                      {"format", required_argument, NULL, 'f'},
                                      {"histogram", no_argument, NULL, HISTOGRAM},
                                      {"picture", optional_argument, NULL, PICTURE},
                                      {"output", required_argument, NULL, 'o'},
                                      {"verbose", no_argument, NULL, 'v'},
                                      {"help", no_argument, NULL, 'h'},
                                      {"version", no_argument, NULL, VERSION},
#define X(name) {#name, required_argument, NULL, FIRST_PARAMETER + PARAMETER_##name},
                                      PARAMETERS(X)
#undef X
                                          {NULL, 0, NULL, 0}};

/* In the order of their enumerations. */
static const char *const devices[] = {"auto", "cpu|host", "gpu|cuda"};
static const char *const neighbours[] = {"seeds|seed", "subsequences|subsequence"};
static const char *const formats[] = {"text|txt", "raw|bin|binary", "npy", "histogram",
                                      "png|picture"};

#define INDEX_OF(option, text, table) \
    ((const char *const *)PARSE_NAME(option, text, table) - (table))

/* What can be settled only once every option is known. */
typedef struct pending {
    typed_distribution distribution;
    const char *count, *size;
    bool has_format, interleaves;
} pending;

static void set_format(options *o, pending *p, format wanted)
{
    if (p->has_format && o->format != wanted)
        fail(EXIT_USAGE, "two formats were asked for: %.*s and %.*s",
             name_length(formats[o->format]), formats[o->format], name_length(formats[wanted]),
             formats[wanted]);
    o->format = wanted;
    p->has_format = true;
}

static _Noreturn void print_and_exit(const char *text)
{
    if (fputs(text, stdout) < 0 || fflush(stdout) != 0)
        fail(EXIT_FAILURE, "cannot write to standard output");
    exit(EXIT_SUCCESS);
}

static _Noreturn void print_version(void)
{
    char text[64];
    int version = 0;
    check(cudppGetVersion(&version));
    snprintf(text, sizeof text, "cudpp-rand %d.%d.%d\n", version / 10000, version / 100 % 100,
             version % 100);
    print_and_exit(text);
}

static void take_option(options *o, pending *p, int option, const char *text)
{
    switch (option) {
        /* clang-format off */
    case 'a': o->algorithm = find_algorithm(text); break;
    case 'd': p->distribution.name = text; break;
    case 't': p->distribution.type = text; break;
    case 's': o->seed = parse_count("--seed", text); break;
    case SUBSEQUENCE: o->subsequence = parse_count("--subsequence", text); break;
    case OFFSET: o->offset = parse_count("--offset", text); break;
    case DIMENSIONS: o->dimensions = parse_whole("--dimensions", text, 1, 21201); break;
    case INTERLEAVE: o->by_subsequence = INDEX_OF("--interleave", text, neighbours); p->interleaves = true; break;
    case STREAMS: o->streams = parse_whole("--streams", text, 2, MOST_STREAMS); break;
    case 'n': p->count = text; break;
    case ENDLESS: o->endless = true; break;
    case DEVICE: o->device = (device_choice)INDEX_OF("--device", text, devices); break;
    case 'f': set_format(o, p, (format)INDEX_OF("--format", text, formats)); break;
    case HISTOGRAM: set_format(o, p, FORMAT_HISTOGRAM); break;
    case PICTURE: set_format(o, p, FORMAT_PNG); p->size = text; break;
    case 'o': o->path = text && strcmp(text, "-") != 0 ? text : NULL; break;
    case 'v': o->verbose = true; break;
    case 'h': print_and_exit(usage);
    case VERSION: print_version();
    case '?': fail(EXIT_USAGE, "see cudpp-rand --help"); /* getopt has said what is wrong */
    /* NOLINTNEXTLINE(clang-analyzer-security.ArrayBound): getopt returns nothing else */
    default: p->distribution.parameters[option - FIRST_PARAMETER] = text;
        /* clang-format on */
    }
}

static const char *ending_of(const options *o)
{
    const char *point = o->path ? strrchr(o->path, '.') : NULL;
    return point ? point + 1 : "";
}

static format usual_format(const options *o)
{
    for (format f = FORMAT_TEXT; f <= FORMAT_PNG; f++)
        if (is_name(ending_of(o), formats[f]))
            return f;
    return o->endless ? FORMAT_RAW : FORMAT_TEXT;
}

static void settle_picture(options *o, const pending *p)
{
    enum { LONGEST_SIDE = 65534 }; /* a row is one stored block of the PNG */
    if (p->count)
        fail(EXIT_USAGE, "a picture's count is its size: use --picture=WxH, not -n");
    const char *size = p->size ? p->size : "512";
    const size_t split = strncmp(size, "0x", 2) == 0 ? strlen(size) : strcspn(size, "xX");
    char *width = memcpy(allocate(split + 1, 1), size, split);
    o->width = (uint32_t)parse_whole("--picture", width, 1, LONGEST_SIDE);
    o->height =
        (uint32_t)parse_whole("--picture", size[split] ? size + split + 1 : width, 1, LONGEST_SIDE);
    o->n = (uint64_t)o->width * o->height;
    free(width);
}

static bool is_sobol(const options *o)
{
    return o->algorithm >= CUDPP_RAND_SOBOL32 && o->algorithm <= CUDPP_RAND_SCRAMBLED_SOBOL64;
}

static void settle_streams(options *o, const pending *p)
{
    if (o->streams > 0 && !p->interleaves)
        fail(EXIT_USAGE, "--streams needs --interleave seeds or --interleave subsequences");
    if (p->interleaves && is_sobol(o))
        fail(EXIT_USAGE, "Sobol points cannot be interleaved");
    if (o->streams == 0)
        o->streams = p->interleaves ? 16 : 1;
}

static void settle(options *o, pending *p)
{
    if (p->count && is_name(p->count, "inf|infinite|endless"))
        o->endless = true;
    else if (p->count && o->endless)
        fail(EXIT_USAGE, "-n and --endless contradict each other");
    if (!p->has_format)
        o->format = usual_format(o);
    if (o->endless && o->format != FORMAT_TEXT && o->format != FORMAT_RAW)
        fail(EXIT_USAGE, "only text and raw output can be endless");
    if (o->format == FORMAT_PNG)
        settle_picture(o, p);
    else if (p->count && !o->endless)
        o->n = parse_count("-n", p->count);
    else
        o->n = o->format == FORMAT_HISTOGRAM ? 1000000 : 10;
    o->dist = find_distribution(&p->distribution, o->endless ? "bits" : "uniform", &o->type);
    o->weights = p->distribution.parameters[PARAMETER_weights];
    if (o->format == FORMAT_NPY && o->type->type == CUDPP_BFLOAT16)
        fail(EXIT_USAGE, "NumPy's format has no bfloat16; use --format raw");
    if (o->dimensions > 1 && !is_sobol(o))
        fail(EXIT_USAGE, "--dimensions needs a Sobol --algorithm");
    if (is_sobol(o) && o->algorithm < CUDPP_RAND_SCRAMBLED_SOBOL32 && (o->seed || o->subsequence))
        fail(EXIT_USAGE, "plain Sobol points have no seed or subsequence; use scrambled-sobol");
    o->separator = (char)(is_name(ending_of(o), "csv")   ? ','
                          : is_name(ending_of(o), "tsv") ? '\t'
                                                         : ' ');
    if (o->dimensions > 1 && o->format == FORMAT_PNG)
        fail(EXIT_USAGE, "a picture has one value a pixel, so it takes no --dimensions");
    if (__builtin_mul_overflow(o->n, o->dimensions, &o->n))
        fail(EXIT_USAGE, "-n times --dimensions is more than 2^64 - 1 values");
}

/* The value in -n5 or -n=5. Refuses -offset=5, which getopt takes for -o ffset=5. */
static const char *joined_value(const char *word)
{
    const size_t length = strcspn(word + 1, "=");
    for (const struct option *each = known; each->name; each++)
        if (strlen(each->name) == length && strncmp(each->name, word + 1, length) == 0 &&
            length > 1)
            fail(EXIT_USAGE, "'%s' needs two dashes: -%s", word, word);
    return word + 2 + (word[2] == '=');
}

options read_options(int argc, char **argv)
{
    options o = {.algorithm = CUDPP_RAND_PHILOX, .dimensions = 1};
    pending p = {0};
    for (int option; (option = getopt_long(argc, argv, "a:d:t:s:n:f:o:vh", known, NULL)) != -1;) {
        const char *text = optarg, *word = argv[optind - 1];
        if (option < SUBSEQUENCE && text && word[0] == '-' && word[1] != '-' && text == word + 2)
            text = joined_value(word);
        /* getopt takes an optional value only after "=". */
        if (option == PICTURE && !text && optind < argc && argv[optind][0] != '-')
            text = argv[optind++];
        take_option(&o, &p, option, text);
    }
    if (optind < argc)
        fail(EXIT_USAGE, "'%s' belongs to no option; see cudpp-rand --help", argv[optind]);
    settle(&o, &p);
    settle_streams(&o, &p);
    return o;
}
