/* Finds CLBlast as it is loaded, and points its exported symbols at thunks. The loader has mapped
   the library by then, and has bound nothing to it. So every way of finding a function gets the
   thunk: imports of any kind, dlsym, and RTLD_DEEPBIND. The loader calls in here under its own
   lock. */
#include "agent.h"

#include <fcntl.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#define EXPORTED __attribute__((visibility("default")))
#define CXX_PREFIX "_ZN7clblast"

enum { MOST_LOADERS = 8 };

hook agent_hooks[THUNK_COUNT];
call_table *agent_table;
static opencl_functions loaders[MOST_LOADERS];
static uintptr_t c_library;

typedef struct {
    const struct link_map *map;
    ElfW(Sym) * symbols, *end;
    const char *names;
    const ElfW(Rela) * imports, *imports_end;
} object;

/* The loader has added the base to the addresses of a dynamic section, unless that is read-only. */
static void *dynamic_entry(const struct link_map *map, ElfW(Sxword) tag, bool is_address) {
    for (const ElfW(Dyn) *entry = map->l_ld; entry && entry->d_tag != DT_NULL; entry++)
        if (entry->d_tag == tag)
            return agent_pointer(entry->d_un.d_ptr +
                                 (is_address && entry->d_un.d_ptr < map->l_addr ? map->l_addr : 0));
    return NULL;
}

/* Only a hash table tells how many symbols there are. GNU's ends with the chain of its last bucket.
 */
static size_t symbol_count(const struct link_map *map) {
    const uint32_t *table = dynamic_entry(map, DT_GNU_HASH, true),
                   *old = dynamic_entry(map, DT_HASH, true);
    if (!table)
        return old ? old[1] : 0;
    const uint32_t *buckets = table + 4 + table[2] * (sizeof(ElfW(Addr)) / sizeof *table),
                   *chains = buckets + table[0];
    uint32_t first = table[1], last = 0;
    for (uint32_t i = 0; i < table[0]; i++)
        last = buckets[i] > last ? buckets[i] : last;
    if (last < first)
        return first;
    while (!(chains[last - first] & 1))
        last++;
    return last + 1;
}

static object object_of(const struct link_map *map) {
    object self = {.map = map,
                   .symbols = dynamic_entry(map, DT_SYMTAB, true),
                   .names = dynamic_entry(map, DT_STRTAB, true),
                   .imports = dynamic_entry(map, DT_JMPREL, true)};
    self.end = self.symbols ? self.symbols + symbol_count(map) : NULL;
    if (self.imports)
        self.imports_end =
            self.imports + (uintptr_t)dynamic_entry(map, DT_PLTRELSZ, false) / sizeof *self.imports;
    return self;
}

static bool begins(const char *text, const char *prefix) {
    return *text == *prefix && strncmp(text, prefix, strlen(prefix)) == 0;
}

static bool is_function(const ElfW(Sym) * symbol) {
    return symbol->st_shndx != SHN_UNDEF && ELF64_ST_TYPE(symbol->st_info) == STT_FUNC;
}

static uintptr_t definition(const object *self, const char *name) {
    for (const ElfW(Sym) *each = self->symbols; each < self->end; each++)
        if (is_function(each) && strcmp(self->names + each->st_name, name) == 0)
            return self->map->l_addr + each->st_value;
    return 0;
}

static uint32_t note_file(file_list *list, const struct link_map *map) {
    char path[AGENT_PATH] = "";
    char *real = realpath(*map->l_name ? map->l_name : "/proc/self/exe", NULL);
    strncpy(path, real ? real : map->l_name, sizeof path - 1);
    free(real);
    for (uint32_t i = 0; i < list->count && i < AGENT_FILES; i++)
        if (strcmp(list->paths[i], path) == 0)
            return i;
    uint32_t position = list->count++;
    if (position < AGENT_FILES)
        memcpy(list->paths[position], path, sizeof path);
    return position;
}

/* Makes the table of symbols writable, or as it was. */
static bool protect(const object *self, bool writable) {
    const ElfW(Ehdr) *header = agent_pointer(self->map->l_addr);
    const ElfW(Phdr) *segments = agent_pointer(self->map->l_addr + header->e_phoff);
    uintptr_t start = (uintptr_t)self->symbols, offset = start - self->map->l_addr,
              page = start - start % (uintptr_t)sysconf(_SC_PAGESIZE);
    for (const ElfW(Phdr) *each = segments; each < segments + header->e_phnum; each++)
        if (each->p_type == PT_LOAD && offset - each->p_vaddr < each->p_memsz)
            return mprotect(agent_pointer(page), (uintptr_t)self->end - page,
                            PROT_READ | (each->p_flags & PF_X ? PROT_EXEC : 0) |
                                (writable || each->p_flags & PF_W ? PROT_WRITE : 0)) == 0;
    return false;
}

static void redirect(const object *self, ElfW(Sym) * symbol, hook made) {
    size_t position = 0;
    while (position < THUNK_COUNT && agent_hooks[position].owner)
        position++;
    if (position == THUNK_COUNT) {
        agent_table->out_of_thunks = true;
        return;
    }
    made.real = self->map->l_addr + symbol->st_value;
    made.owner = (uintptr_t)self->map;
    agent_hooks[position] = made;
    symbol->st_value = thunk_address(position) - self->map->l_addr;
}

/* Whether its C functions reach its C++ ones through the loader, and so through a thunk. */
static bool imports_cxx(const object *self) {
    for (const ElfW(Rela) *each = self->imports; each < self->imports_end; each++)
        if (begins(self->names + self->symbols[ELF64_R_SYM(each->r_info)].st_name,
                   CXX_PREFIX "4Gemm"))
            return true;
    return false;
}

/* Builds disagree on how C passes a cl_float2, but not on how C++ passes a std::complex. */
static bool takes_float2(const watched_function *called) {
    for (size_t i = 0; i < called->argument_count; i++)
        if (called->kinds[i] == PASSED_SCALAR && called->parts[i] == 2)
            return called->part_size == sizeof(float);
    return false;
}

static void hook_clblast(const object *self) {
    uint32_t library = note_file(&agent_table->libraries, self->map);
    bool through_cxx = imports_cxx(self);
    overriding_forget(library);
    for (ElfW(Sym) *each = self->symbols; each < self->end; each++) {
        const char *name = self->names + each->st_name;
        for (uint32_t i = 0; is_function(each) && i < agent_table->function_count; i++) {
            const watched_function *called = &agent_table->functions[i];
            bool in_cxx = *called->cxx_prefix && begins(name, called->cxx_prefix),
                 in_c = *name == 'C' && strcmp(name, called->c_symbol) == 0 &&
                        !(through_cxx && takes_float2(called));
            if ((!in_c && !in_cxx) || (*called->needs && !definition(self, called->needs)))
                continue;
            hook_kind kind = called->computes     ? HOOK_ROUTINE
                             : !called->overrides ? HOOK_OTHER_FUNCTION
                             : in_c               ? HOOK_OVERRIDE
                                                  : HOOK_CXX_OVERRIDE;
            redirect(self, each, (hook){.kind = kind, .function = i, .library = library});
            break;
        }
    }
}

static void hook_opencl(const object *self) {
    /* A driver behind a loader must go on seeing its device as it is. One that comes first, as
       Oclgrind does, has taken the loader's place. */
    bool disguises = agent_table->disguise.is_on &&
                     (!agent_opencl() || !definition(self, "clIcdGetPlatformIDsKHR"));
    opencl_functions found = {.owner = (uintptr_t)self->map};
    bool complete = true;
#define FIND(name)                                                                                 \
    complete &= (*(void **)&found.name = agent_pointer(definition(self, #name))) != NULL;
    AGENT_OPENCL(FIND)
    for (size_t i = 0; complete && i < MOST_LOADERS; i++) {
        if (!loaders[i].owner) {
            loaders[i] = found;
            break;
        }
    }
    for (ElfW(Sym) *each = self->symbols; each < self->end; each++) {
        const char *name = is_function(each) ? self->names + each->st_name : "";
        int disguised = disguises ? disguising_function(name) : -1;
        if (disguised >= 0)
            redirect(self, each, (hook){.kind = HOOK_DISGUISED, .function = (uint32_t)disguised});
        else if (strcmp(name, "clCreateUserEvent") == 0)
            redirect(self, each, (hook){.kind = HOOK_NEW_EVENT});
        else if (strcmp(name, "clSetUserEventStatus") == 0)
            redirect(self, each, (hook){.kind = HOOK_SET_EVENT});
    }
}

/* `exit` ends by closing the C library. These are the orderly ways that do not. */
static void hook_exits(const object *self) {
    c_library = (uintptr_t)self->map;
    for (ElfW(Sym) *each = self->symbols; each < self->end; each++) {
        const char *name = is_function(each) ? self->names + each->st_name : "";
        if (!strcmp(name, "_exit") || !strcmp(name, "_Exit") || !strcmp(name, "quick_exit"))
            redirect(self, each, (hook){.kind = HOOK_EXIT});
    }
}

const opencl_functions *agent_opencl(void) {
    for (size_t i = 0; i < MOST_LOADERS; i++)
        if (loaders[i].owner)
            return &loaders[i];
    return NULL;
}

EXPORTED unsigned la_version(unsigned version) {
    const char *path = getenv(AGENT_VARIABLE);
    int file = path ? open(path, O_RDWR | O_CLOEXEC) : -1;
    void *table =
        file < 0 ? MAP_FAILED
                 : mmap(NULL, sizeof *agent_table, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    if (file >= 0)
        close(file);
    if (table != MAP_FAILED) {
        agent_table = table;
        agent_table->processes++;
        calls_note_end();
    }
    return version < LAV_CURRENT ? version : LAV_CURRENT;
}

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
EXPORTED unsigned la_objopen(struct link_map *map, Lmid_t namespace, uintptr_t *cookie) {

    (void)cookie;
    if (!agent_table)
        return 0;
    object self = object_of(map);
    if (!self.names)
        return 0;
    bool is_clblast = false, is_opencl = false, compiles = false;
    for (const ElfW(Sym) *each = self.symbols; each < self.end; each++) {
        const char *name = self.names + each->st_name;
        is_clblast |= is_function(each) && (begins(name, "CLBlast") || begins(name, CXX_PREFIX));
        is_opencl |= is_function(each) && begins(name, "clCreateUserEvent");
        compiles |= each->st_shndx == SHN_UNDEF && begins(name, "clCreateProgramWithSource");
    }
    /* A program binds its calls of its own functions when it is linked. */
    bool is_library = *map->l_name && map->l_addr;
    if (compiles)
        note_file(&agent_table->compiling_files, map);
    bool is_libc =
        namespace == LM_ID_BASE && !c_library && definition(&self, "gnu_get_libc_version");
    if (!is_library || (!is_clblast && !is_opencl && !is_libc) || !protect(&self, true))
        return 0;
    if (is_libc)
        hook_exits(&self);
    if (is_clblast)
        hook_clblast(&self);
    if (is_opencl)
        hook_opencl(&self);
    protect(&self, false);
    return 0;
}

/* This is also called at exit, while other threads and later destructors may still make calls. So a
   hook is only marked, and stays valid until another object needs its place. */
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
EXPORTED unsigned la_objclose(uintptr_t *cookie) {
    if (*cookie == c_library)
        calls_note_end();
    for (size_t i = 0; i < THUNK_COUNT; i++)
        if (agent_hooks[i].owner == *cookie)
            agent_hooks[i].owner = 0;
    for (size_t i = 0; i < MOST_LOADERS; i++)
        if (loaders[i].owner == *cookie)
            loaders[i].owner = 0;
    return 0;
}
