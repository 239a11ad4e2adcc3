#include "allowance.h"

#include "support.h"

#include <math.h>
#include <sched.h>
#include <string.h>
#include <unistd.h>

/* The number after `label` in a file of the kernel's. "max", -1 and a missing file are infinite. */
static double number_in(const char *folder, const char *file, const char *label) {
    g_autofree char *path = g_build_filename(folder, file, NULL), *text = NULL;
    const char *found = g_file_get_contents(path, &text, NULL, NULL) ? strstr(text, label) : NULL;
    double number = found ? g_ascii_strtod(found + strlen(label), NULL) : 0;
    return number > 0 ? number : INFINITY;
}

/* A folder has the files of version 1 or of version 2. fmin passes over the NaN of the other. */
static void apply_folder(cgroup_limits *limits, const char *folder) {
    double shares[] = {number_in(folder, "cpu.max", "") / number_in(folder, "cpu.max", " "),
                       number_in(folder, "cpu.cfs_quota_us", "") /
                           number_in(folder, "cpu.cfs_period_us", "")};
    limits->processors = fmin(limits->processors, fmin(shares[0], shares[1]));
    /* Past memory.high nothing is killed, but everything crawls. */
    const char *const files[] = {"memory.max", "memory.high", "memory.limit_in_bytes"};
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++)
        limits->bytes = fmin(limits->bytes, number_in(folder, files[i], ""));
}

/* Each line is NUMBER:CONTROLLERS:PATH, and each group on that path can have a limit. */
cgroup_limits allowance_of_cgroups(const char *root) {
    cgroup_limits limits = {.processors = INFINITY, .bytes = INFINITY};
    g_autofree char *list = g_build_filename(root, "proc/self/cgroup", NULL), *text = NULL;
    g_auto(GStrv) lines =
        names_split(g_file_get_contents(list, &text, NULL, NULL) ? text : "", "\n");
    for (char **line = lines; *line; line++) {
        g_auto(GStrv) fields = g_strsplit(*line, ":", 3);
        if (g_strv_length(fields) < 3)
            continue;
        g_auto(GStrv) groups = names_split(fields[2], "/");
        g_autoptr(GString) folder = g_string_new(NULL);
        g_string_printf(folder, "%s/sys/fs/cgroup/%s", root, fields[1]);
        apply_folder(&limits, folder->str);
        for (char **group = groups; *group; group++) {
            g_string_append_printf(folder, "/%s", *group);
            apply_folder(&limits, folder->str);
        }
    }
    return limits;
}

static const cgroup_limits *own_limits(void) {
    return ONCE(g_memdup2((cgroup_limits[]){allowance_of_cgroups("/")}, sizeof(cgroup_limits)));
}

unsigned allowance_processors(void) {
    cpu_set_t allowed;
    unsigned count = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                         ? (unsigned)CPU_COUNT(&allowed)
                         : g_get_num_processors();
    return (unsigned)fmin(count, ceil(own_limits()->processors));
}

size_t allowance_memory(void) {
    return (size_t)fmin((double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE),
                        own_limits()->bytes);
}

double allowance_free_memory(void) {
    return fmin(1024 * number_in("/proc", "meminfo", "MemAvailable:"), own_limits()->bytes);
}
