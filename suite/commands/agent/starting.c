/* Notes how far the dynamic loader gets with a process, and gives it the room for thread-local
   variables that it would have had without an auditor. Nothing of the program has run yet. */
#include "agent.h"
#include "static_tls.h"

#include <link.h>
#include <stdio.h>
#include <sys/auxv.h>
#include <sys/stat.h>
#include <unistd.h>

#define OWN_FILE "/proc/self/exe"

static seen_start unlisted, *own = &unlisted;

static void keep(char *into, const char *text) {
    snprintf(into, AGENT_PATH, "%s", text ? text : "");
}

void starting_begin(void) {
    for (seen_start *each = agent_table->starts;
         own == &unlisted && each < agent_table->starts + AGENT_STARTS; each++)
        if (atomic_compare_exchange_strong(&each->process, &(uint32_t){0}, (uint32_t)getpid()))
            own = each;
    own->loaded = false;
    *own->loader = *own->sought = '\0';
    ssize_t length = readlink(OWN_FILE, own->program, AGENT_PATH - 1);
    own->program[length > 0 ? length : 0] = '\0';
    keep(own->library_path, getenv("LD_LIBRARY_PATH"));
}

void starting_forget(void) {
    uint32_t process = (uint32_t)getpid();
    for (seen_start *each = agent_table->starts; each < agent_table->starts + AGENT_STARTS; each++)
        if (each->process == process)
            each->process = 0;
}

void starting_seek(const char *library) {
    if (own)
        keep(own->sought, library);
}

void starting_finish(void) {
    if (own)
        own->loaded = true;
    own = NULL;
}

/* As the kernel passed them, and so with those of an interpreter. NULL if they cannot be read. */
static char **own_arguments(void) {
    FILE *file = fopen("/proc/self/cmdline", "re");
    char **arguments = NULL;
    for (size_t count = 0; file; count++) {
        char **longer = realloc(arguments, (count + 1) * sizeof *arguments);
        if (!longer)
            free(arguments);
        if (!(arguments = longer))
            break;
        arguments[count] = NULL;
        if (getdelim(&arguments[count], &(size_t){0}, '\0', file) < 0) {
            arguments[count] = NULL;
            break;
        }
    }
    if (file)
        fclose(file);
    return arguments;
}

/* The name by which it was started, unless that is a script's. */
static const char *own_name(void) {
    const char *given = agent_pointer(getauxval(AT_EXECFN));
    struct stat named, running;
    return given && stat(given, &named) == 0 && stat(OWN_FILE, &running) == 0 &&
                   named.st_dev == running.st_dev && named.st_ino == running.st_ino
               ? given
               : own->program;
}

static void start_anew(size_t reserve) {
    char **arguments = own_arguments(), *tunables = NULL;
    const char *before = getenv(TLS_VARIABLE);
    if (arguments &&
        asprintf(&tunables, "%s%s" TLS_TUNABLE "%zu", before ? before : "", before ? ":" : "",
                 reserve) > 0 &&
        setenv(TLS_VARIABLE, tunables, true) == 0)
        execv(own_name(), arguments);
    free(tunables);
    free(arguments);
}

void starting_load(const struct link_map *map, size_t tls_bytes) {
    static size_t needed = TLS_USUAL_RESERVE;
    if (!own)
        return;
    *own->sought = '\0';
    if (map->l_addr == getauxval(AT_BASE))
        keep(own->loader, map->l_name);
    needed += tls_bytes;
    if (needed > tls_reserve())
        start_anew(needed + TLS_MARGIN);
}
