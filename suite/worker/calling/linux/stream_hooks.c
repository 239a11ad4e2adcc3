/* The library's slots for the C library's functions that print are pointed here. Other code in the
   process has slots of its own, which stay as they are. */
#include "stream_hooks.h"

#include "dynamic.h"
#include "link_table.h"
#include "linkage.h"
#include "printing.h"

#include <errno.h>
#include <execinfo.h>
#include <glib/gprintf.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { MOST_FRAMES = 24 };

static GPtrArray *watched;      /* real paths */
static const char *cxx_runtime; /* likewise, once its slots point here */

static void note(int descriptor, const void *bytes, size_t length) {
    if (descriptor == STDOUT_FILENO || descriptor == STDERR_FILENO)
        printing_add(descriptor == STDOUT_FILENO ? STREAM_OUTPUT : STREAM_ERROR, bytes, length);
}

static ssize_t on_write(int descriptor, const void *bytes, size_t length) {
    note(descriptor, bytes, length);
    return write(descriptor, bytes, length);
}

static size_t on_fwrite(const void *bytes, size_t size, size_t count, FILE *stream) {
    note(fileno(stream), bytes, size * count);
    return fwrite(bytes, size, count, stream);
}

static int on_fputs(const char *text, FILE *stream) {
    note(fileno(stream), text, strlen(text));
    return fputs(text, stream);
}

static int on_fputc(int letter, FILE *stream) {
    note(fileno(stream), &(char){(char)letter}, 1);
    return fputc(letter, stream);
}

static int on_putchar(int letter) {
    return on_fputc(letter, stdout);
}

static int on_puts(const char *text) {
    return on_fputs(text, stdout) < 0 ? EOF : on_putchar('\n');
}

G_GNUC_PRINTF(2, 0) static int on_vfprintf(FILE *stream, const char *format, va_list values) {
    g_autofree char *text = NULL;
    int length = g_vasprintf(&text, format, values);
    return length < 0 || on_fwrite(text, 1, (size_t)length, stream) < (size_t)length ? -1 : length;
}

G_GNUC_PRINTF(1, 0) static int on_vprintf(const char *format, va_list values) {
    return on_vfprintf(stdout, format, values);
}

G_GNUC_PRINTF(3, 0)
static int on_checked_vfprintf(FILE *stream, G_GNUC_UNUSED int level, const char *format,
                               va_list values) {
    return on_vfprintf(stream, format, values);
}

G_GNUC_PRINTF(2, 0)
static int on_checked_vprintf(G_GNUC_UNUSED int level, const char *format, va_list values) {
    return on_vprintf(format, values);
}

/* `position` is that of the format, which is the last of the parameters. */
#define VARIADIC(name, stream, position, ...)                                                      \
    G_GNUC_PRINTF(position, position + 1) static int name(__VA_ARGS__, ...) {                      \
        va_list values;                                                                            \
        va_start(values, format);                                                                  \
        int length = on_vfprintf(stream, format, values);                                          \
        va_end(values);                                                                            \
        return length;                                                                             \
    }

VARIADIC(on_printf, stdout, 1, const char *format)
VARIADIC(on_fprintf, stream, 2, FILE *stream, const char *format)
VARIADIC(on_checked_printf, stdout, 2, G_GNUC_UNUSED int level, const char *format)
VARIADIC(on_checked_fprintf, stream, 3, FILE *stream, G_GNUC_UNUSED int level, const char *format)

static void on_perror(const char *text) {
    bool has_text = text && *text;
    on_fprintf(stderr, "%s%s%s\n", has_text ? text : "", has_text ? ": " : "", g_strerror(errno));
}

/* C++'s standard streams write from its runtime, which drivers use too. So the first caller outside
   this program and that runtime is the one that prints. */
static bool library_is_streaming(void) {
    void *frames[MOST_FRAMES];
    int count = backtrace(frames, MOST_FRAMES);
    bool in_runtime = false;
    for (int i = 0; i < count; i++) {
        g_autofree char *file = dynamic_file_of(frames[i]);
        if (g_strcmp0(file, cxx_runtime) == 0)
            in_runtime = true;
        else if (in_runtime)
            return file && names_have(watched, file);
    }
    return false;
}

static size_t on_streamed_bytes(const void *bytes, size_t size, size_t count, FILE *stream) {
    return (library_is_streaming() ? on_fwrite : fwrite)(bytes, size, count, stream);
}

static int on_streamed_letter(int letter, FILE *stream) {
    return (library_is_streaming() ? on_fputc : fputc)(letter, stream);
}

typedef struct {
    const char *name;
    any_function *target;
} hook;

#define HOOK(name, target)                                                                         \
    { name, (any_function *)(target) }

static const hook of_library[] = {HOOK("write", on_write),
                                  HOOK("fwrite", on_fwrite),
                                  HOOK("fputs", on_fputs),
                                  HOOK("fputc", on_fputc),
                                  HOOK("putc", on_fputc),
                                  HOOK("putchar", on_putchar),
                                  HOOK("puts", on_puts),
                                  HOOK("perror", on_perror),
                                  HOOK("printf", on_printf),
                                  HOOK("fprintf", on_fprintf),
                                  HOOK("vprintf", on_vprintf),
                                  HOOK("vfprintf", on_vfprintf),
                                  HOOK("__printf_chk", on_checked_printf),
                                  HOOK("__fprintf_chk", on_checked_fprintf),
                                  HOOK("__vprintf_chk", on_checked_vprintf),
                                  HOOK("__vfprintf_chk", on_checked_vfprintf),
                                  {0}},
                  of_runtime[] = {
                      HOOK("fwrite", on_streamed_bytes), HOOK("putc", on_streamed_letter), {0}};

/* Returns the file's symbols; NULL unless each of those that it imports now leads to its hook. */
static link_table *redirect(const char *path, const hook *hooks) {
    g_autoptr(link_table) symbols = link_table_read(path, NULL);
    linkage file = {.loaded = dynamic_open(path, DYNAMIC_LOADED | DYNAMIC_LAZY, NULL),
                    .symbols = symbols};
    if (!symbols || !file.loaded)
        return NULL;
    for (const hook *each = hooks; each->name; each++)
        if (g_hash_table_lookup(symbols->imports, each->name) &&
            !linkage_redirect(&file, each->name, each->target))
            return NULL;
    return g_steal_pointer(&symbols);
}

static bool follow_cxx_streams(const link_table *symbols, const char *path) {
    static const char *const streams[] = {"_ZSt4cout", "_ZSt4cerr", "_ZSt4clog"};
    for (size_t i = 0; i < G_N_ELEMENTS(streams) && !cxx_runtime; i++) {
        if (!g_hash_table_contains(symbols->imports, streams[i]))
            continue;
        dynamic_library *user = dynamic_open(path, DYNAMIC_LOADED | DYNAMIC_LAZY, NULL);
        cxx_runtime = interned(dynamic_file_of(dynamic_symbol(user, streams[i])));
        g_autoptr(link_table) of_it = cxx_runtime ? redirect(cxx_runtime, of_runtime) : NULL;
        return of_it != NULL;
    }
    return true;
}

bool stream_hooks_install(const char *path) {
    if (!watched)
        watched = g_ptr_array_new();
    if (names_have(watched, path))
        return true;
    g_ptr_array_add(watched, (char *)g_intern_string(path));
    g_autoptr(link_table) symbols = redirect(path, of_library);
    return symbols && follow_cxx_streams(symbols, path);
}
