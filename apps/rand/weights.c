#include "weights.h"

#include <ctype.h>
#include <errno.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

#include "fail.h"
#include "parse.h"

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

/* Among other separators, a comma between digits may be a decimal one. */
static bool commas_separate(const char *text)
{
    bool between_digits = false, others = false;
    for (const char *c = text; *c; c++) {
        between_digits |=
            *c == ',' && c > text && isdigit((unsigned char)c[-1]) && isdigit((unsigned char)c[1]);
        others |= strchr(" \t\r\n;", *c) && c[strspn(c, " \t\r\n;]")] != 0;
    }
    return !(between_digits && others);
}

weights read_weights(const char *text)
{
    char *const copy = text[0] == '@' ? read_file(text + 1)
                                      : memcpy(allocate(strlen(text) + 1, 1), text, strlen(text));
    char *list = copy + (strncmp(copy, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0), *rest = NULL;
    list += strspn(list, " \t\r\n[");
    /* An empty field would shift every later index. */
    for (const char *c = list; (c = strpbrk(c, ",;")); c++)
        if (c == list || strspn(c + 1 + strspn(c + 1, " \t\r\n"), ",;") > 0)
            fail(EXIT_USAGE, "--weights has an empty field; write 0 for a weight of none");
    const char *separators = commas_separate(list) ? " \t\r\n;]," : " \t\r\n;]";
    weights w = {allocate(strlen(list) / 2 + 1, sizeof(double)), 0};
    for (char *each = strtok_r(list, separators, &rest); each;
         each = strtok_r(NULL, separators, &rest))
        w.values[w.n++] = parse_real("--weights", each);
    free(copy);
    if (w.n == 0)
        fail(EXIT_USAGE, "--weights holds no number");
    return w;
}
