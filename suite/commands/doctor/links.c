#include "links.h"

#include "advice.h"
#include "files.h"
#include "host_library.h"
#include "library_origin.h"
#include "system.h"

const char *links_package_for(const char *need) {
    static const char *const packages[][2] = {PACKAGES};
    for (size_t i = 0; i < G_N_ELEMENTS(packages); i++)
        if (names_glob(packages[i][0], need))
            return packages[i][1];
    return phrase("Install the package that has %s, or add its folder to " SYSTEM_LIBRARY_PATH ".",
                  need);
}

static const char *first_with(const char *name, const char *const *folders) {
    for (; folders && *folders; folders++)
        if (g_file_test(phrase("%s/%s", *folders, name), G_FILE_TEST_IS_REGULAR))
            return *folders;
    return NULL;
}

const char *links_unsearched_folder(const char *name, const char *const *folders) {
    const char *conda = g_getenv("CONDA_PREFIX");
    const char *usual[] = {INSTALL_FOLDERS, conda ? phrase("%s/lib", conda) : NULL, NULL};
    return text_or(first_with(name, folders), first_with(name, usual));
}

const char *links_search_folder(const char *folder) {
    return phrase(SEARCH_FOLDER SEARCH_FOR_GOOD, phrase_quoted(folder));
}

static bool report_missing(stage_report *stage, const char *label, const char *need) {
    const char *neighbour = host_library_neighbour(need);
    const char *seen = phrase("%s needs %s, which the loader does not find here", label, need);
    const char *folder = links_unsearched_folder(need, NULL);
    if (folder)
        return stage_fault(stage, "library-missing", seen,
                           phrase("It lies in %s, where the loader does not look.", folder),
                           links_search_folder(folder));
    if (!neighbour)
        return stage_fault(
            stage, "library-missing", seen,
            "The library is not installed, or lies outside the loader's search path.",
            links_package_for(need));
    return stage_fault(
        stage, "library-other-soname", phrase("%s; there is %s", seen, neighbour),
        "The installed library is another release. The loader takes only the exact name.",
        phrase("Install the release that has %s, or use a build of %s that was made for %s.", need,
               label, files_name(neighbour)));
}

bool links_check_versions(stage_report *stage, const native_file *file, const char *label,
                          const char *need, const native_file *provider,
                          const char *provider_label) {
    g_autoptr(GPtrArray) lacking = g_ptr_array_new();
    /* The loader only warns about a library that has no versions at all. */
    for (guint i = 0; provider->versions->len && i < file->version_needs->len; i++) {
        const version_need *each = &g_array_index(file->version_needs, version_need, i);
        if (g_str_equal(each->library, need) &&
            !g_ptr_array_find(provider->versions, each->version, NULL))
            g_ptr_array_add(lacking, (char *)each->version);
    }
    const char *origin = lacking->len ? library_origin(provider_label) : NULL;
    return lacking->len == 0 ||
           stage_fault(stage, "symbol-version-missing",
                       phrase("%s needs %s of %s, which %s lacks", label, phrase_list(lacking),
                              need, provider_label),
                       phrase("It was built against a newer %s than the one that it meets%s.", need,
                              origin ? phrase(": %s", origin) : ""),
                       phrase("Put the folder of a newer %s first in LD_LIBRARY_PATH, or build %s "
                              "on the oldest system that it must run on.",
                              need, label));
}

const char *links_unversioned_loader(const char *clblast) {
    g_autoptr(native_file) file = native_read(clblast, NULL);
    const char *path = file ? host_library_find(SYSTEM_OPENCL, file, clblast) : NULL;
    g_autoptr(native_file) loader = path ? native_read(path, NULL) : NULL;
    if (!loader || loader->versions->len)
        return NULL;
    FOR_EACH (const version_need, each, file->version_needs)
        if (g_str_equal(each->library, SYSTEM_OPENCL))
            return path;
    return NULL;
}

static native_file *read_whole(stage_report *stage, const char *path) {
    g_autoptr(GError) error = NULL;
    native_file *file = native_read(path, &error);
    if (!file)
        stage_notice(stage, "library-damaged", error->message,
                     "The file is incomplete, unreadable or of another kind.",
                     "Install or build it again, and check that the disk is not full.");
    return file;
}

static bool check_architecture(stage_report *stage, const native_file *file, const char *path) {
    return file->architecture == native_host_architecture() ||
           stage_fault(stage, "wrong-architecture",
                       phrase("%s is for %s, and this machine is %s", path, file->architecture,
                              native_host_architecture()),
                       g_str_equal(file->architecture, "x86")
                           ? "The library is a 32-bit one, which no 64-bit program can load."
                           : "The library was built for another processor.",
                       phrase("Use a build for %s.", native_host_architecture()));
}

typedef struct {
    const char *name;
    const native_file *asker;
    const char *asker_path, *label;
} request;

/* Breadth first and once for each name, as the loader goes. */
static bool check_requests(stage_report *stage, GArray *requests) {
    g_autoptr(GHashTable) loaded =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)native_file_free);
    g_autoptr(GHashTable) paths = g_hash_table_new(NULL, NULL);
    bool sound = true;
    for (guint i = 0; i < requests->len; i++) {
        request each = g_array_index(requests, request, i);
        if (host_library_is_built_in(each.name))
            continue;
        native_file *provider = g_hash_table_lookup(loaded, each.name);
        const char *path = provider ? g_hash_table_lookup(paths, provider)
                                    : host_library_find(each.name, each.asker, each.asker_path);
        if (!path) {
            sound = report_missing(stage, each.label, each.name);
            continue;
        }
        if (!provider && (provider = read_whole(stage, path))) {
            g_hash_table_insert(loaded, (char *)each.name, provider);
            g_hash_table_insert(paths, provider, (char *)path);
            FOR_EACH_IN (const char, need, provider->needs)
                g_array_append_vals(requests, &(request){need, provider, path, path}, 1);
        }
        sound &= provider && check_architecture(stage, provider, path) &&
                 links_check_versions(stage, each.asker, each.label, each.name, provider, path);
    }
    return sound;
}

bool links_check_need(stage_report *stage, const native_file *file, const char *path,
                      const char *label, const char *need) {
    g_autoptr(GArray) requests = g_array_new(false, false, sizeof(request));
    g_array_append_vals(requests, &(request){need, file, path, label}, 1);
    return check_requests(stage, requests);
}

bool links_check_file(stage_report *stage, const char *path) {
    g_autoptr(native_file) file = read_whole(stage, path);
    if (!file || !check_architecture(stage, file, path))
        return false;
    g_autoptr(GArray) requests = g_array_new(false, false, sizeof(request));
    for (guint i = 0; i < file->needs->len; i++)
        g_array_append_vals(requests, &(request){file->needs->pdata[i], file, path, path}, 1);
    return check_requests(stage, requests);
}

void links_explain(stage_report *stage, const char *name, fault otherwise) {
    const char *path = host_library_find(name, NULL, NULL);
    if (!path || links_check_file(stage, path))
        stage_add_fault(stage, otherwise);
}
