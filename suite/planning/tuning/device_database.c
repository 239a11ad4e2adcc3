#include "device_database.h"

#include <string.h>

struct device_database {
    GHashTable *owners; /* identity to GArray of tuning_set */
};

static guint hash_identity(const void *pointer) {
    const identity *self = pointer;
    return g_direct_hash(self->name) ^ g_direct_hash(self->architecture) * 3;
}

static gboolean same_identity(const void *one, const void *other) {
    return memcmp(one, other, sizeof(identity)) == 0;
}

device_database *device_database_new(void) {
    return NEW(device_database, g_hash_table_new_full(hash_identity, same_identity, g_free,
                                                      (GDestroyNotify)g_array_unref));
}

void device_database_free(device_database *self) {
    g_hash_table_unref(self->owners);
    g_free(self);
}

void device_database_add(device_database *self, identity owner, const tuning_set *set) {
    GArray *sets = g_hash_table_lookup(self->owners, &owner);
    if (!sets) {
        sets = g_array_new(false, false, sizeof(tuning_set));
        g_hash_table_insert(self->owners, g_memdup2(&owner, sizeof owner), sets);
    }
    g_array_append_vals(sets, set, 1);
}

static int by_title(const void *a, const void *b) {
    const char *one = identity_title(a), *other = identity_title(b);
    int order = g_ascii_strcasecmp(one, other);
    return order ? order : strcmp(one, other);
}

GArray *device_database_identities(const device_database *self) {
    GArray *all = g_array_new(false, false, sizeof(identity));
    g_autoptr(GList) owners = g_hash_table_get_keys(self->owners);
    for (const GList *each = owners; each; each = each->next)
        g_array_append_vals(all, each->data, 1);
    g_array_sort(all, by_title);
    return all;
}

const tuning_set *device_database_entry(const device_database *self, identity owner,
                                        const kernel_family *kernel, const precision *type) {
    const GArray *sets = g_hash_table_lookup(self->owners, &owner);
    if (sets)
        FOR_EACH (const tuning_set, each, sets)
            if (each->kernel == kernel && each->precision == type)
                return each;
    return NULL;
}

/* The owners whose entries a device gets, in the order in which the library tries them. */
enum { VENDOR_TURNS = 4, TURNS };
static identity owner_in_turn(const identity *who, size_t turn) {
    const char *any = g_intern_static_string(IDENTITY_ANY);
    const identity in_turn[TURNS] = {*who,
                                     {who->type, who->vendor, who->architecture, any},
                                     {who->type, who->vendor, any, who->name},
                                     {who->type, who->vendor, any, any},
                                     {any, any, any, any}};
    return in_turn[turn];
}

bool device_database_knows(const device_database *self, const identity *who) {
    return g_hash_table_contains(self->owners, who);
}

identity device_database_nearest(const device_database *self, const identity *who) {
    for (size_t i = 0; i < VENDOR_TURNS; i++) {
        identity owner = owner_in_turn(who, i);
        if (device_database_knows(self, &owner))
            return owner;
    }
    return *who;
}

const tuning_set *device_database_lookup(const device_database *self, const identity *who,
                                         const kernel_family *kernel, const precision *type) {
    const tuning_set *found = NULL;
    for (size_t i = 0; !found && i < TURNS; i++)
        found = device_database_entry(self, owner_in_turn(who, i), kernel, type);
    return found;
}

GPtrArray *device_database_differences(const device_database *self, const device_database *other,
                                       const identity *who) {
    GPtrArray *sets = g_ptr_array_new();
    FOR_EACH_KERNEL (kernel) {
        for (const precision *type = precisions; type < precisions + PRECISION_COUNT; type++) {
            const tuning_set *own = device_database_lookup(self, who, kernel, type),
                             *theirs =
                                 other ? device_database_lookup(other, who, kernel, type) : NULL;
            if (own && !(theirs && tuning_sets_equal(own, theirs)))
                g_ptr_array_add(sets, (tuning_set *)own);
        }
    }
    return sets;
}

device_parameters *device_database_parameters(const device_database *self, const identity *who) {
    device_parameters *all = device_parameters_new();
    g_autoptr(GPtrArray) sets = device_database_differences(self, NULL, who);
    for (guint i = 0; i < sets->len; i++)
        device_parameters_add(all, sets->pdata[i]);
    return all;
}

bool device_database_has(const device_database *self, const char *name, const tuning_set *set) {
    g_autofree char *cut = g_strchomp(g_strndup(name, IDENTITY_NAME_LENGTH));
    g_autoptr(GList) owners = g_hash_table_get_keys(self->owners);
    for (const GList *each = owners; each; each = each->next) {
        const identity *owner = each->data;
        const tuning_set *own =
            g_str_equal(owner->name, cut)
                ? device_database_entry(self, *owner, set->kernel, set->precision)
                : NULL;
        if (own && tuning_sets_equal(own, set))
            return true;
    }
    return false;
}

json_t *identity_to_json(const identity *self) {
    return json_pack("[ssss]", self->type, self->vendor, self->architecture, self->name);
}

identity identity_from_json(const json_t *parts) {
    const char *type = NULL, *vendor = NULL, *architecture = NULL, *name = NULL;
    json_unpack((json_t *)parts, "[ssss]", &type, &vendor, &architecture, &name);
    return identity_of(type, vendor, architecture, name);
}

/* Each set is the position of its kernel and of its precision, and then its values. */
json_t *device_database_to_json(const device_database *self) {
    json_t *entries = json_array();
    g_autoptr(GList) owners = g_hash_table_get_keys(self->owners);
    for (const GList *owner = owners; owner; owner = owner->next) {
        const GArray *sets = g_hash_table_lookup(self->owners, owner->data);
        json_t *lists = json_array();
        FOR_EACH (const tuning_set, each, sets) {
            json_t *numbers =
                json_pack("[ii]", (int)(each->kernel - kernel_families), (int)each->precision->id);
            for (size_t j = 0; each->kernel->tunables[j].name; j++)
                json_array_append_new(numbers, json_integer((json_int_t)each->values[j]));
            json_array_append_new(lists, numbers);
        }
        json_array_append_new(entries, json_pack("[oo]", identity_to_json(owner->data), lists));
    }
    return entries;
}

static size_t number_at(const json_t *numbers, size_t position) {
    return (size_t)json_integer_value(json_array_get(numbers, position));
}

device_database *device_database_from_json(const json_t *entries) {
    device_database *self = device_database_new();
    size_t i = 0, j = 0;
    const json_t *entry = NULL, *numbers = NULL;
    json_array_foreach(entries, i, entry) {
        identity owner = identity_from_json(json_array_get(entry, 0));
        json_array_foreach(json_array_get(entry, 1), j, numbers) {
            tuning_set set = {.kernel = &kernel_families[number_at(numbers, 0)],
                              .precision = &precisions[number_at(numbers, 1)]};
            for (size_t k = 0; set.kernel->tunables[k].name; k++)
                set.values[k] = number_at(numbers, 2 + k);
            device_database_add(self, owner, &set);
        }
    }
    return self;
}
