#include "native_file.h"

#include <fcntl.h>
#include <gelf.h>
#include <sys/utsname.h>
#include <unistd.h>

typedef struct {
    Elf *elf;
    Elf_Data *data;
    GElf_Shdr header;
} section;

static const char *string_at(const section *in, size_t offset) {
    const char *text = elf_strptr(in->elf, in->header.sh_link, offset);
    return g_intern_string(text ? text : "");
}

static void read_dynamic(native_file *self, const section *in) {
    GElf_Dyn entry;
    for (int i = 0; gelf_getdyn(in->data, i, &entry) && entry.d_tag != DT_NULL; i++) {
        if (entry.d_tag == DT_NEEDED)
            g_ptr_array_add(self->needs, (char *)string_at(in, entry.d_un.d_val));
        if (entry.d_tag == DT_SONAME)
            self->name = string_at(in, entry.d_un.d_val);
        if (entry.d_tag != DT_RPATH && entry.d_tag != DT_RUNPATH)
            continue;
        self->run_paths_come_first = entry.d_tag == DT_RPATH;
        g_auto(GStrv) folders = names_split(string_at(in, entry.d_un.d_val), ":");
        for (char **folder = folders; *folder; folder++)
            g_ptr_array_add(self->run_paths, (char *)g_intern_string(*folder));
    }
}

/* Version records are chained by distances. -1 ends the chain, also where it leaves the section. */
static int step(const section *in, int offset, GElf_Word distance) {
    size_t next = (size_t)offset + distance;
    return distance && next < MIN(in->data->d_size, (size_t)G_MAXINT) ? (int)next : -1;
}

static void read_version_needs(native_file *self, const section *in) {
    enum { MOST_VERSIONS = 10000 };
    GElf_Verneed file;
    GElf_Vernaux each;
    size_t left = MOST_VERSIONS;
    for (int at = 0; at >= 0 && gelf_getverneed(in->data, at, &file);
         at = step(in, at, file.vn_next))
        for (int place = step(in, at, file.vn_aux);
             left && place >= 0 && gelf_getvernaux(in->data, place, &each);
             place = step(in, place, each.vna_next), left--)
            if (!(each.vna_flags & VER_FLG_WEAK))
                g_array_append_vals(
                    self->version_needs,
                    &(version_need){string_at(in, file.vn_file), string_at(in, each.vna_name)}, 1);
}

static void read_versions(native_file *self, const section *in) {
    GElf_Verdef each;
    GElf_Verdaux name;
    for (int at = 0; at >= 0 && gelf_getverdef(in->data, at, &each);
         at = step(in, at, each.vd_next)) {
        int place = step(in, at, each.vd_aux);
        if (place >= 0 && gelf_getverdaux(in->data, place, &name))
            g_ptr_array_add(self->versions, (char *)string_at(in, name.vda_name));
    }
}

static const char *architecture_of(const GElf_Ehdr *header) {
    static const struct {
        GElf_Half machine;
        const char *name;
    } machines[] = {{EM_X86_64, "x86_64"}, {EM_386, "x86"},    {EM_AARCH64, "arm64"},
                    {EM_ARM, "arm"},       {EM_PPC, "ppc"},    {EM_PPC64, "ppc_64"},
                    {EM_RISCV, "risc"},    {EM_S390, "s390x"}, {EM_SPARCV9, "sparc"}};
    for (size_t i = 0; i < G_N_ELEMENTS(machines); i++)
        if (machines[i].machine == header->e_machine)
            return machines[i].name;
    if (header->e_machine == EM_MIPS)
        return header->e_ident[EI_CLASS] == ELFCLASS64 ? "mips64" : "mips";
    return "unknown";
}

/* Most ELF files do not name their system, but each system's C library has a name of its own. */
static const char *system_of(const native_file *self) {
    static const char *const libraries[][2] = {{"libc.musl*", "linux_musl"},
                                               {"libc.so", "android"},
                                               {"libc.so.1", "sun"},
                                               {"libc.so.7", "freebsd"}};
    for (guint i = 0; i < self->needs->len; i++)
        for (size_t j = 0; j < G_N_ELEMENTS(libraries); j++)
            if (names_glob(libraries[j][0], self->needs->pdata[i]))
                return libraries[j][1];
    return "linux";
}

static native_file *read_sections(Elf *elf) {
    GElf_Ehdr header;
    if (!gelf_getehdr(elf, &header))
        return NULL;
    native_file *self = native_file_new(NATIVE_ELF, NULL, architecture_of(&header));
    for (Elf_Scn *each = NULL; (each = elf_nextscn(elf, each));) {
        section in = {elf};
        GElf_Word type = gelf_getshdr(each, &in.header) ? in.header.sh_type : SHT_NULL;
        void (*reader)(native_file *, const section *) = type == SHT_DYNAMIC ? read_dynamic
                                                         : type == SHT_GNU_verneed
                                                             ? read_version_needs
                                                         : type == SHT_GNU_verdef ? read_versions
                                                                                  : NULL;
        in.data = reader ? elf_getdata(each, NULL) : NULL;
        if (in.data)
            reader(self, &in);
    }
    self->system = system_of(self);
    return self;
}

native_file *native_read(const char *path, GError **error) {
    g_autoptr(link_table) symbols = link_table_read(path, error);
    if (!symbols)
        return NULL;
    int file = open(path, O_RDONLY | O_CLOEXEC);
    Elf *elf = elf_begin(file, ELF_C_READ, NULL);
    native_file *self = read_sections(elf);
    elf_end(elf);
    close(file);
    if (!self)
        return fail_null(error, "%s changed while it was read", path);
    native_file_take_symbols(self, symbols);
    return self;
}

bool native_is_foreign(native_format format) {
    return format == NATIVE_MACH_O || format == NATIVE_PE;
}

const char *native_host_architecture(void) {
    struct utsname system;
    uname(&system);
    return native_architecture(system.machine);
}
