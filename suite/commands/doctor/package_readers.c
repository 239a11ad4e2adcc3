/* The tools themselves read a package's files, so the doctor sees what a build would. */
#include "package.h"

#include "files.h"
#include "find_clblast.h"
#include "folder.h"
#include "system.h"
#include "text_file.h"
#include "tool.h"

#include <string.h>

enum { MAX_FACTS_BYTES = 1 << 20 };

/* The first that matches FOLDER/glob, in any letter case; or NULL. */
static const char *entry_of(const char *folder, const char *glob) {
    g_auto(GStrv) entries = folder ? folder_list(folder, NULL) : NULL;
    for (char **entry = entries; entry && *entry; entry++)
        if (names_glob(glob, files_name(*entry)))
            return g_intern_string(*entry);
    return NULL;
}

static void add_path(package_description *into, const char *option, const char *path) {
    g_ptr_array_add(into->paths, (char *)path);
    g_ptr_array_add(into->flags, (char *)phrase("%s%s", option, path));
}

static tool_result ask_pkg_config(const examination *exam, const package_description *of,
                                  const char *const *command) {
    const char *folder = interned(g_path_get_dirname(of->file));
    return tool_run(exam, command,
                    TOOL_WORDS(phrase("PKG_CONFIG_PATH=%s" G_SEARCHPATH_SEPARATOR_S "%s", folder,
                                      text_or(g_getenv("PKG_CONFIG_PATH"), "")),
                               "PKG_CONFIG_ALLOW_SYSTEM_CFLAGS=1",
                               "PKG_CONFIG_ALLOW_SYSTEM_LIBS=1"));
}

/* A staged package names its files by where they will be. */
static const char *as_staged(const package *self, const char *path) {
    const char *staged = phrase("%s%s", self->root, path);
    return g_str_has_prefix(path, self->root) || !g_str_has_prefix(staged, self->prefix) ? path
                                                                                         : staged;
}

bool package_read_pkg_config(const examination *exam, package *self, package_description *into) {
    FOR_EACH_IN (const char, folder, self->lib_folders)
        into->file = text_or(into->file, entry_of(entry_of(folder, "pkgconfig"), "clblast.pc"));
    if (!into->file)
        return false;
    tool_result asked =
        ask_pkg_config(exam, into, TOOL_WORDS("pkg-config", "--variable=prefix", "clblast"));
    const char *stated = interned(g_strstrip(g_strdup(asked.printed)));
    if (*stated == '/' && g_str_has_suffix(self->prefix, stated))
        self->root = interned(g_strndup(self->prefix, strlen(self->prefix) - strlen(stated)));
    asked = ask_pkg_config(exam, into, TOOL_WORDS("pkg-config", "--cflags", "--libs", "clblast"));
    *(asked.installed ? &into->problem : &into->unread) = asked.problem;
    g_auto(GStrv) words = NULL;
    if (asked.problem || !g_shell_parse_argv(asked.printed, NULL, &words, NULL))
        return true;
    for (char **word = words; *word; word++) {
        bool is_folder = g_str_has_prefix(*word, "-L");
        if (!is_folder && !g_str_has_prefix(*word, "-I")) {
            g_ptr_array_add(into->flags, (char *)g_intern_string(*word));
            continue;
        }
        const char *path = as_staged(self, g_intern_string(*word + 2));
        add_path(into, is_folder ? "-L" : "-I", path);
        if (is_folder && !into->library) {
            into->library = phrase("%s/" SYSTEM_CLBLAST_TO_LINK, path);
            g_ptr_array_add(into->paths, (char *)into->library);
        }
    }
    return true;
}

static void take_fact(const package *self, package_description *into, const char *line) {
    const char *value = strchr(line, ' ');
    if (!value)
        return;
    const char *path = g_intern_string(value + 1), *staged = as_staged(self, path);
    /* Besides its own files it names OpenCL's, which are not staged with it. */
    path = g_file_test(staged, G_FILE_TEST_EXISTS) ? staged : path;
    add_path(into, g_str_has_prefix(line, "include ") ? "-I" : "", path);
    if (g_str_has_prefix(line, "library "))
        into->library = path;
}

/* False if CMake does not get as far as the package. */
static bool configure(const examination *exam, const package *self, package_description *into,
                      const char *language) {
    g_autofree char *source = g_path_get_dirname(
                        tool_file("package/CMakeLists.txt", (const char *)find_clblast_cmake)),
                    *folder = g_path_get_dirname(into->file);
    const char *build = tool_file(phrase("package/%s", language), NULL),
               *facts = phrase("%s.txt", build);
    tool_result ran = tool_run(
        exam,
        TOOL_WORDS("cmake", "-Wno-dev", "-S", source, "-B", build,
                   phrase("-DLANGUAGE=%s", language), phrase("-DFOLDER=%s", folder),
                   phrase("-DCMAKE_PREFIX_PATH=%s", self->prefix), phrase("-DFACTS=%s", facts)),
        NULL);
    g_autofree char *text = text_file_read(facts, MAX_FACTS_BYTES, NULL, NULL);
    *(text ? &into->problem : &into->unread) = ran.problem;
    const char *absent =
        interned(text_capture(ran.printed, "references the file\\s+\"([^\"]+)\"", "\\1"));
    if (absent)
        g_ptr_array_add(into->paths, (char *)absent);
    g_auto(GStrv) lines = names_split(text, "\r\n");
    for (char **line = lines; *line; line++)
        take_fact(self, into, *line);
    return text != NULL;
}

/* The package's main file includes one for each configuration, which has most of the paths. */
static const char *file_at_fault(const package_description *told) {
    g_auto(GStrv) files = folder_list(interned(g_path_get_dirname(told->file)), NULL);
    FOR_EACH_IN (const char, path, told->paths)
        for (char **file = files; file && *file && !g_file_test(path, G_FILE_TEST_EXISTS); file++)
            if (text_file_head_has(*file, phrase("/%s\"", files_name(path))))
                return g_intern_string(*file);
    return told->file;
}

bool package_read_cmake(const examination *exam, package *self, package_description *into) {
    FOR_EACH_IN (const char, folder, self->lib_folders) {
        const char *own =
            text_or(entry_of(entry_of(folder, "cmake"), "clblast*"), entry_of(folder, "clblast"));
        into->file = text_or(into->file, text_or(entry_of(own, "CLBlastConfig.cmake"),
                                                 entry_of(own, "clblast-config.cmake")));
    }
    /* Examining a compiler takes CMake a second, and only a package that looks for others needs it.
     */
    if (into->file && configure(exam, self, into, "NONE") && into->problem && !into->paths->len)
        configure(exam, self, into, "C");
    if (into->file)
        into->file = file_at_fault(into);
    return into->file != NULL;
}
