#include "database.h"

#include "dynamic.h"
#include "library.h"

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

static void search_data(const unsigned char *start, size_t size, void *pointer) {
    search *self = pointer;
    for (size_t at = -(uintptr_t)start % _Alignof(listed_kernel);
         at + sizeof(listed_kernel) <= size; at += _Alignof(listed_kernel))
        if (is_entry_of((const void *)(start + at), self->set))
            self->found = (const void *)(start + at);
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
    search wanted = {.set = set};
    dynamic_visit_data(library, search_data, &wanted);
    if (!wanted.found)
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
