#include "weights.h"

#include <ctype.h>
#include <errno.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

#include "fail.h"
#include "parse.h"

#define SPACES " \t\r\n"

static char *read_file(const char *path)
{
    FILE *file = fopen(path, "r");
    char *text = NULL;
    size_t capacity = 0;
    const ssize_t length = file ? getdelim(&text, &capacity, 0, file) : -1;
    if (length < 0)
        fail(EXIT_USAGE, "--weights: cannot read '%s': %s", path,
             file && feof(file) ? "it is empty" : strerror(errno));
    if (strlen(text) != (size_t)length)
        fail(EXIT_USAGE, "--weights: '%s' is not plain text; save it as UTF-8", path);
    fclose(file);
    return text;
}

/* What lies between two numbers. */
typedef struct gap {
    size_t length, lines, tabs, marks; /* marks are commas and semicolons */
    bool comma;                        /* it starts with one */
} gap;

static gap read_gap(const char *at)
{
    gap g = {.length = strspn(at, SPACES ",;")};
    for (size_t i = 0; i < g.length; i++) {
        g.lines += at[i] == '\n' || (at[i] == '\r' && at[i + strspn(at + i, "\r")] != '\n');
        g.tabs = at[i] == '\n' ? 0 : g.tabs + (at[i] == '\t');
        g.marks += at[i] == ',' || at[i] == ';';
    }
    g.comma = *at == ',';
    return g;
}

/* How the numbers so far were laid out. In brackets, lines and tabs are only space. */
typedef struct layout {
    bool bracketed, in_row, in_column, bare_commas, other_gaps;
    size_t line;
} layout;

static _Noreturn void refuse(const layout *so_far, const char *why)
{
    fail(EXIT_USAGE, "--weights, line %zu: %s", so_far->line, why);
}

/* An empty field would shift every later index, and so would a second column. */
static void cross(layout *so_far, gap g, bool first)
{
    const size_t blanks = g.lines > 0 ? g.lines : g.marks > 0 ? 0 : g.tabs;
    if (g.marks + first > 1 || (!so_far->bracketed && blanks + first > 1))
        refuse(so_far, "there is an empty field or line; write 0 for a weight of none");
    so_far->line += g.lines;
    if (first)
        return;
    *(g.lines > 0 ? &so_far->in_column : &so_far->in_row) = true;
    so_far->bare_commas |= g.length == 1 && g.comma;
    so_far->other_gaps |= !g.comma || (g.length > 1 && g.lines == 0);
    if (so_far->in_row && so_far->in_column && !so_far->bracketed)
        refuse(so_far, "there are several rows and columns, unless a comma or space is part of a "
                       "number; give one row or one column, with points for decimals");
    if (so_far->bare_commas && so_far->other_gaps)
        refuse(so_far,
               "among other separators, a comma may mark decimals or thousands; use a point "
               "for decimals");
}

static double read_field(const layout *so_far, char *field, size_t length)
{
    const char after = field[length];
    const bool quoted = length > 1 && field[0] == '"' && field[length - 1] == '"';
    char where[48];
    snprintf(where, sizeof where, "--weights, line %zu", so_far->line);
    field[length - quoted] = 0;
    if (so_far->in_row && field[0] == '0' && isdigit((unsigned char)field[1]))
        fail(EXIT_USAGE,
             "%s: '%s' may be the end of the number before it; leave out separators "
             "of thousands, and use a point for decimals",
             where, field);
    const double value = parse_real(where, field + quoted);
    field[length] = after;
    return value;
}

weights read_weights(const char *text)
{
    char *const copy = text[0] == '@' ? read_file(text + 1)
                                      : memcpy(allocate(strlen(text) + 1, 1), text, strlen(text));
    char *at = copy + (strncmp(copy, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0);
    char *const open = at + strspn(at, SPACES), *const close = strrchr(at, ']');
    layout so_far = {.bracketed = *open == '[' && close && !close[1 + strspn(close + 1, SPACES)],
                     .line = 1};
    if (so_far.bracketed)
        *open = *close = ' ';
    weights w = {allocate(strlen(at) / 2 + 1, sizeof(double)), 0};
    for (gap g = read_gap(at); at[g.length]; g = read_gap(at)) {
        cross(&so_far, g, w.n == 0);
        at += g.length;
        const char *const quote = *at == '"' ? strchr(at + 1, '"') : NULL;
        size_t length = quote ? (size_t)(quote - at) : 0;
        length += strcspn(at + length, SPACES ",;");
        w.values[w.n++] = read_field(&so_far, at, length);
        at += length;
    }
    free(copy);
    if (w.n == 0)
        fail(EXIT_USAGE, "--weights holds no number");
    return w;
}
