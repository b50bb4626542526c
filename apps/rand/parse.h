/* Numbers and names as people type them. Each function fails, naming `option`, on anything else. */
#ifndef CUDPP_RAND_PARSE_H
#define CUDPP_RAND_PARSE_H

#include <stddef.h>
#include <stdint.h>

__extension__ typedef __int128 whole;

/* Exactly: 42, 0x2A, 1e6, 1.5e3, 2^20, 2**20, 1_000, 1,000, and sums such as 2^64-1. */
whole parse_whole(const char *option, const char *text, whole least, whole most);
uint64_t parse_count(const char *option, const char *text);

/* What strtod takes, and powers such as 2^-20. */
double parse_real(const char *option, const char *text);

/* Whether `text` is one of the |-separated `names`, whatever its case, spaces, - and _. */
int is_name(const char *text, const char *names);

/* Finds `text` in an array of structs that each start with such a list of names. */
const void *parse_name(const char *option, const char *text, const void *table, size_t count,
                       size_t size);
#define PARSE_NAME(option, text, table) \
    parse_name(option, text, table, sizeof(table) / sizeof *(table), sizeof *(table))

/* The length of the first of the names, which is the one to show. */
int name_length(const char *names);

#endif
