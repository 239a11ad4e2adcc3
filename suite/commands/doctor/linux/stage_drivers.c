/* Each driver on its own. The ICD loader drops a bad driver without a word. */
#include "trials.h"

#include "drivers.h"
#include "files.h"
#include "folder.h"
#include "host_library.h"
#include "links.h"
#include "text_file.h"

#include <string.h>

enum { MAX_ICD_BYTES = 4096 };

typedef struct {
    examination *exam;
    GHashTable *tried; /* real paths */
    bool deadly;
} survey;

static const char *variable(const char *name) {
    const char *value = g_getenv(name);
    return value && *value ? value : NULL;
}

const char *drivers_redirection(void) {
    return variable("OCL_ICD_VENDORS")      ? "OCL_ICD_VENDORS"
           : variable("OPENCL_VENDOR_PATH") ? "OPENCL_VENDOR_PATH"
                                            : NULL;
}

static const char *problem_of_driver(const examination *self, const void *library) {
    g_auto(probe_result) listed = probe_list(NULL, library, self->timeout);
    return listed.problem;
}

static void report_failure(survey *self, const driver *which, const probe_result *listed) {
    stage_report *stage = self->exam->stage;
    const char *remove = which->source[0] == '/'
                             ? phrase("remove the file: sudo rm %s", phrase_quoted(which->source))
                             : phrase("take it out of %s.", which->source);
    const char *fix = phrase("Install the driver again, or %s", remove);
    if (listed->died || listed->hung) {
        self->deadly = true;
        fault found = drivers_death(listed, phrase("loading %s", which->library), fix);
        if (listed->died)
            trial_of_variables(self->exam, &(attempt){problem_of_driver, which->library}, &found);
        stage_add_fault(stage, found);
    } else if (!host_library_find(which->library, NULL, NULL)) {
        stage_notice(stage, "icd-library-missing",
                     phrase("%s names %s, which is not there", which->source, which->library),
                     "The driver was removed or moved, or its folder is not in LD_LIBRARY_PATH. "
                     "The ICD loader passes over it in silence.",
                     fix);
    } else {
        links_explain(stage, which->library,
                      (fault){"driver-does-not-load", listed->problem,
                              "The driver fails to load, and the ICD loader drops it in silence.",
                              fix});
    }
}

static void try_driver(survey *self, driver which) {
    const char *found = host_library_find(which.library, NULL, NULL);
    g_autofree char *real = found ? files_real_path(found) : NULL;
    bool registered = which.standing == DRIVER_REGISTERED;
    if (real ? !g_hash_table_add(self->tried, g_strdup(real)) : !registered)
        return;
    g_auto(probe_result) listed = probe_list(NULL, which.library, self->exam->timeout);
    if (!listed.answer) {
        if (registered)
            report_failure(self, &which, &listed);
        return;
    }
    which.platforms = json_incref(json_object_get(listed.answer, "platforms"));
    g_array_append_val(self->exam->drivers, which);
    if (registered)
        stage_fact(self->exam->stage, "%s: %s%s", which.source, which.library,
                   json_array_size(which.platforms) ? "" : ", which offers no platform");
}

/* ocl-icd takes the first line as the library's name. */
static void try_icd_file(survey *self, const char *path, driver_standing standing) {
    g_autoptr(GError) error = NULL;
    size_t length = 0;
    g_autofree char *text = g_file_test(path, G_FILE_TEST_IS_REGULAR)
                                ? text_file_read(path, MAX_ICD_BYTES, &length, &error)
                                : NULL;
    const char *end = text ? memchr(text, '\n', length) : NULL;
    if (end)
        text[length = (size_t)(end - text)] = '\0';
    if (text && length == strlen(text) &&
        g_regex_match_simple("^(?!\\xef\\xbb\\xbf)\\S([^\\r\\n]*\\S)?\\z", text, G_REGEX_RAW, 0)) {
        try_driver(self, (driver){g_intern_string(text), g_intern_string(path), standing});
        return;
    }
    g_autofree char *shown = text ? g_strescape(text, NULL) : NULL;
    if (standing == DRIVER_REGISTERED)
        stage_notice(self->exam->stage, "icd-file-malformed",
                     shown   ? phrase("%s holds \"%.200s\"", path, shown)
                     : error ? error->message
                             : phrase("%s is no file, or a link to none", path),
                     "An .icd file must be readable and hold only a library's name. The ICD loader "
                     "takes a carriage return, a space or a byte-order mark as part of that name.",
                     phrase("Write it again: echo LIBRARY | sudo tee %s", phrase_quoted(path)));
}

static unsigned try_folder(survey *self, const char *folder, driver_standing standing) {
    g_auto(GStrv) files = folder_list(folder, NULL);
    unsigned count = 0;
    for (char **file = files; files && *file; file++) {
        if (g_str_has_suffix(*file, ".icd")) {
            try_icd_file(self, *file, standing);
            count++;
        }
    }
    return count;
}

/* ocl-icd also takes an .icd file or a library in the variable. False if it names nothing. */
static bool follow(survey *self, const char *name) {
    const char *value = variable(name), *beside = phrase(SYSTEM_VENDORS "/%s", value);
    if (g_file_test(value, G_FILE_TEST_IS_DIR))
        return try_folder(self, value, DRIVER_REGISTERED) > 0;
    if (g_str_has_suffix(value, ".icd")) {
        const char *path = g_file_test(beside, G_FILE_TEST_EXISTS) ? beside : value;
        if (g_file_test(path, G_FILE_TEST_EXISTS))
            try_icd_file(self, path, DRIVER_REGISTERED);
        return g_file_test(path, G_FILE_TEST_EXISTS);
    }
    bool is_library = host_library_find(value, NULL, NULL) != NULL;
    if (is_library)
        try_driver(self, (driver){g_intern_string(value), name, DRIVER_REGISTERED});
    return is_library;
}

bool stage_drivers(examination *self) {
    g_autoptr(GHashTable) tried = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    survey all = {self, tried};
    const char *listed = variable("OCL_ICD_FILENAMES"), *redirection = drivers_redirection();
    g_auto(GStrv) libraries = names_split(listed, ":");
    for (char **each = libraries; *each; each++)
        try_driver(&all, (driver){g_intern_string(*each), "OCL_ICD_FILENAMES", DRIVER_REGISTERED});
    if (redirection && !follow(&all, redirection) && !listed)
        return stage_fault(
            self->stage, "icd-vendors-elsewhere",
            phrase("%s is %s, where there is no .icd file", redirection, variable(redirection)),
            "The variable replaces " SYSTEM_VENDORS ", so the ICD loader finds no driver.",
            phrase("unset %s", redirection));
    try_folder(&all, SYSTEM_VENDORS, redirection ? DRIVER_PASSED_OVER : DRIVER_REGISTERED);
    FOR_EACH_DRIVER (profile)
        for (const char *const *library = profile->libraries; *library; library++)
            try_driver(&all, (driver){.library = *library, .standing = DRIVER_UNREGISTERED});
    return !all.deadly;
}
