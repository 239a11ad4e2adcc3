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
/* In the mangled name of a function that takes a string of libstdc++'s present ABI. */
#define LIBSTDCXX_TYPES "NSt7__cxx1112basic_string"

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

/* `path` must be all zeros. */
static void find_path(const struct link_map *map, char *path) {
    char *real = realpath(*map->l_name ? map->l_name : "/proc/self/exe", NULL);
    strncpy(path, real ? real : map->l_name, AGENT_PATH - 1);
    free(real);
}

static uint32_t note_file(file_list *list, const struct link_map *map) {
    char path[AGENT_PATH] = "";
    find_path(map, path);
    for (uint32_t i = 0; i < list->count && i < AGENT_FILES; i++)
        if (strcmp(list->paths[i], path) == 0)
            return i;
    uint32_t position = list->count++;
    if (position < AGENT_FILES)
        memcpy(list->paths[position], path, sizeof path);
    return position;
}

/* Those of a library, whose header lies at its base. */
static const ElfW(Phdr) * segments_of(const object *self, const ElfW(Phdr) * *end) {
    const ElfW(Ehdr) *header = agent_pointer(self->map->l_addr);
    const ElfW(Phdr) *segments = agent_pointer(self->map->l_addr + header->e_phoff);
    *end = segments + header->e_phnum;
    return segments;
}

static size_t tls_bytes(const object *self) {
    for (const ElfW(Phdr) * end, *each = segments_of(self, &end); each < end; each++)
        if (each->p_type == PT_TLS)
            return each->p_memsz + each->p_align;
    return 0;
}

static uintptr_t end_address(const object *self) {
    uintptr_t size = 0;
    for (const ElfW(Phdr) * end, *each = segments_of(self, &end); each < end; each++)
        size = each->p_type == PT_LOAD ? each->p_vaddr + each->p_memsz : size;
    return self->map->l_addr + size;
}

/* Makes the table of symbols writable, or as it was. */
static bool protect(const object *self, bool writable) {
    uintptr_t start = (uintptr_t)self->symbols, offset = start - self->map->l_addr,
              page = start - start % (uintptr_t)sysconf(_SC_PAGESIZE);
    for (const ElfW(Phdr) * end, *each = segments_of(self, &end); each < end; each++)
        if (each->p_type == PT_LOAD && offset - each->p_vaddr < each->p_memsz)
            return mprotect(agent_pointer(page), (uintptr_t)self->end - page,
                            PROT_READ | (each->p_flags & PF_X ? PROT_EXEC : 0) |
                                (writable || each->p_flags & PF_W ? PROT_WRITE : 0)) == 0;
    return false;
}

static void redirect(const object *self, ElfW(Sym) * symbol, hook made) {
    size_t position = made.returns_real ? INTEGER_THUNKS : 0,
           end = made.returns_real ? THUNK_COUNT : INTEGER_THUNKS;
    while (position < end && agent_hooks[position].owner)
        position++;
    if (position == end) {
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
                   AGENT_CXX_PREFIX "4Gemm"))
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

/* False if the symbol is not that function's. */
static bool hook_of(const char *name, const watched_function *called, bool through_cxx,
                    hook *made) {
    bool in_cxx = *called->cxx_prefix && begins(name, called->cxx_prefix),
         in_c = *name == 'C' && strcmp(name, called->c_symbol) == 0 &&
                !(through_cxx && takes_float2(called)),
         on_host = *name == 'c' && strcmp(name, called->host_symbol) == 0;
    if (!in_cxx && !in_c && !on_host)
        return false;
    made->returns_real =
        on_host && memchr(called->host_forms, HOST_RETURNED_REAL, called->argument_count);
    made->kind = on_host                         ? HOOK_HOST_ROUTINE
                 : called->computes              ? HOOK_ROUTINE
                 : !called->overrides            ? HOOK_OTHER_FUNCTION
                 : in_c                          ? HOOK_OVERRIDE
                 : strstr(name, LIBSTDCXX_TYPES) ? HOOK_CXX_OVERRIDE
                                                 : HOOK_UNREADABLE_OVERRIDE;
    return true;
}

static void hook_clblast(const object *self) {
    uint32_t library = note_file(&agent_table->libraries, self->map);
    bool through_cxx = imports_cxx(self);
    overriding_forget(library);
    for (ElfW(Sym) *each = self->symbols; each < self->end; each++) {
        const char *name = self->names + each->st_name;
        if (!is_function(each) || (*name == '_' && !begins(name, AGENT_CXX_PREFIX)))
            continue;
        for (uint32_t i = 0; i < agent_table->function_count; i++) {
            const watched_function *called = &agent_table->functions[i];
            hook made = {.function = i, .library = library};
            if (hook_of(name, called, through_cxx, &made) &&
                (!*called->needs || definition(self, called->needs))) {
                redirect(self, each, made);
                break;
            }
        }
    }
}

static void hook_named(const object *self, const named_handler *rows, hook_kind kind) {
    for (ElfW(Sym) *each = self->symbols; each < self->end; each++)
        for (const named_handler *row = rows; is_function(each) && row->name; row++)
            if (strcmp(self->names + each->st_name, row->name) == 0)
                redirect(self, each, (hook){.kind = kind, .handle = row->handle});
}

static void hook_opencl(const object *self) {
    /* A driver behind a loader is left alone, and goes on seeing its device as it is. One that
       comes first, as Oclgrind does, has taken the loader's place. */
    bool is_behind = agent_opencl() && definition(self, "clIcdGetPlatformIDsKHR");
    ending_note_opencl(self->map->l_name, self->map->l_addr, end_address(self));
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
    if (is_behind)
        return;
    const named_handler *const lists[] = {arrays_handlers, compiling_handlers, ordering_handlers,
                                          agent_table->disguise.is_on ? disguising_handlers : NULL,
                                          NULL};
    for (size_t i = 0; lists[i]; i++)
        hook_named(self, lists[i], HOOK_OPENCL);
    for (ElfW(Sym) *each = self->symbols; each < self->end; each++)
        if (is_function(each) && begins(self->names + each->st_name, "clEnqueue"))
            redirect(self, each, ordering_hook_of_command(self->names + each->st_name));
}

/* CLBlast would get these in place of OpenCL's functions of the same names. */
static void note_lookalikes(const object *self) {
    for (const ElfW(Sym) *each = self->symbols; each < self->end; each++) {
        const char *name = self->names + each->st_name;
        if (each->st_shndx == SHN_UNDEF || !begins(name, "cl") || name[2] < 'A' || name[2] > 'Z')
            continue;
        uint32_t position = 0;
        while (position < AGENT_SYMBOLS && position < agent_table->symbol_count &&
               strcmp(agent_table->symbols[position].name, name) != 0)
            position++;
        if (position < agent_table->symbol_count ||
            (position = agent_table->symbol_count++) >= AGENT_SYMBOLS)
            continue;
        seen_symbol *noted = &agent_table->symbols[position];
        strncpy(noted->name, name, sizeof noted->name - 1);
        noted->is_function = is_function(each);
        find_path(self->map, noted->file);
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
        ending_note();
        starting_begin();
    }
    return version < LAV_CURRENT ? version : LAV_CURRENT;
}

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
EXPORTED char *la_objsearch(const char *name, uintptr_t *cookie, unsigned flag) {
    (void)cookie;
    if (agent_table && flag == LA_SER_ORIG)
        starting_seek(name);
    return (char *)name;
}

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
EXPORTED void la_activity(uintptr_t *cookie, unsigned flag) {
    (void)cookie;
    if (agent_table && flag == LA_ACT_CONSISTENT && c_library)
        starting_finish();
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
        is_clblast |=
            is_function(each) && (begins(name, "CLBlast") || begins(name, AGENT_CXX_PREFIX));
        is_opencl |= is_function(each) && begins(name, "clCreateUserEvent");
        compiles |= each->st_shndx == SHN_UNDEF && begins(name, "clCreateProgramWithSource");
    }
    /* A program binds its calls of its own functions when it is linked. */
    bool is_library = *map->l_name && map->l_addr;
    if (is_library && namespace == LM_ID_BASE)
        starting_load(map, tls_bytes(&self));
    if (!is_opencl && !agent_opencl())
        note_lookalikes(&self);
    if (compiles)
        note_file(&agent_table->compiling_files, map);
    bool is_libc =
        namespace == LM_ID_BASE && !c_library && definition(&self, "gnu_get_libc_version");
    if (!is_library || (!is_clblast && !is_opencl && !is_libc) || !protect(&self, true))
        return 0;
    if (is_libc) {
        c_library = (uintptr_t)map;
        hook_named(&self, ending_handlers, HOOK_C_LIBRARY);
    }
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
        ending_note();
    for (size_t i = 0; i < THUNK_COUNT; i++)
        if (agent_hooks[i].owner == *cookie)
            agent_hooks[i].owner = 0;
    for (size_t i = 0; i < MOST_LOADERS; i++)
        if (loaders[i].owner == *cookie)
            loaders[i].owner = 0;
    return 0;
}
