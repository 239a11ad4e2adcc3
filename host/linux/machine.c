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
