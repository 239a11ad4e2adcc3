#include "hooked_functions.h"

#include "real_call.h"

#include <string.h>

/* Each returns a status. One row stands for all precisions of a template. */
static const char *const only_in_cxx[] = {
    "RetrieveParameters", "TuneCopy",        "TuneInvert", "TunePad",
    "TunePadtranspose",   "TuneTranspose",   "TuneXaxpy",  "TuneXdot",
    "TuneXgemm",          "TuneXgemmDirect", "TuneXgemv",  "TuneXger"};

static uint8_t kind_of(const argument *which) {
    switch (which->type) {
    case ARGUMENT_OPTION:
        return PASSED_OPTION;
    case ARGUMENT_SIZE:
        return which->part == PART_OFFSET ? PASSED_OFFSET : PASSED_SIZE;
    case ARGUMENT_SCALAR:
        return PASSED_SCALAR;
    case ARGUMENT_SCALARS:
        return PASSED_SCALARS;
    case ARGUMENT_SIZES:
        return PASSED_OFFSETS;
    case ARGUMENT_QUEUE:
        return PASSED_QUEUE;
    default:
        return which->part != PART_BUFFER     ? PASSED_OTHER
               : which->parameter->role & OUT ? PASSED_OUTPUT
                                              : PASSED_INPUT;
    }
}

static host_form form_of(const host_convention *own, const function *called,
                         const argument *which) {
    if (!own->takes(called, which))
        return which->part != PART_BUFFER        ? HOST_ABSENT
               : !own->returns_result(called)    ? HOST_LAST_POINTER
               : which->parameter->kind == INDEX ? HOST_RETURNED_INT
                                                 : HOST_RETURNED_REAL;
    if (!own->takes_by_value(called, which))
        return HOST_POINTER;
    return which->part == PART_SCALAR || which->part == PART_BUFFER ? HOST_REAL : HOST_INT;
}

static void describe_on_host(const function *called, watched_function *into) {
    const host_convention *own =
        bindings[real_call_binding(&(seen_call){.on_host = true})]->on_host;
    if (!own || !own->offers(called))
        return;
    g_strlcpy(into->host_symbol, own->symbol(called), sizeof into->host_symbol);
    for (size_t i = 0; i < called->argument_count; i++)
        into->host_forms[i] = (uint8_t)form_of(own, called, &called->arguments[i]);
}

static void describe(const function *called, watched_function *into) {
    into->overrides = called == function_find("overrideparameters");
    into->computes = called->routine != NULL;
    g_strlcpy(into->c_symbol, called->symbol, sizeof into->c_symbol);
    FOR_EACH_BINDING (id)
        if (bindings[id]->symbol_prefix)
            g_strlcpy(into->cxx_prefix, bindings[id]->symbol_prefix(called),
                      sizeof into->cxx_prefix);
    if (!into->computes)
        return;
    /* IM2COL got its kernel_mode in the release that added COL2IM. */
    if (g_str_equal(called->family, "im2col"))
        g_strlcpy(into->needs, function_find("scol2im")->symbol, sizeof into->needs);
    describe_on_host(called, into);
    into->argument_count = (uint8_t)called->argument_count;
    into->part_size = (uint8_t)called->precision->component_size;
    for (uint8_t i = 0; i < called->argument_count; i++) {
        const argument *each = &called->arguments[i];
        into->kinds[i] = kind_of(each);
        into->parts[i] =
            each->part == PART_SCALAR ? (uint8_t)function_scalar_components(called, each) : 0;
        if (each->part == PART_SETTING && each->parameter->kind == BATCH_COUNT)
            into->batch_argument = i;
    }
}

void hooked_functions_describe(call_table *table) {
    g_assert(function_count() + G_N_ELEMENTS(only_in_cxx) <= AGENT_FUNCTIONS);
    for (size_t i = 0; i < function_count(); i++)
        describe(function_at(i), &table->functions[table->function_count++]);
    for (size_t i = 0; i < G_N_ELEMENTS(only_in_cxx); i++) {
        watched_function *into = &table->functions[table->function_count++];
        g_snprintf(into->cxx_prefix, sizeof into->cxx_prefix, AGENT_CXX_PREFIX "%zu%s",
                   strlen(only_in_cxx[i]), only_in_cxx[i]);
    }
}

const char *hooked_function_name(uint32_t position) {
    return position < function_count()
               ? function_at(position)->name
               : interned(g_ascii_strdown(only_in_cxx[position - function_count()], -1));
}

const char *hooked_function_symbol(uint32_t position) {
    return position < function_count()
               ? function_at(position)->symbol
               : phrase("clblast::%s", only_in_cxx[position - function_count()]);
}
