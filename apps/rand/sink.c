#include "sink.h"

#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "fail.h"

static struct {
    const options *options;
    FILE *file;
    char target[PATH_MAX], partial[PATH_MAX + 16];
    double next_report; /* or negative, for no progress */
    bool reported;
} sink;

static double seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static void clear_progress(void)
{
    if (sink.reported)
        fputs("\r\033[K", stderr);
    sink.reported = false;
}

static _Noreturn void write_failed(void)
{
    const int error = errno;
    clear_progress();
    if (error == EPIPE)
        _exit(EXIT_SUCCESS);
    fail(EXIT_FAILURE, "cannot write to %s: %s",
         sink.options->path ? sink.options->path : "standard output", strerror(error));
}

static void remove_partial(void)
{
    if (sink.partial[0])
        unlink(sink.partial);
}

static void interrupted(int number)
{
    remove_partial();
    signal(number, SIG_DFL);
    raise(number);
}

static FILE *open_partial(const char *path, const struct stat *existing)
{
    const mode_t mask = umask(0);
    umask(mask);
    if (existing && (access(path, W_OK) != 0 || !realpath(path, sink.target)))
        return NULL;
    if (!existing)
        snprintf(sink.target, sizeof sink.target, "%s", path);
    snprintf(sink.partial, sizeof sink.partial, "%s.XXXXXX", sink.target);
    const int descriptor = mkstemp(sink.partial);
    if (descriptor < 0)
        return NULL;
    atexit(remove_partial);
    const int stops[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < sizeof stops / sizeof *stops; i++)
        if (signal(stops[i], interrupted) == SIG_IGN) /* under nohup, say */
            signal(stops[i], SIG_IGN);
    (void)fchmod(descriptor, existing ? existing->st_mode & 0777 : 0666 & ~mask);
    return fdopen(descriptor, "wb");
}

static bool is_same_file(const struct stat *file, FILE *stream)
{
    struct stat open;
    return fstat(fileno(stream), &open) == 0 && open.st_dev == file->st_dev &&
           open.st_ino == file->st_ino;
}

static FILE *open_path(const char *path, bool endless)
{
    struct stat existing, link;
    const bool exists = stat(path, &existing) == 0;
    /* /dev/stdout and the like lead to a file that the shell holds open, perhaps to append. */
    if (exists && is_same_file(&existing, stdout))
        return stdout;
    if (exists && (is_same_file(&existing, stderr) || strncmp(path, "/dev/fd/", 8) == 0))
        return fopen(path, "ab");
    const bool special = exists ? !S_ISREG(existing.st_mode) : lstat(path, &link) == 0;
    return endless || special ? fopen(path, "wb") : open_partial(path, exists ? &existing : NULL);
}

void sink_open(const options *o)
{
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    sink.options = o;
    sink.file = o->path ? open_path(o->path, o->endless) : stdout;
    if (!sink.file)
        write_failed();
    const bool terminal = isatty(fileno(sink.file));
    if (terminal && o->format != FORMAT_TEXT && o->format != FORMAT_HISTOGRAM)
        fail(EXIT_USAGE,
             "this output is binary, and would garble the terminal; use -o FILE or a pipe");
    const bool shares_screen = terminal ? o->format == FORMAT_TEXT : o->endless && !o->path;
    sink.next_report = isatty(STDERR_FILENO) && !shares_screen ? seconds() + 0.5 : -1;
}

void sink_write(const void *bytes, size_t size)
{
    if (fwrite(bytes, 1, size, sink.file) != size)
        write_failed();
}

void sink_print(const char *pattern, ...)
{
    clear_progress();
    va_list arguments;
    va_start(arguments, pattern);
    const int written = vfprintf(sink.file, pattern, arguments);
    va_end(arguments);
    if (written < 0)
        write_failed();
}

void sink_progress(uint64_t done)
{
    if (sink.next_report < 0 || seconds() < sink.next_report)
        return;
    if (sink.options->endless)
        fprintf(stderr, "\r%" PRIu64 " values", done);
    else
        fprintf(stderr, "\r%3.0f%% of %" PRIu64 " values",
                100.0 * (double)done / (double)sink.options->n, sink.options->n);
    sink.reported = true;
    sink.next_report = seconds() + 0.2;
}

void sink_close(void)
{
    clear_progress();
    if (fclose(sink.file) != 0 || (sink.partial[0] && rename(sink.partial, sink.target) != 0))
        write_failed();
    sink.partial[0] = 0;
}
