#include "binding.h"

#define DECLARE(id, name, folder) extern const binding name##_binding;
#define ADDRESS(id, name, folder) &name##_binding,
#define WORD(id, name, folder) #name,

BINDINGS(DECLARE)
const binding *const bindings[] = {BINDINGS(ADDRESS)};
const char *const binding_words[] = {BINDINGS(WORD) NULL};

binding_id binding_named(const char *name) {
    int position = name ? names_find(binding_words, name) : -1;
    return position < 0 ? BINDING_COUNT : (binding_id)position;
}

unsigned binding_defaults(bool on_host) {
    unsigned chosen = 0;
    FOR_EACH_BINDING (id)
        chosen |= (unsigned)(binding_is_on_host(id) == on_host && !bindings[id]->on_request) << id;
    return chosen;
}

unsigned binding_of_product(const char *key) {
    unsigned found = 0;
    FOR_EACH_BINDING (id)
        if (bindings[id]->product_key && g_ascii_strcasecmp(bindings[id]->product_key, key) == 0)
            found |= 1U << id;
    return found;
}

binding_id binding_option_owner(binding_id id, size_t position) {
    const char *name = bindings[id]->options[position].name;
    FOR_EACH_BINDING (other)
        if (name && g_strcmp0(bindings[other]->options[position].name, name) == 0)
            return other;
    return id;
}

bool binding_calls_through(binding_id outer, binding_id inner) {
    while (outer != inner && outer != BINDING_COUNT)
        outer = binding_named(bindings[outer]->wraps);
    return outer == inner;
}

static unsigned needs_of_breakage(const blas_case *call) {
    switch (call->breakage) {
    case BREAK_ZERO:
        return call->broken->type == ARGUMENT_OPTION ? CAN_CBLAS : 0;
    case BREAK_SHORT:
        return case_argument_is_list(call, call->broken) ? CAN_SHORT_LISTS
               : call->broken->type == ARGUMENT_BUFFER   ? CAN_SIZED_OPERANDS
                                                         : 0;
    case BREAK_NULL:
        return CAN_NULL_HANDLES;
    case BREAK_ABSENT:
        return call->broken->type == ARGUMENT_QUEUE ? CAN_NULL_HANDLES : CAN_NULL_REFERENCES;
    case BREAK_WRAP:
        return CAN_SIZED_OPERANDS;
    default:
        return 0;
    }
}

unsigned binding_needs(const blas_case *call) {
    return needs_of_breakage(call) | (call->throwing ? CAN_SWITCH_EXCEPTIONS : 0) |
           (call->event != EVENT_NULL ? CAN_QUEUES : 0) |
           (call->empty || call->reversed || call->strict ? CAN_CBLAS : 0) |
           (call->arrays || call->result ? CAN_ARRAY_OBJECTS : 0) |
           (call->threads ? CAN_ANY_BLAS : 0);
}

const char *binding_cannot_express(const binding *self, const blas_case *call) {
    static const struct {
        capability lacking;
        const char *predicate;
    } reasons[] = {
        {CAN_QUEUES, "takes no buffers, queues or events"},
        {CAN_SIZED_OPERANDS, "takes no buffers, and no arrays that know their length"},
        {CAN_NULL_HANDLES, "cannot be given a null handle"},
        {CAN_NULL_REFERENCES, "has no references that could be null"},
        {CAN_SHORT_LISTS, "has no lists that know their length"},
        {CAN_SWITCH_EXCEPTIONS, "has no switch for exceptions"},
        {CAN_CBLAS, "does not promise what CBLAS does for sizes of 0, negative increments and "
                    "invalid options; break=zero:n tests that it refuses a size of 0"},
        {CAN_ANY_BLAS, "has no threads of its own to set"},
        {CAN_ARRAY_OBJECTS, "takes no array objects"},
    };
    if (!function_is_in(call->function, binding_can(self, CAN_ANY_BLAS)))
        return phrase("%s has no such function", self->title);
    if (binding_can(self, CAN_ANY_BLAS) && (call->tuning || call->define))
        return phrase("%s has no kernel parameters or build options", self->title);
    unsigned lacking = binding_needs(call) & ~self->capabilities;
    for (size_t i = 0; i < G_N_ELEMENTS(reasons); i++)
        if (lacking & reasons[i].lacking)
            return phrase("%s %s", self->title, reasons[i].predicate);
    const char *own = self->cannot_express ? self->cannot_express(call) : NULL;
    return own ? phrase("%s %s", self->title, own) : NULL;
}

const char *binding_property(const char *owner, const char *what) {
    return owner ? interned(g_ascii_strdown(phrase("%s_%s", owner, what), -1)) : NULL;
}

const char *const group_words[] = {"numeric", "arguments", "constants", "api",
                                   "events",  "devices",   "threads",   "cache",
                                   "tuning",  "loading",   NULL};
