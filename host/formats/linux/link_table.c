#include "link_table.h"

#include <fcntl.h>
#include <gelf.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    Elf *elf;
    Elf_Data *data;
    size_t strings;
} symbol_table;

static const char *symbol_at(const symbol_table *table, size_t position, GElf_Sym *symbol) {
    if (!gelf_getsym(table->data, (int)position, symbol))
        return NULL;
    const char *name = elf_strptr(table->elf, table->strings, symbol->st_name);
    return name ? name : "";
}

static Elf_Scn *next_section(Elf *elf, Elf_Scn *section, GElf_Word type, GElf_Shdr *header) {
    while ((section = elf_nextscn(elf, section)))
        if (gelf_getshdr(section, header) && header->sh_type == type)
            break;
    return section;
}

static link_table *read_symbols(Elf *elf) {
    GElf_Shdr header;
    Elf_Scn *section = next_section(elf, NULL, SHT_DYNSYM, &header);
    if (!section)
        return NULL;
    symbol_table table = {elf, elf_getdata(section, NULL), header.sh_link};
    link_table *self = link_table_new();
    GElf_Sym symbol;
    const char *name = NULL;
    for (size_t i = 1; (name = symbol_at(&table, i, &symbol)); i++) {
        if (symbol.st_shndx == SHN_UNDEF)
            g_hash_table_insert(self->imports, g_strdup(name), NULL);
        else
            g_hash_table_add(self->exports, g_strdup(name));
    }
    for (section = NULL; (section = next_section(elf, section, SHT_RELA, &header));) {
        GElf_Rela relocation;
        for (int i = 0; gelf_getrela(elf_getdata(section, NULL), i, &relocation); i++) {
            name = symbol_at(&table, GELF_R_SYM(relocation.r_info), &symbol);
            if (name && g_hash_table_contains(self->imports, name))
                g_hash_table_insert(self->imports, g_strdup(name),
                                    GSIZE_TO_POINTER(relocation.r_offset));
        }
    }
    return self;
}

link_table *link_table_read(const char *path, GError **error) {
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return fail_null(error, "cannot read %s: %s", path, g_strerror(errno));
    elf_version(EV_CURRENT);
    Elf *elf = elf_begin(file, ELF_C_READ, NULL);
    link_table *self = elf ? read_symbols(elf) : NULL;
    if (!self)
        fail_with(error, "%s is not a shared library, or is cut short", path);
    elf_end(elf);
    close(file);
    return self;
}

bool link_table_has_magic(const char *path) {
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, false, NULL);
    return file && g_mapped_file_get_length(file) >= SELFMAG &&
           memcmp(g_mapped_file_get_contents(file), ELFMAG, SELFMAG) == 0;
}
