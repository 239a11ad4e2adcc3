#include "machine.h"

#include "support.h"

#include <glob.h>
#include <grp.h>
#include <pwd.h>
#include <sys/stat.h>
#include <unistd.h>

const char *machine_user_name(void) {
    const struct passwd *account = getpwuid(getuid());
    return account ? g_intern_string(account->pw_name) : NULL;
}

const char *machine_user_home(void) {
    const struct passwd *account = getpwuid(getuid());
    return account ? g_intern_string(account->pw_dir) : NULL;
}

void machine_closed_files(const char *pattern, GPtrArray *closed, GPtrArray *groups) {
    glob_t files = {0};
    glob(pattern, GLOB_BRACE, NULL, &files);
    for (size_t i = 0; i < files.gl_pathc; i++) {
        struct stat status;
        if (access(files.gl_pathv[i], R_OK | W_OK) == 0 || stat(files.gl_pathv[i], &status) != 0)
            continue;
        g_ptr_array_add(closed, (char *)g_intern_string(files.gl_pathv[i]));
        const struct group *owner = status.st_gid ? getgrgid(status.st_gid) : NULL;
        if (owner)
            names_add_once(groups, g_intern_string(owner->gr_name));
    }
    globfree(&files);
}

static const char *processor_field(const char *names) {
    g_autofree char *text = NULL;
    g_file_get_contents("/proc/cpuinfo", &text, NULL, NULL);
    return interned(
        text_capture(text_or(text, ""), phrase("(?m)^(?:%s)\\s*: (.*)$", names), "\\1"));
}

const char *machine_processor(void) {
    return processor_field("model name");
}

bool machine_has_features(const char *features) {
    g_auto(GStrv) present = names_split(ONCE((char *)processor_field("flags|Features")), " "),
                  wanted = names_split(features, " ");
    char **each = wanted;
    while (*each && g_strv_contains(NAMES(present), *each))
        each++;
    return !*each;
}
