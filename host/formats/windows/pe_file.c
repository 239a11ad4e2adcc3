#include "pe_file.h"

#include "win32.h"

#include <string.h>

enum { MOST_SYMBOLS = 1 << 20 };

typedef struct {
    const char *bytes;
    size_t size;
    const IMAGE_FILE_HEADER *header;
    const IMAGE_SECTION_HEADER *sections;
    const IMAGE_DATA_DIRECTORY *directories;
    size_t slot_size;
    size_t symbols_left;
} image;

/* Each of these is NULL unless all `size` bytes lie in the file. */
static const void *at_offset(const image *self, size_t offset, size_t size) {
    return offset <= self->size && size <= self->size - offset ? self->bytes + offset : NULL;
}

static const void *at_address(const image *self, size_t address, size_t size) {
    for (const IMAGE_SECTION_HEADER *each = self->sections;
         each < self->sections + self->header->NumberOfSections; each++)
        if (address >= each->VirtualAddress && address - each->VirtualAddress < each->SizeOfRawData)
            return at_offset(self, each->PointerToRawData + address - each->VirtualAddress, size);
    return NULL;
}

static const char *text_at(const image *self, size_t address) {
    const char *text = at_address(self, address, 1);
    return text && memchr(text, '\0', (size_t)(self->bytes + self->size - text)) ? text : NULL;
}

static bool read_headers(image *self) {
    const IMAGE_DOS_HEADER *start = at_offset(self, 0, sizeof *start);
    const IMAGE_NT_HEADERS64 *wide =
        start ? at_offset(self, (DWORD)start->e_lfanew, sizeof *wide) : NULL;
    if (!wide || start->e_magic != IMAGE_DOS_SIGNATURE || wide->Signature != IMAGE_NT_SIGNATURE)
        return false;
    bool is_wide = wide->OptionalHeader.Magic == IMAGE_NT_OPTIONAL_HDR64_MAGIC;
    self->header = &wide->FileHeader;
    self->slot_size = is_wide ? sizeof(ULONGLONG) : sizeof(DWORD);
    self->directories =
        is_wide ? wide->OptionalHeader.DataDirectory
                : ((const IMAGE_NT_HEADERS32 *)(const void *)wide)->OptionalHeader.DataDirectory;
    self->sections =
        at_offset(self, (size_t)((const char *)IMAGE_FIRST_SECTION(wide) - self->bytes),
                  self->header->NumberOfSections * sizeof *self->sections);
    for (WORD i = 0; self->sections && i < self->header->NumberOfSections; i++)
        if (!at_offset(self, self->sections[i].PointerToRawData, self->sections[i].SizeOfRawData))
            return false;
    return self->sections != NULL;
}

static void read_exports(const image *self, GHashTable *names) {
    const IMAGE_EXPORT_DIRECTORY *table = at_address(
        self, self->directories[IMAGE_DIRECTORY_ENTRY_EXPORT].VirtualAddress, sizeof *table);
    const DWORD *addresses =
        table ? at_address(self, table->AddressOfNames, table->NumberOfNames * sizeof *addresses)
              : NULL;
    for (DWORD i = 0; addresses && i < table->NumberOfNames; i++)
        if (text_at(self, addresses[i]))
            g_hash_table_add(names, g_strdup(text_at(self, addresses[i])));
}

/* An entry without a name is an import by number. */
static void read_imports_from(image *self, const IMAGE_IMPORT_DESCRIPTOR *library,
                              GHashTable *slots) {
    DWORD entries = library->OriginalFirstThunk ? library->OriginalFirstThunk : library->FirstThunk;
    for (size_t at = 0; self->symbols_left && at_address(self, entries + at, self->slot_size);
         at += self->slot_size, self->symbols_left--) {
        ULONGLONG entry = 0;
        memcpy(&entry, at_address(self, entries + at, self->slot_size), self->slot_size);
        const char *name = text_at(self, entry + sizeof(WORD));
        if (!entry)
            return;
        if (name)
            g_hash_table_insert(slots, g_strdup(name), GSIZE_TO_POINTER(library->FirstThunk + at));
    }
}

link_table *pe_file_read(const char *path, const char **architecture, GPtrArray *needs,
                         GError **error) {
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, false, error);
    if (!file)
        return NULL;
    image self = {.bytes = g_mapped_file_get_contents(file),
                  .size = g_mapped_file_get_length(file),
                  .symbols_left = MOST_SYMBOLS};
    if (!read_headers(&self)) {
        fail_with(error, "%s is not a DLL, or is cut short", path);
        return NULL;
    }
    WORD machine = self.header->Machine;
    if (architecture)
        *architecture = machine == IMAGE_FILE_MACHINE_AMD64   ? "x86_64"
                        : machine == IMAGE_FILE_MACHINE_I386  ? "x86"
                        : machine == IMAGE_FILE_MACHINE_ARM64 ? "arm64"
                                                              : "unknown";
    link_table *table = link_table_new();
    read_exports(&self, table->exports);
    const IMAGE_IMPORT_DESCRIPTOR *each = NULL;
    for (size_t address = self.directories[IMAGE_DIRECTORY_ENTRY_IMPORT].VirtualAddress;
         (each = at_address(&self, address, sizeof *each)) && text_at(&self, each->Name);
         address += sizeof *each) {
        read_imports_from(&self, each, table->imports);
        if (needs)
            g_ptr_array_add(needs, (char *)g_intern_string(text_at(&self, each->Name)));
    }
    return table;
}
