#include "database.h"

#include "library.h"

#include <link.h>
#include <string.h>

enum { NAME_LENGTH = 50 };

/* std::string and std::vector. A short string's text lies in the string itself. */
typedef struct {
    const char *text;
    size_t length;
    char inside[16];
} cxx_string;

#define CXX_VECTOR(type)                                                                           \
    struct {                                                                                       \
        const type *begin, *end, *limit;                                                           \
    }

typedef struct {
    char name[NAME_LENGTH + 1]; /* padded with spaces */
    size_t values[MAX_TUNABLES];
} listed_device;

typedef struct {
    cxx_string name;
    CXX_VECTOR(listed_device) devices;
} listed_architecture;

typedef struct {
    cxx_string type, name;
    CXX_VECTOR(listed_architecture) architectures;
} listed_vendor;

/* One kernel in one precision. Each is a static object of the library. */
typedef struct {
    cxx_string kernel;
    int precision;
    CXX_VECTOR(cxx_string) parameters;
    CXX_VECTOR(listed_vendor) vendors;
} listed_kernel;

typedef struct {
    const char *library;
    const tuning_set *set;
    const listed_kernel *found;
} search;

static bool is_entry_of(const listed_kernel *entry, const tuning_set *set) {
    const char *name = set->kernel->name;
    return entry->kernel.text == entry->kernel.inside && entry->kernel.length == strlen(name) &&
           strncmp(entry->kernel.inside, name, sizeof entry->kernel.inside) == 0 &&
           entry->precision == set->precision->code &&
           (uintptr_t)entry->parameters.end - (uintptr_t)entry->parameters.begin ==
               kernel_tunable_count(set->kernel) * sizeof(cxx_string);
}

static int search_object(struct dl_phdr_info *object, G_GNUC_UNUSED size_t size, void *pointer) {
    search *self = pointer;
    g_autofree char *path = realpath(object->dlpi_name, NULL);
    for (size_t i = 0; g_strcmp0(path, self->library) == 0 && i < object->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &object->dlpi_phdr[i];
        if (segment->p_type != PT_LOAD || !(segment->p_flags & PF_W))
            continue;
        uintptr_t start = object->dlpi_addr + segment->p_vaddr, end = start + segment->p_memsz;
        for (uintptr_t at = start + -start % _Alignof(listed_kernel);
             at + sizeof(listed_kernel) <= end; at += _Alignof(listed_kernel))
            if (is_entry_of(GSIZE_TO_POINTER(at), self->set))
                self->found = GSIZE_TO_POINTER(at);
    }
    return self->found != NULL;
}

static bool has_values(const listed_kernel *entry, const listed_device *device,
                       const tuning_set *set) {
    for (const cxx_string *name = entry->parameters.begin; name < entry->parameters.end; name++) {
        int position = kernel_tunable_position(set->kernel, name->text);
        if (position < 0 || set->values[position] != device->values[name - entry->parameters.begin])
            return false;
    }
    return true;
}

database_answer database_find(const char *device_name, const tuning_set *set) {
    g_autofree char *library = library_core_path(),
                    *padded = g_strdup_printf("%-*.*s", NAME_LENGTH, NAME_LENGTH, device_name);
    search wanted = {library, set};
    if (!dl_iterate_phdr(search_object, &wanted))
        return DATABASE_UNREADABLE;
    const listed_kernel *entry = wanted.found;
    for (const listed_vendor *vendor = entry->vendors.begin; vendor < entry->vendors.end; vendor++)
        for (const listed_architecture *family = vendor->architectures.begin;
             family < vendor->architectures.end; family++)
            for (const listed_device *each = family->devices.begin; each < family->devices.end;
                 each++)
                if (strncmp(each->name, padded, NAME_LENGTH) == 0 && has_values(entry, each, set))
                    return DATABASE_HAS;
    return DATABASE_LACKS;
}
