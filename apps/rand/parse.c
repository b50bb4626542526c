#include "parse.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

#include "fail.h"

enum { LONGEST = 400 };
#define TOO_LARGE ((whole)1 << 100)

typedef struct reader {
    const char *option, *text;
    char tidy[LONGEST + 1];
    const char *at;
} reader;

static _Noreturn void refuse(const reader *r, const char *why)
{
    fail(EXIT_USAGE, "%s: '%s' %s", r->option, r->text, why);
}

static bool take(const char **at, const char *prefix)
{
    const bool found = strncmp(*at, prefix, strlen(prefix)) == 0;
    *at += found ? strlen(prefix) : 0;
    return found;
}

/* Lowers the case, spells ** as ^ and a typeset minus as -, and drops _ between digits and spaces
 * that aren't. */
static void start(reader *r, const char *option, const char *text)
{
    *r = (reader){.option = option, .text = text};
    if (strlen(text) > LONGEST)
        fail(EXIT_USAGE, "%s: a number may have at most %d characters", option, LONGEST);
    size_t n = 0;
    for (const char *in = text; *in;) {
        const bool inside = n > 0 &&
                            (isxdigit((unsigned char)r->tidy[n - 1]) || r->tidy[n - 1] == '.') &&
                            isxdigit((unsigned char)in[1 + strspn(in + 1, " \t\r\n")]);
        if (take(&in, "**"))
            r->tidy[n++] = '^';
        else if (take(&in, "\xE2\x88\x92"))
            r->tidy[n++] = '-';
        else if (inside ? *in == '_' : isspace((unsigned char)*in))
            in++;
        else
            r->tidy[n++] = (char)tolower((unsigned char)*in++);
    }
    r->at = r->tidy;
    if (n == 0)
        refuse(r, "is empty; a number is needed");
}

static whole multiply(const reader *r, whole a, whole b)
{
    whole product = 0;
    if (__builtin_mul_overflow(a, b, &product) || product > TOO_LARGE)
        refuse(r, "is too large");
    return product;
}

static _Noreturn void refuse_whole(const reader *r)
{
    refuse(r, "is not a whole number; write one like 1000000, 1e6, 0x2A or 2^20");
}

/* Appends a run of digits to *value, and returns how many there were. */
static int read_digits(reader *r, int base, whole *value)
{
    int count = 0;
    for (; base == 16 ? isxdigit((unsigned char)*r->at) : isdigit((unsigned char)*r->at); count++) {
        const char c = *r->at++;
        *value = multiply(r, *value, base) + (c >= 'a' ? c - 'a' + 10 : c - '0');
    }
    return count;
}

/* Up to three digits and then groups of exactly three. */
static void read_groups(reader *r, int leading, whole *value)
{
    if (*r->at != ',' && *r->at != ' ')
        return;
    const char separator[] = {*r->at, 0};
    const bool starts_well = leading <= 3 && *value != 0;
    while (take(&r->at, separator))
        if (!starts_well || read_digits(r, 10, value) != 3)
            refuse(r, "has a separator that does not group thousands");
}

static whole read_literal(reader *r)
{
    whole value = 0, exponent = 0;
    if (take(&r->at, "0x")) {
        if (read_digits(r, 16, &value) == 0)
            refuse_whole(r);
        return value;
    }
    const int leading = read_digits(r, 10, &value);
    read_groups(r, leading, &value);
    const int decimals = take(&r->at, ".") ? read_digits(r, 10, &value) : 0;
    if (leading + decimals == 0)
        refuse_whole(r);
    if (take(&r->at, "e")) {
        const bool negative = !take(&r->at, "+") && take(&r->at, "-");
        if (read_digits(r, 10, &exponent) == 0)
            refuse_whole(r);
        exponent = negative ? -exponent : exponent;
    } else if (decimals == 3 && leading > 0 && leading <= 3) {
        refuse(r, "is ambiguous: its point may mark decimals or thousands; leave it out");
    }
    for (exponent -= decimals; value != 0 && exponent > 0; exponent--)
        value = multiply(r, value, 10);
    for (; value != 0 && exponent < 0; exponent++, value /= 10)
        if (value % 10 != 0)
            refuse_whole(r);
    return value;
}

static whole read_power(reader *r)
{
    const whole base = read_literal(r);
    if (!take(&r->at, "^"))
        return base;
    whole exponent = read_literal(r), power = 1;
    if (base <= 1)
        return exponent == 0 ? 1 : base;
    for (; exponent > 0; exponent--)
        power = multiply(r, power, base);
    return power;
}

whole parse_whole(const char *option, const char *text, whole least, whole most)
{
    reader r;
    start(&r, option, text);
    whole sum = 0;
    do {
        const bool negative = !take(&r.at, "+") && take(&r.at, "-");
        sum += negative ? -read_power(&r) : read_power(&r);
        /* Sums start with a power, so that a date such as 2024-01-15 is not one. */
    } while ((*r.at == '+' || *r.at == '-') && strcspn(r.tidy, "^e") < (size_t)(r.at - r.tidy));
    if (*r.at)
        refuse_whole(&r);
    if (sum < least || sum > most)
        fail(EXIT_USAGE, "%s: '%s' is %s; it must be from %lld to %llu", option, text,
             sum > most   ? "too large"
             : least == 0 ? "negative"
                          : "too small",
             (long long)least, (unsigned long long)most);
    return sum;
}

uint64_t parse_count(const char *option, const char *text)
{
    return (uint64_t)parse_whole(option, text, 0, UINT64_MAX);
}

static double read_real(reader *r)
{
    char *end = NULL;
    errno = 0;
    const double value = strtod(r->at, &end);
    if (end == r->at)
        refuse(r, "is not a number; write one like 0.5, -1e-3 or 2^-20");
    if (errno == ERANGE && (value == 0 || isinf(value)))
        refuse(r, "is beyond the range of a double");
    r->at = end;
    return value;
}

double parse_real(const char *option, const char *text)
{
    reader r;
    start(&r, option, text);
    if (strchr(r.tidy, ','))
        refuse(&r, "has a comma, which may mark decimals or thousands; use a point for decimals");
    double value = read_real(&r);
    if (take(&r.at, "^")) {
        const double power = pow(fabs(value), read_real(&r));
        if (!isfinite(power) || (power == 0 && value != 0))
            refuse(&r, "is beyond the range of a double");
        value = copysign(power, value);
    }
    if (*r.at)
        refuse(&r, "is not a number; write one like 0.5, -1e-3 or 2^-20");
    return value;
}

int name_length(const char *names) { return (int)strcspn(names, "|"); }

int is_name(const char *text, const char *names)
{
    static const char ignored[] = " \t\r\n-_";
    const char *typed = text;
    for (;; typed++, names++) {
        typed += strspn(typed, ignored);
        names += strspn(names, ignored);
        if (!*typed && (!*names || *names == '|'))
            return true;
        if (*names == '|' || tolower((unsigned char)*typed) != *names) {
            names = strchr(names, '|');
            if (!names)
                return false;
            return is_name(text, names + 1);
        }
    }
}

const void *parse_name(const char *option, const char *text, const void *table, size_t count,
                       size_t size)
{
    char choices[512] = "";
    for (size_t i = 0; i < count; i++) {
        const char *const *entry = (const char *const *)((const char *)table + i * size);
        if (is_name(text, *entry))
            return entry;
        const size_t used = strlen(choices);
        snprintf(choices + used, sizeof choices - used, "%s%.*s", i ? ", " : "",
                 name_length(*entry), *entry);
    }
    fail(EXIT_USAGE, "%s: '%s' is not one of %s", option, text, choices);
}
