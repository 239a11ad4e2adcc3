/* JOCL's loader takes lib/NAME-SYSTEM-ARCHITECTURE from the class path, after it has loaded each
   dependent library from lib/SYSTEM/ARCHITECTURE/. The system's loader must then recognise that
   library by the name under which the JNI library asks for it. */
#include "audit.h"

#include "links.h"

#include <string.h>

typedef struct {
    stage_report *stage;
    const inventory *jars;
    const packed_native *asker;
    const char *need;
} dependency;

static const char *base_name(const char *path) {
    return strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
}

static const char *expected_place(const dependency *self) {
    const native_file *file = self->asker->file;
    static const char *const suffixes[] = {
        [NATIVE_ELF] = "so", [NATIVE_MACH_O] = "dylib", [NATIVE_PE] = "dll"};
    return phrase("lib/%s/%s/%s%s.%s", file->system, file->architecture,
                  file->format == NATIVE_PE ? "" : "lib", native_stem(self->need),
                  suffixes[file->format]);
}

static bool is_in_place(const dependency *self, const packed_native *native) {
    const char *asker = self->asker->label;
    if (self->asker->named_platform)
        return g_ascii_strcasecmp(native->label, expected_place(self)) == 0;
    return base_name(native->label) - native->label == base_name(asker) - asker &&
           strncmp(native->label, asker, (size_t)(base_name(asker) - asker)) == 0;
}

/* The best-placed library in the jars that could be the one needed, or NULL. */
static const packed_native *find_bundled(const dependency *self) {
    const packed_native *found = NULL;
    FOR_EACH_IN (const packed_native, each, self->jars->natives) {
        bool named = native_stem(each->label) == native_stem(self->need) ||
                     (each->file && each->file->name == self->need);
        if (!named || each == self->asker)
            continue;
        if (each->platform == self->asker->platform && is_in_place(self, each))
            return each;
        if (!found && (each->platform == self->asker->platform ||
                       each->named_platform == self->asker->platform))
            found = each;
    }
    return found;
}

void audit_binding_newer(stage_report *stage, const packed_native *jni, const char *library,
                         GPtrArray *missing) {
    stage_notice(
        stage, "binding-newer",
        phrase("%s calls %s, which %s lacks", jni->label, phrase_list(missing), library),
        "The binding was made for another CLBlast, most likely a newer one. It loads, and "
        "the process ends at the first such call.",
        phrase("Use CLBlast %s with this binding.", text_or(jni->version, "of the same release")));
}

static void check_bundled_elf(const dependency *self, const packed_native *bundled) {
    const native_file *file = self->asker->file;
    links_check_versions(self->stage, file, self->asker->label, self->need, bundled->file,
                         bundled->label);
    g_autoptr(GPtrArray) imports = names_keys(file->imports, "CLBlast"),
                         missing = g_ptr_array_new();
    FOR_EACH_IN (char, name, imports)
        if (!g_hash_table_contains(bundled->file->exports, name))
            g_ptr_array_add(missing, name);
    if (missing->len && g_str_equal(native_stem(self->need), "clblast"))
        audit_binding_newer(self->stage, self->asker, bundled->label, missing);
}

static void check_bundled(const dependency *self, const packed_native *bundled) {
    const packed_native *asker = self->asker;
    if (!is_in_place(self, bundled) && asker->named_platform)
        stage_notice(self->stage, "dependency-misplaced",
                     phrase("%s needs %s, and the jar has it as %s", asker->label, self->need,
                            bundled->label),
                     "The loader looks for a dependent library in one place only. Its "
                     "UnsatisfiedLinkError shows once, and then only NoClassDefFoundError.",
                     phrase("Pack it as %s.", expected_place(self)));
    else if (!is_in_place(self, bundled))
        stage_fact(self->stage, "%s needs %s, from another folder; its loader must load that first",
                   asker->label, bundled->label);
    if (!bundled->file || bundled->platform != asker->platform || asker->file->format == NATIVE_PE)
        return;
    /* With a run path to its own folder, the name of the file beside it is enough. */
    bool by_file = !asker->named_platform && asker->file->run_paths->len &&
                   g_str_equal(base_name(bundled->label), base_name(self->need));
    if (bundled->file->name != self->need && !by_file && self->need[0] != '/')
        stage_notice(self->stage, "dependency-other-name",
                     phrase("%s needs %s, but %s calls itself %s", asker->label, self->need,
                            bundled->label, text_or(bundled->file->name, "nothing")),
                     "The system's loader knows a loaded library by the name inside it, so it "
                     "passes over the bundled copy.",
                     "Link the JNI library against the very file that you bundle.");
    if (asker->file->format == NATIVE_ELF)
        check_bundled_elf(self, bundled);
}

static bool is_apples_own(const char *name) {
    return g_str_has_prefix(name, "/usr/lib/") || g_str_has_prefix(name, "/System/");
}

static void check_install_name(const dependency *self) {
    const char *wanted = phrase("@rpath/%s", base_name(self->need));
    stage_notice(
        self->stage, "absolute-install-name",
        phrase("%s asks for %s", self->asker->label, self->need),
        "That is a path on the builder's machine. On a Mac without the file, the load fails "
        "with \"image not found\", whatever the jar bundles.",
        phrase("install_name_tool -change %s %s %s\nThen give the bundled library that name, "
               "with install_name_tool -id.",
               phrase_quoted(self->need), phrase_quoted(wanted),
               phrase_quoted(base_name(self->asker->label))));
}

static void check_unbundled_mach_o(const dependency *self) {
    GPtrArray *run_paths = self->asker->file->run_paths;
    if (g_str_has_prefix(self->need, "@rpath/") && run_paths->len == 0)
        stage_notice(self->stage, "run-path-missing",
                     phrase("%s needs %s, has no run path, and the jar has no such library",
                            self->asker->label, self->need),
                     "@rpath stands for the run paths of the library that asks.",
                     "Bundle the library, or add its folder with install_name_tool -add_rpath.");
    else
        stage_fact(self->stage, "%s needs %s from the user's machine%s", self->asker->label,
                   self->need, run_paths->len ? phrase(", in %s", phrase_list(run_paths)) : "");
}

static void check_unbundled_pe(const dependency *self) {
    static const char *const of_windows[] = {
        "kernel32.dll", "advapi32.dll", "user32.dll",  "gdi32.dll",    "shell32.dll",  "ole32.dll",
        "oleaut32.dll", "ws2_32.dll",   "ntdll.dll",   "msvcrt.dll",   "bcrypt.dll",   "psapi.dll",
        "shlwapi.dll",  "crypt32.dll",  "version.dll", "ucrtbase.dll", "api-ms-win-*", NULL};
    static const char *const of_builders[] = {
        "vcruntime*d.dll", "msvc[pr]*[0-9]d.dll", "ucrtbased.dll", "libgcc_s_*.dll",
        "libstdc++-*.dll", "libwinpthread-*.dll", "libgomp-*.dll", NULL};
    if (names_any_glob(of_builders, self->need))
        stage_notice(
            self->stage, "dll-of-the-builder",
            phrase("%s imports %s, which is not in the jar", self->asker->label, self->need),
            "That DLL comes with a compiler, so users get \"Can't find dependent libraries\".",
            "Make a release build with the runtime linked statically, or bundle the DLL.");
    else if (!names_any_glob(of_windows, self->need))
        stage_fact(self->stage, "%s needs %s from the user's machine", self->asker->label,
                   self->need);
}

static void check_dependency(const dependency *self) {
    const packed_native *asker = self->asker, *bundled = find_bundled(self);
    bool apple = asker->file->format == NATIVE_MACH_O, absolute = apple && self->need[0] == '/';
    if (apple && is_apples_own(self->need))
        return;
    if (absolute)
        check_install_name(self);
    if (bundled)
        check_bundled(self, bundled);
    else if (g_strcmp0(asker->product, "JOCLBlast") == 0 &&
             g_str_equal(native_stem(self->need), "clblast") && !self->jars->is_build)
        stage_notice(self->stage, "dependency-not-bundled",
                     phrase("%s needs %s, and the jar has no %s", asker->label, self->need,
                            expected_place(self)),
                     "The loader insists on the bundled copy, even where CLBlast is installed. Its "
                     "UnsatisfiedLinkError shows once, and then only NoClassDefFoundError.",
                     phrase("Pack CLBlast as %s.", expected_place(self)));
    else if (asker->file->format == NATIVE_PE)
        check_unbundled_pe(self);
    else if (apple && !absolute)
        check_unbundled_mach_o(self);
    else if (asker->platform == inventory_host())
        links_check_need(self->stage, asker->file, asker->path, asker->label, self->need);
}

static bool check_file(stage_report *stage, const packed_native *native) {
    if (native->damage)
        return stage_fault(stage, "library-damaged", native->damage,
                           "The file in the jar is no whole library. Maven's resource filtering "
                           "spoils binaries so.",
                           "Pack the library again, with filtering off.");
    if (native->product && native->label != phrase("lib/%s", base_name(native->label)))
        stage_notice(stage, "native-misplaced", phrase("the jar has %s", native->label),
                     "The loader looks for the JNI library only in the jar's lib folder.",
                     phrase("Pack it as lib/%s.", base_name(native->label)));
    if (native->file && native->named_platform && native->named_platform != native->platform)
        return stage_fault(stage, "wrong-architecture",
                           phrase("%s is named for %s, but was built for %s", native->label,
                                  native->named_platform, native->platform),
                           "The loader chooses a library by its name.",
                           phrase("Put a build for %s in its place.", native->named_platform));
    return native->file != NULL;
}

void audit_natives(stage_report *stage, const inventory *jars) {
    g_autoptr(GPtrArray) platforms = inventory_platforms(jars, NULL), unread = g_ptr_array_new();
    FOR_EACH_IN (const packed_native, each, jars->natives) {
        g_autoptr(GPtrArray) own = each->is_jni ? inventory_platforms(jars, each->product) : NULL;
        if (own)
            stage_fact(stage, "%s%s%s serves %s", text_or(each->product, "the jar"),
                       each->version ? " " : "", text_or(each->version, ""), phrase_list(own));
    }
    if (platforms->len == 0)
        stage_fact(stage, "there is no JNI library");
    FOR_EACH_IN (const packed_native, each, jars->natives) {
        if (each->lacks_tool)
            g_ptr_array_add(unread, (char *)each->label);
        if (!check_file(stage, each))
            continue;
        FOR_EACH_IN (const char, need, each->file->needs)
            check_dependency(&(dependency){stage, jars, each, need});
        FOR_EACH_IN (const char, path, each->file->run_paths)
            if (!jars->host_only && *path == '/')
                stage_fact(stage, "%s has the builder's run path %s", each->label, path);
    }
    if (unread->len)
        stage_notice(stage, "llvm-missing", phrase("these were not read: %s", phrase_list(unread)),
                     "The libraries of macOS and Windows are read with llvm-objdump, which is not "
                     "installed here.",
                     "sudo apt install llvm");
}

void audit_common_platforms(stage_report *stage, const inventory *jars) {
    static const char *const common[][2] = {
        {"linux-x86_64", "Linux on x86-64"},
        {"linux-arm64", "Linux on Arm, such as a Raspberry Pi"},
        {"windows-x86_64", "Windows on x86-64"},
        {"apple-arm64", "Macs with Apple silicon, unless the JVM is one for Intel"},
        {"apple-x86_64", "Macs with Intel processors"},
    };
    g_autoptr(GString) lacking = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(common); i++) {
        bool served = true;
        FOR_EACH_IN (const packed_native, each, jars->natives) {
            g_autoptr(GPtrArray) own =
                each->is_jni ? inventory_platforms(jars, each->product) : NULL;
            served &= !own || names_have(own, common[i][0]);
        }
        if (!served)
            text_join(lacking, "; ", "%s (%s)", common[i][0], common[i][1]);
    }
    if (lacking->len)
        stage_caveat(stage, phrase("For lack of natives, it cannot load on: %s.", lacking->str));
}

void audit_host_is_served(stage_report *stage, const inventory *jars) {
    static const char *const products[] = {"JOCL", "JOCLBlast"};
    for (size_t i = 0; i < G_N_ELEMENTS(products); i++) {
        g_autoptr(GPtrArray) platforms = inventory_platforms(jars, products[i]);
        if (!g_ptr_array_find(platforms, inventory_host(), NULL))
            stage_notice(stage, "no-native-for-this-machine",
                         phrase("this machine is %s, and %s has natives only for %s",
                                inventory_host(), products[i], phrase_list(platforms)),
                         "The release was not built for this system and architecture.",
                         phrase("Use a release of %s that serves %s, or build it here from source.",
                                products[i], inventory_host()));
    }
}
