/* For LD_AUDIT: the dynamic loader finds no file of the name in HIDDEN_LIBRARY. */
#include <link.h>
#include <stdlib.h>
#include <string.h>

unsigned la_version(unsigned version) {
    return version;
}

char *la_objsearch(const char *name, uintptr_t *cookie, unsigned flag) {
    (void)cookie;
    (void)flag;
    const char *hidden = getenv("HIDDEN_LIBRARY"), *slash = strrchr(name, '/');
    return hidden && slash && strcmp(slash + 1, hidden) == 0 ? NULL : (char *)name;
}
