/* Is the installation that CLBlast lies in whole, and can a program be built against it? */
#include "package.h"

#include "advice.h"
#include "files.h"
#include "folder.h"
#include "library_origin.h"
#include "links.h"
#include "system.h"
#include "tool.h"

#include <string.h>

#define REINSTALL "Install CLBlast again, and move no file afterwards."

/* pkg-config comes first, since its file shows whether the package is staged. */
static const struct {
    const char *users, *file;
    package_reader *read;
} descriptions[] = {
    {"pkg-config", "clblast.pc", package_read_pkg_config},
    {"find_package(CLBlast)", "CLBlastConfig.cmake", package_read_cmake},
};

static const char *parent_of(const char *path) {
    return interned(g_path_get_dirname(path));
}

static bool exists(const char *path) {
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

/* The library lies in PREFIX/lib, PREFIX/lib/TRIPLET or the like. NULL if it does not. */
static const char *prefix_of(const char *library) {
    static const char *const names[] = {"lib", "lib32", "lib64", "bin", NULL};
    const char *folder = parent_of(library);
    if (names_glob("*-linux-*", files_name(folder)))
        folder = parent_of(folder);
    return names_any_glob(names, files_name(folder)) ? parent_of(folder) : NULL;
}

static void add_folders(GPtrArray *found, const char *parent, const char *const *globs) {
    g_auto(GStrv) entries = folder_list(parent, NULL);
    for (char **entry = entries; entry && *entry; entry++)
        if (names_any_glob(globs, files_name(*entry)))
            names_add_once(found, g_intern_string(*entry));
}

static const char *same_name_elsewhere(const package *installed, const char *path) {
    FOR_EACH_IN (const char, folder, installed->lib_folders)
        if (exists(phrase("%s/%s", folder, files_name(path))))
            return phrase("%s/%s", folder, files_name(path));
    return NULL;
}

static void report_absent(examination *self, const package *installed, const char *users,
                          const char *file, const char *path) {
    const char *moved = same_name_elsewhere(installed, path);
    fault found = {"package-names-absent-file",
                   phrase("%s names %s, which does not exist%s", file, path,
                          moved ? phrase("; there is %s", moved) : ""),
                   "The file was not installed, or was removed.", REINSTALL};
    if (native_stem(path) == native_stem(SYSTEM_OPENCL)) {
        found.cause = "The package names the OpenCL library that it was built with, by its path.";
        found.fix = phrase("Correct the path in that file, or install that library: %s",
                           links_package_for(files_name(path)));
    } else if (!g_str_has_prefix(path, installed->prefix)) {
        found.cause = "That path is of the machine or folder that the package was made for.";
        found.fix = phrase("Correct the path in that file. A CLBlast that is built here with "
                           "-DCMAKE_INSTALL_PREFIX=%s names the right ones.",
                           phrase_quoted(installed->prefix));
    } else if (moved) {
        found.cause = "The file was moved after the installation.";
        found.fix = phrase("Correct the path in that file, or install CLBlast again with "
                           "-DCMAKE_INSTALL_LIBDIR=%s.",
                           parent_of(moved) + strlen(installed->prefix) + 1);
    }
    found.cause =
        phrase("%s So a build that uses %s fails, or gets another CLBlast.", found.cause, users);
    stage_add_fault(self->stage, found);
}

static tool_result compile(const examination *self, const char *source, GPtrArray *flags) {
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, "cc", "-w", "-DCL_TARGET_OPENCL_VERSION=120", "-o",
                            tool_file("user", NULL), tool_file("user.c", source), NULL);
    for (guint i = 0; flags && i < flags->len; i++)
        g_strv_builder_add(builder, flags->pdata[i]);
    g_auto(GStrv) command = g_strv_builder_end(builder);
    return tool_run(self, NAMES(command), NULL);
}

/* A fault of the machine shows with each of the package's files. */
static void report_once(examination *self, fault found) {
    FOR_EACH (const fault, each, self->stage->faults)
        if (g_str_equal(each->id, found.id))
            return;
    stage_add_fault(self->stage, found);
}

/* If the program does not build, smaller ones show whether the package is the reason. */
static void check_build(examination *self, const char *users, const package_description *told) {
    const char *problem =
        compile(self, "#include <clblast_c.h>\nint main(void) { return CLBlastClearCache(); }\n",
                told->flags)
            .problem;
    if (!problem) {
        stage_fact(self->stage, "a C program builds with what %s gives", users);
        return;
    }
    const char *unusable = compile(self, "int main(void) { return 0; }\n", NULL).problem;
    const char *seen = phrase("with what %s gives, %s", users, problem);
    g_autoptr(GPtrArray) includes = g_ptr_array_new();
    FOR_EACH_IN (char, flag, told->flags)
        if (g_str_has_prefix(flag, "-I"))
            g_ptr_array_add(includes, flag);
    const char *loader = links_unversioned_loader(self->library);
    if (unusable)
        self->stage->not_run = phrase("no program was built: %s", unusable);
    else if (compile(self, "#include <CL/opencl.h>\nint main(void) { return 0; }\n", includes)
                 .problem)
        report_once(self,
                    (fault){"opencl-headers-missing", seen,
                            "CLBlast's headers include OpenCL's, which the compiler does not find.",
                            GET_OPENCL_HEADERS,
                            "A program that includes only CL/opencl.h fails too."});
    else if (loader)
        report_once(
            self,
            (fault){
                "symbol-version-missing", seen,
                phrase("CLBlast was built against an ICD loader with symbol versions, and meets "
                       "one without, as older CUDA toolkits have: %s.",
                       text_or(library_origin(loader), loader)),
                "Take that folder out of " SYSTEM_LIBRARY_PATH " and of your -L options."});
    else
        stage_notice(self->stage, "package-unusable", seen,
                     phrase("%s does not lead to a header and a library that work.", told->file),
                     REINSTALL, "A program that uses only OpenCL's header builds.");
}

static void check_description(examination *self, const package *installed, const char *users,
                              const package_description *told) {
    FOR_EACH_IN (const char, path, told->paths) {
        if (!exists(path)) {
            report_absent(self, installed, users, told->file, path);
            return;
        }
    }
    if (told->problem)
        stage_notice(self->stage, "package-unusable", told->problem,
                     phrase("%s cannot use %s.", users, told->file), REINSTALL);
    else if (told->library &&
             !files_are_one(files_identify(told->library), files_identify(installed->library)))
        stage_notice(
            self->stage, "package-names-other-library",
            phrase("%s leads to %s, and not to %s", told->file, told->library, installed->library),
            phrase("The file is left from another installation, so a build that uses %s "
                   "gets another CLBlast.",
                   users),
            REINSTALL);
    else if (self->options->clblast)
        check_build(self, users, told);
    else
        stage_fact(self->stage, "%s finds it, and all that it names", users);
}

/* False if the package has no such file. */
static bool read_and_check(examination *self, package *installed, size_t row) {
    g_autoptr(GPtrArray) paths = g_ptr_array_new(), flags = g_ptr_array_new();
    package_description told = {.paths = paths, .flags = flags};
    if (!descriptions[row].read(self, installed, &told))
        return false;
    if (!told.unread)
        check_description(self, installed, descriptions[row].users, &told);
    else if (self->options->clblast)
        self->stage->not_run = phrase("%s was not read: %s", told.file, told.unread);
    else
        stage_fact(self->stage, "%s was not read: %s", told.file, told.unread);
    return true;
}

static void check_link(examination *self, const char *name, const char *purpose) {
    const char *link = phrase("%s/%s", parent_of(self->library), name);
    if (!exists(link))
        stage_notice(
            self->stage, "package-lacks-file", phrase("there is no %s", link), purpose,
            phrase("ln -sf %s %s", phrase_quoted(files_name(self->library)), phrase_quoted(link)));
}

static void check_files(examination *self, const package *installed, bool for_builds) {
    static const char *const headers[] = {"clblast.h", "clblast_c.h", "clblast_half.h"};
    g_autoptr(native_file) file = native_read(self->library, NULL);
    if (file && file->format == NATIVE_ELF && file->name && files_name(file->name) == file->name)
        check_link(self, file->name, "Programs ask for the library by that name when they start.");
    for (size_t i = 0; for_builds && i < G_N_ELEMENTS(headers); i++) {
        const char *header = phrase("%s/include/%s", installed->prefix, headers[i]);
        if (!exists(header))
            stage_notice(self->stage, "package-lacks-file", phrase("there is no %s", header),
                         "Every CLBlast installs that header, and programs include it.", REINSTALL);
    }
}

bool stage_package(examination *self) {
    const char *prefix = prefix_of(self->library);
    if (!prefix || target_library_owner(self->options->clblast) < BINDING_COUNT) {
        stage_fact(self->stage, "this CLBlast lies in no install prefix");
        return true;
    }
    self->in_prefix = true;
    g_autoptr(GPtrArray) folders = g_ptr_array_new(), lacking = g_ptr_array_new();
    g_ptr_array_add(folders, (char *)parent_of(self->library));
    add_folders(folders, prefix, TOOL_WORDS("lib", "lib64", "share"));
    add_folders(folders, phrase("%s/lib", prefix), TOOL_WORDS("*-linux-*"));
    package installed = {prefix, self->library, folders, ""};
    stage_fact(self->stage, "the prefix is %s", prefix);
    for (size_t i = 0; i < G_N_ELEMENTS(descriptions); i++)
        if (!read_and_check(self, &installed, i))
            g_ptr_array_add(lacking, (char *)descriptions[i].file);
    if (*installed.root)
        stage_fact(self->stage, "it is staged, with %s for /", installed.root);
    check_files(self, &installed, lacking->len < G_N_ELEMENTS(descriptions));
    if (lacking->len && self->options->clblast)
        stage_caveat(self->stage, phrase("The package lacks %s, by which builds find CLBlast.",
                                         phrase_list(lacking)));
    return self->stage->faults->len == 0;
}
