#include "file_kinds.h"

#include "native_file.h"
#include "system.h"
#include "tool.h"

#include <string.h>

#define BUILD_SHARED "Build CLBlast with -DBUILD_SHARED_LIBS=ON"
#define UNPACK "Unpack it, and name the folder."
#define NAME_LIBRARY "Name " SYSTEM_CLBLAST_FILE ", or the folder that has it."
#define OTHER_SYSTEM "Use the build for this system."

enum { HEAD_BYTES = 512 };

/* The first counts whose pattern matches the file's first bytes. */
static const struct {
    const char *pattern, *what, *fix;
    native_format format; /* a library of that format is what this system wants */
} kinds[] = {
    {"^!<arch>\\ndebian-binary", "a Debian package", "Install it, or unpack it with dpkg -x."},
    {"^!<(arch|thin)>\\n"}, /* see report_archive */
    {"^PK\\x03\\x04", "a ZIP file or a jar",
     UNPACK " For the CLBlast in JOCLBlast's jar, give --classpath and --clblast bundled."},
    {"^(\\x1f\\x8b|\\xfd7zXZ|BZh|7z\\xbc\\xaf|\\x28\\xb5\\x2f\\xfd|.{257}ustar)", "an archive",
     UNPACK},
    {"^\\x7fELF.{12}\\x01\\x00", "an object file", BUILD_SHARED "."},
    {"^\\x7fELF", "a library for Linux", OTHER_SYSTEM, NATIVE_ELF},
    {"^MZ", "a library or program for Windows", OTHER_SYSTEM, NATIVE_PE},
    {"^([\\xce\\xcf]\\xfa\\xed\\xfe|\\xca\\xfe\\xba\\xbe)", "a library for macOS", OTHER_SYSTEM},
    {"^version https://git-lfs", "a pointer of Git LFS", "Fetch the file with git lfs pull."},
    {"(?i)^\\s*<(!doctype|html)", "a web page", "Download the file again, by its direct link."},
    {"^[\\w./-]*libclblast[\\w.]*\\z", "a symbolic link that was turned into text",
     "Unpack or check it out again with a tool that keeps links, or name the file that it names."},
    {"^[\\t-\\r -~]+\\z", "text, such as a header or a script", NAME_LIBRARY},
};

/* Linking the archive's own code keeps the options that it was built with. */
static void try_linking(const examination *self, const char *archive, fault *found) {
    const char *made = tool_file("from-archive" SYSTEM_LIBRARY_SUFFIX, NULL),
               *opencl = "-l:" SYSTEM_OPENCL;
    tool_result linked = tool_run(self,
                                  TOOL_WORDS("c++", "-shared", "-o", made, "-Wl,--whole-archive",
                                             archive, "-Wl,--no-whole-archive", opencl),
                                  NULL);
    if (!linked.installed)
        return;
    g_autoptr(GPtrArray) symbols = g_ptr_array_new();
    g_ptr_array_add(symbols, (char *)function_find("sscal")->symbol);
    g_auto(probe_result) opened = probe_open(made, symbols, self->timeout);
    g_autoptr(GPtrArray) missing = probe_missing(&opened);
    if (linked.problem && strstr(linked.printed, "-fPIC")) {
        fault_tried(found, "No shared library can be linked from this archive, since it was "
                           "compiled without -fPIC.");
        return;
    }
    if (linked.problem || opened.problem || missing->len) {
        fault_tried(
            found, phrase("No shared CLBlast can be linked from this archive: %s",
                          text_or(linked.problem, text_or(opened.problem, "it exports no C API"))));
        return;
    }
    found->fix = phrase("%s\nOr make one of this very code:\nc++ -shared -o " SYSTEM_CLBLAST_FILE
                        " -Wl,--whole-archive %s -Wl,--no-whole-archive %s",
                        found->fix, phrase_quoted(archive), opencl);
    fault_tried(found, "That command gives a library that loads.");
}

static void report_archive(examination *self, const char *path) {
    fault found = {"library-static", phrase("%s is a static archive, or an import library", path),
                   "Only a linker reads it. The tests load a shared library, and `watch` sees a "
                   "program's calls only if they go to one.",
                   BUILD_SHARED ", and name its " SYSTEM_CLBLAST_FILE ". For `watch`, link your "
                                "program against that too."};
    if (!self->brief)
        try_linking(self, path, &found);
    stage_add_fault(self->stage, found);
}

bool file_kinds_report(examination *self, const char *path) {
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, false, NULL);
    gssize length = file ? (gssize)MIN(g_mapped_file_get_length(file), HEAD_BYTES) : 0;
    for (size_t i = 0; length && i < G_N_ELEMENTS(kinds); i++) {
        g_autoptr(GRegex) regex =
            g_regex_new(kinds[i].pattern, G_REGEX_RAW | G_REGEX_DOTALL, 0, NULL);
        if (!g_regex_match_full(regex, g_mapped_file_get_contents(file), length, 0, 0, NULL, NULL))
            continue;
        if (kinds[i].format && !native_is_foreign(kinds[i].format))
            return false;
        if (kinds[i].what)
            stage_notice(self->stage, "not-a-library", phrase("%s is %s", path, kinds[i].what),
                         "It is no shared library that this system can load.", kinds[i].fix);
        else
            report_archive(self, path);
        return true;
    }
    return false;
}
