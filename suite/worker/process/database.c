#include "worker_parts.h"

#include "dynamic.h"
#include "kernels.h"
#include "library.h"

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
    device_database *database;
    bool found;
} search;

/* NULL unless these bytes look like an entry. No pointer in them is followed. */
static const kernel_family *kernel_of(const listed_kernel *entry) {
    size_t bytes = (uintptr_t)entry->parameters.end - (uintptr_t)entry->parameters.begin;
    bool plausible = entry->kernel.text == entry->kernel.inside &&
                     entry->kernel.length < sizeof entry->kernel.inside &&
                     entry->kernel.inside[entry->kernel.length] == '\0' &&
                     precision_with_code(entry->precision) && bytes &&
                     bytes % sizeof(cxx_string) == 0 && bytes <= MAX_TUNABLES * sizeof(cxx_string);
    return plausible ? kernel_find(entry->kernel.inside) : NULL;
}

static bool read_values(const listed_kernel *entry, const listed_device *device, tuning_set *set) {
    const char *given[MAX_TUNABLES + 1] = {0};
    for (const cxx_string *name = entry->parameters.begin; name < entry->parameters.end; name++)
        given[name - entry->parameters.begin] = name->text;
    for (size_t i = 0; set->kernel->tunables[i].name; i++) {
        const char *name = set->kernel->tunables[i].name;
        int position = names_find(given, name);
        if (position >= 0)
            set->values[i] = device->values[position];
        else if (!tuning_older_value(set->kernel, given, name, &set->values[i]))
            return false;
    }
    return true;
}

static void add_vendor(search *self, const listed_kernel *entry, const kernel_family *kernel,
                       const listed_vendor *vendor) {
    for (const listed_architecture *family = vendor->architectures.begin;
         family < vendor->architectures.end; family++) {
        for (const listed_device *each = family->devices.begin; each < family->devices.end;
             each++) {
            g_autofree char *name = g_strndup(each->name, NAME_LENGTH);
            tuning_set set = {.kernel = kernel, .precision = precision_with_code(entry->precision)};
            if (!read_values(entry, each, &set))
                continue;
            device_database_add(
                self->database,
                identity_of(vendor->type.text, vendor->name.text, family->name.text, name), &set);
            self->found = true;
        }
    }
}

static void search_data(const unsigned char *start, size_t size, void *pointer) {
    for (size_t at = -(uintptr_t)start % _Alignof(listed_kernel);
         at + sizeof(listed_kernel) <= size; at += _Alignof(listed_kernel)) {
        const listed_kernel *entry = (const void *)(start + at);
        const kernel_family *kernel = kernel_of(entry);
        if (!kernel)
            continue;
        for (const listed_vendor *each = entry->vendors.begin; each < entry->vendors.end; each++)
            add_vendor(pointer, entry, kernel, each);
    }
}

static device_database *read_database(void) {
    g_autofree char *library = library_core_path();
    g_autoptr(device_database) database = device_database_new();
    search wanted = {.database = database};
    dynamic_visit_data(library, search_data, &wanted);
    return wanted.found ? g_steal_pointer(&database) : NULL;
}

const device_database *database_of_library(void) {
    return ONCE(read_database());
}
