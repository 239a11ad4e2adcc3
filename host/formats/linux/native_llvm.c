/* Mach-O and PE, through what llvm-objdump prints. */
#include "native_file.h"

#include <string.h>
#include <sys/resource.h>

enum { OLDEST_LLVM = 11, NEWEST_LLVM = 40, MOST_CPU_SECONDS = 20 };

const char *native_llvm_tool(void) {
    g_autofree char *path = g_find_program_in_path("llvm-objdump");
    for (int version = NEWEST_LLVM; !path && version >= OLDEST_LLVM; version--) {
        g_autofree char *name = g_strdup_printf("llvm-objdump-%d", version);
        path = g_find_program_in_path(name);
    }
    return g_intern_string(path);
}

static void limit(G_GNUC_UNUSED void *unused) {
    setrlimit(RLIMIT_CPU, &(struct rlimit){MOST_CPU_SECONDS, MOST_CPU_SECONDS});
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
}

static char *dump(const char *path, native_format format, GError **error) {
    const char *tool = native_llvm_tool();
    if (!tool)
        return fail_null(error, "llvm-objdump is not installed");
    const char *mach_o[] = {tool, "--macho", "--arch=all", "-p", "--exports-trie", path, NULL};
    const char *pe[] = {tool, "-p", path, NULL};
    g_autofree char *printed = NULL, *complaint = NULL;
    int status = 0;
    if (!g_spawn_sync(NULL, (char **)(format == NATIVE_PE ? pe : mach_o), NULL, G_SPAWN_DEFAULT,
                      limit, NULL, &printed, &complaint, &status, error))
        return NULL;
    if (status == 0)
        return g_steal_pointer(&printed);
    return fail_null(error, "%.*s", (int)strcspn(complaint, "\n"),
                     *complaint ? complaint : "llvm-objdump gave up");
}

/* Each alternative has one group, so the number of the last group says which of them matched. */
enum { ARCHITECTURE = 1, OWN_NAME, NEED, EXPORT, RUN_PATH };

#define NAME_OF(commands) "^ +cmd LC_" commands "\\n.*\\n +(?:name|path) (.*) \\(offset \\d+\\)$"

// clang-format off
static const char mach_o_pattern[] =
    "^ *MH_MAGIC\\S* +(\\S+)"
    "|" NAME_OF("ID_DYLIB")
    "|" NAME_OF("(?:LOAD|REEXPORT|LOAD_UPWARD)_DYLIB")
    "|^0x[0-9A-F]+ +_(\\S+)"
    "|" NAME_OF("RPATH");

/* 32-bit Windows decorates a JNI function as _name@bytes. */
static const char pe_pattern[] =
    "\\tfile format coff-(\\S+)$"
    "|^ DLL name: (.+)$"
    "|^ +DLL Name: (.+)$"
    "|^ +\\d+ +0x[0-9a-f]+ +_?(\\w+)(?:@\\d+)?$";
// clang-format on

static void take(native_file *self, int what, const char *text) {
    if (what == OWN_NAME)
        self->name = g_intern_string(text);
    else if (what == EXPORT)
        g_hash_table_add(self->exports, g_strdup(text));
    else
        g_ptr_array_add(what == NEED ? self->needs : self->run_paths,
                        (char *)g_intern_string(text));
}

GPtrArray *native_llvm_read(const char *path, native_format format, GError **error) {
    g_autofree char *printed = dump(path, format, error);
    if (!printed)
        return NULL;
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func((GDestroyNotify)native_file_free);
    g_autoptr(GRegex) regex = g_regex_new(format == NATIVE_PE ? pe_pattern : mach_o_pattern,
                                          G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(regex, printed, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        int what = g_match_info_get_match_count(match) - 1;
        g_autofree char *text = g_match_info_fetch(match, what);
        if (what == ARCHITECTURE)
            g_ptr_array_add(
                files, native_file_new(format, format == NATIVE_PE ? "windows" : "apple", text));
        else if (files->len)
            take(files->pdata[files->len - 1], what, text);
    }
    if (files->len)
        return g_steal_pointer(&files);
    return fail_null(error, "llvm-objdump finds no library in %s", path);
}
