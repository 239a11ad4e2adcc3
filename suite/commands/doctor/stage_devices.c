/* What the ICD loader offers, against what the drivers offer one by one. */
#include "trials.h"

#include "advice.h"
#include "drivers.h"
#include "folder.h"
#include "machine.h"
#include "native_file.h"

#define UPDATE_DRIVER "Update or reinstall the driver, or choose another device with --device."

static const json_t *devices_of(const json_t *platform) {
    return json_object_get(platform, "devices");
}

static bool has_gpu(const json_t *platform) {
    for (size_t i = 0; i < json_array_size(devices_of(platform)); i++)
        if (g_str_equal(channel_text(json_array_get(devices_of(platform), i), "type"), "GPU"))
            return true;
    return false;
}

const json_t *platform_absent_from(const json_t *platforms, const json_t *others) {
    for (size_t i = 0; i < json_array_size(platforms); i++) {
        const json_t *each = json_array_get(platforms, i);
        bool present = json_array_size(devices_of(each)) == 0;
        for (size_t j = 0; !present && j < json_array_size(others); j++)
            present = json_equal(json_object_get(each, "name"),
                                 json_object_get(json_array_get(others, j), "name"));
        if (!present)
            return each;
    }
    return NULL;
}

static char *member(const json_t *object, const char *name) {
    return (char *)g_intern_string(channel_text(object, name));
}

static void collect_devices(examination *self) {
    for (size_t i = 0; i < json_array_size(self->platforms); i++) {
        const json_t *platform = json_array_get(self->platforms, i);
        size_t count = json_array_size(devices_of(platform));
        stage_fact(self->stage, "%zu: %s, with %zu %s", i, member(platform, "name"), count,
                   count == 1 ? "device" : "devices");
        for (size_t j = 0; j < count; j++) {
            const json_t *each = json_array_get(devices_of(platform), j);
            device found = {i,
                            j,
                            (char *)phrase("%zu:%zu", i, j),
                            member(each, "name"),
                            member(platform, "name"),
                            .type = member(each, "type"),
                            .precisions = member(each, "precisions")};
            g_ptr_array_add(self->devices, g_memdup2(&found, sizeof found));
        }
    }
}

static fault why_unlisted(const driver *which, const char *seen) {
    const char *file = phrase("%s/%s.icd", SYSTEM_VENDORS, native_stem(which->library));
    const char *redirection = drivers_redirection();
    const char *registering = phrase("sudo mkdir -p " SYSTEM_VENDORS " && echo %s | sudo tee %s%s",
                                     phrase_quoted(which->library), phrase_quoted(file),
                                     redirection ? phrase("\nunset %s", redirection) : "");
    if (which->standing == DRIVER_PASSED_OVER)
        return (fault){"icd-vendors-elsewhere", seen,
                       phrase("%s sends the ICD loader to %s, so it never reads %s.", redirection,
                              g_getenv(redirection), which->source),
                       phrase("unset %s", redirection)};
    if (which->standing == DRIVER_UNREGISTERED)
        return (fault){"driver-not-registered", seen,
                       "The driver is installed, but no .icd file names it. Containers often lack "
                       "the file.",
                       registering};
    return (fault){
        "driver-not-registered", seen,
        phrase("This ICD loader does not read %s. Loaders differ in that.", which->source),
        registering};
}

/* To leave out a second CPU driver is a choice. To lose a GPU, or every device, is a fault. */
static void check_unlisted(examination *self) {
    FOR_EACH (const driver, each, self->drivers) {
        const json_t *absent = platform_absent_from(each->platforms, self->platforms);
        if (!absent)
            continue;
        const char *seen = phrase("%s offers the platform \"%s\", which programs do not see",
                                  each->library, member(absent, "name"));
        if (has_gpu(absent) || self->devices->len == 0)
            stage_add_fault(self->stage, why_unlisted(each, seen));
        else
            stage_fact(self->stage, "%s", seen);
    }
}

/* A platform without devices, or a registered driver without platforms; NULL if there is none. */
static const char *empty_handed(const examination *self) {
    for (size_t i = 0; i < json_array_size(self->platforms); i++)
        if (json_array_size(devices_of(json_array_get(self->platforms, i))) == 0)
            return phrase("the platform \"%s\" has no device",
                          member(json_array_get(self->platforms, i), "name"));
    FOR_EACH (const driver, each, self->drivers)
        if (each->standing == DRIVER_REGISTERED && json_array_size(each->platforms) == 0)
            return phrase("%s offers no platform", each->library);
    return NULL;
}

static void check_permissions(examination *self) {
    const char *symptom = empty_handed(self);
    g_autoptr(GPtrArray) closed = g_ptr_array_new(), groups = g_ptr_array_new();
    FOR_EACH_DRIVER (profile)
        if (symptom && profile->device_files)
            machine_closed_files(profile->device_files, closed, groups);
    g_ptr_array_add(groups, NULL);
    g_autofree char *names = g_strjoinv(",", (char **)groups->pdata);
    if (closed->len)
        stage_notice(
            self->stage, "device-permission",
            phrase("%s, and you may not open %s", symptom, phrase_list(closed)),
            "The driver reaches the GPU through these files, which only their group may use.",
            phrase("sudo usermod -aG %s \"$USER\"\nThen log in again. A container needs "
                   "--group-add for the same groups.",
                   *names ? names : "render,video"));
}

static bool lists_gpu(const examination *self) {
    for (size_t i = 0; i < json_array_size(self->platforms); i++)
        if (has_gpu(json_array_get(self->platforms, i)))
            return true;
    return false;
}

/* The value that enables this machine's first GPU, by the name of its driver in the kernel. */
static const char *value_for_gpu(const driver_profile *profile) {
    g_auto(GStrv) cards = folder_list("/sys/class/drm", NULL);
    const driver_switch *row = profile->enable_values;
    for (; row->kernel_driver; row++) {
        for (char **card = cards; card && *card; card++) {
            g_autofree char *link = g_file_read_link(phrase("%s/device/driver", *card), NULL);
            if (link && names_glob(phrase("*/%s", row->kernel_driver), link))
                return row->value;
        }
    }
    return row->value;
}

/* Beside a GPU that another driver serves, such a platform is merely installed. */
static void check_enabled(examination *self) {
    for (size_t i = 0;
         i < json_array_size(self->platforms) && !lists_gpu(self) && self->stage->faults->len == 0;
         i++) {
        const json_t *platform = json_array_get(self->platforms, i);
        const driver_profile *profile = driver_of_platform(member(platform, "name"));
        if (!profile->enable_variable || json_array_size(devices_of(platform)))
            continue;
        const char *given = g_getenv(profile->enable_variable);
        stage_notice(self->stage, "driver-not-enabled",
                     phrase("the platform \"%s\" has no device, and %s is %s",
                            profile->platform_name, profile->enable_variable,
                            given ? phrase("\"%s\"", given) : "not set"),
                     phrase("It offers only the devices of the %s drivers that the variable names, "
                            "and this %s may be too old for your GPU.",
                            profile->name, profile->name),
                     phrase("export %s=%s", profile->enable_variable, value_for_gpu(profile)));
    }
}

/* Whether there is still no GPU; or, where there was no device at all, still none. */
static const char *still_hidden(const examination *self, const void *symptom) {
    g_auto(probe_result) listed = probe_list(NULL, NULL, self->timeout);
    const json_t *platforms = json_object_get(listed.answer, "platforms");
    for (size_t i = 0; i < json_array_size(platforms); i++) {
        const json_t *each = json_array_get(platforms, i);
        if (self->devices->len ? has_gpu(each) : json_array_size(devices_of(each)) > 0)
            return NULL;
    }
    return symptom;
}

static void check_hidden(examination *self) {
    fault found = {"no-device",
                   self->devices->len ? "OpenCL lists no GPU" : "OpenCL lists no device",
                   .fix = UPDATE_DRIVER};
    if (!lists_gpu(self) && self->stage->faults->len == 0 &&
        trial_of_variables(self, &(attempt){still_hidden, found.seen, .about_devices = true},
                           &found))
        stage_add_fault(self->stage, found);
}

static void check_wsl(examination *self) {
    if (!lists_gpu(self) && g_file_test("/dev/dxg", G_FILE_TEST_EXISTS))
        stage_notice(self->stage, "no-gpu-under-wsl",
                     "this is WSL 2 with a GPU (/dev/dxg), and OpenCL lists no GPU",
                     "The Windows drivers give WSL 2 no OpenCL driver, though they give it CUDA or "
                     "Direct3D.",
                     "Run your program, and the Windows build of clblast-conform, on Windows "
                     "itself. For an Intel GPU, "
                     "install intel-opencl-icd inside WSL.");
}

static void check_order(examination *self) {
    g_autoptr(GPtrArray) chosen = device_choose(self->devices, NULL, NULL);
    const device *best = chosen->pdata[0];
    if (best->platform == 0 || !g_str_equal(best->type, "GPU"))
        return;
    stage_notice(
        self->stage, "gpu-not-first",
        phrase("platform 0 is \"%s\", which has no GPU; %s is on platform %zu",
               member(json_array_get(self->platforms, 0), "name"), best->name, best->platform),
        "A program that takes the first platform never uses the GPU, and says nothing.",
        phrase("Choose platform %zu in the program (CLBlast's tests: -platform %zu), or %s",
               best->platform, best->platform,
               g_getenv("OCL_ICD_FILENAMES")
                   ? "put the GPU's driver first in OCL_ICD_FILENAMES, which goes before "
                     "OCL_ICD_VENDORS."
               : g_getenv("OCL_ICD_PLATFORM_SORT") ? "unset OCL_ICD_PLATFORM_SORT."
                                                   : USE_ONE_DRIVER));
}

static GPtrArray *chosen_devices(const examination *self, GError **error) {
    static const char *const all[] = {"all", NULL};
    char **specs = self->options->devices;
    return device_choose(self->devices, specs ? (const char *const *)specs : all, error);
}

bool stage_platforms(examination *self) {
    g_auto(probe_result) listed = probe_list(NULL, NULL, self->timeout);
    if (!listed.answer)
        return drivers_report_death(self->stage, &listed, "listing the platforms of all drivers",
                                    "Each driver works alone, so " USE_ONE_DRIVER);
    self->platforms = json_incref(json_object_get(listed.answer, "platforms"));
    collect_devices(self);
    check_unlisted(self);
    check_permissions(self);
    check_hidden(self);
    check_enabled(self);
    check_wsl(self);
    if (self->devices->len == 0)
        return self->stage->faults->len == 0 &&
               stage_fault(self->stage, "no-device",
                           empty_handed(self) ? empty_handed(self) : "there is no OpenCL platform",
                           "No working OpenCL driver finds hardware that it supports.", GET_DRIVER);
    check_order(self);
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) chosen = chosen_devices(self, &error);
    return chosen || stage_fault(self->stage, "device-not-found", error->message,
                                 "No driver offers the device that --device asks for.",
                                 "Name one of these, or install that device's OpenCL driver.");
}

static const char *problem_of_kernel(const examination *self, const void *where) {
    const device *on = where;
    g_auto(probe_result) ran = probe_kernel(on->platform, on->position, self->compile_timeout);
    return ran.problem;
}

static void explain_kernel(examination *self, const device *where, const probe_result *ran) {
    const char *doing = phrase("running a tiny kernel on %s %s", where->id, where->name);
    fault found = {"device-unusable", phrase("while %s, %s", doing, ran->problem),
                   "The driver lists the device, but cannot build or run code on it.",
                   UPDATE_DRIVER};
    if (ran->died || ran->hung)
        found = drivers_death(ran, doing, UPDATE_DRIVER);
    trial_of_variables(self, &(attempt){problem_of_kernel, where}, &found);
    stage_add_fault(self->stage, found);
}

bool stage_devices(examination *self) {
    g_autoptr(GPtrArray) chosen = chosen_devices(self, NULL);
    FOR_EACH_IN (device, each, chosen) {
        g_auto(probe_result) ran =
            probe_kernel(each->platform, each->position, self->compile_timeout);
        stage_fact(self->stage, "%s %s (%s; %s)%s", each->id, each->name, each->type,
                   each->precisions, ran.answer ? " ran a kernel" : "");
        if (ran.answer)
            g_ptr_array_add(self->usable, each);
        else
            explain_kernel(self, each, &ran);
    }
    return self->usable->len > 0;
}
