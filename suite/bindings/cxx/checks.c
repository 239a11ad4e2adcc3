/* What only the C++ API has or promises. */
#include "cxx_caller.h"
#include "override.h"
#include "scenario.h"
#include "scenarios.h"
#include "spelling.h"
#include "status_check.h"

#include <clblast_c.h>

CXX_SCENARIOS(SCENARIO_DECLARATION)

void cxx_check_exports(const scenario_context *self) {
    FOR_EACH (const function, called, function_table()) {
        const char *name = cxx_function_name(called);
        scenario_expect(self, self->via->has(called), name,
                        "the library does not export clblast::%s", name);
    }
    scenario_expect(self, cxx_retrieval()->address, "RetrieveParameters",
                    "the library does not export clblast::RetrieveParameters");
}

static void add_parameter(const char *name, size_t value, void *parameters) {
    json_object_set_new(parameters, name, json_integer((json_int_t)value));
}

static call_result retrieve(cl_device_id device, const char *kernel, size_t precision_code,
                            json_t *parameters) {
    cxx_receiver receiver = {.add = add_parameter, .context = parameters};
    return cxx_call(cxx_retrieval(), (call_value[]){{.pointer = device},
                                                    {.pointer = (char *)kernel},
                                                    {.integer = precision_code},
                                                    {.pointer = &receiver}});
}

/* As JSON with sorted keys, so that equal sets are equal texts. Interned. */
static const char *text_of(const json_t *parameters) {
    return interned(json_dumps(parameters, JSON_SORT_KEYS));
}

static const char *retrieved(const scenario_context *self, const char *kernel,
                             const precision *type) {
    g_autoptr(json_t) parameters = json_object();
    call_result returned = retrieve(self->device, kernel, (size_t)type->code, parameters);
    g_autofree char *exception = returned.exception;
    status_expect(&returned, CLBlastSuccess, "RetrieveParameters", self->result);
    return text_of(parameters);
}

static void expect_retrieved(const scenario_context *self, const char *kernel,
                             const precision *type, const char *wanted, const char *when) {
    const char *found = retrieved(self, kernel, type);
    scenario_expect(self, found == wanted, kernel,
                    "%s, RetrieveParameters gives %s for %s in %s precision, not %s", when, found,
                    kernel, type->name, wanted);
}

/* The kernels of a call must be built with what is retrieved, before any override. */
static void expect_in_use(const scenario_context *self, const device_queue *where) {
    blas_case call = scenario_case(self, "saxpy", 0);
    g_autoptr(outcome) step = outcome_new();
    execute_case(self->via, where, &call, step);
    if (!scenario_absorb(self, step, &call, "before any override") || !step->parameters)
        return;
    g_autoptr(json_t) parameters =
        json_loads(retrieved(self, "Xaxpy", call.function->precision), 0, NULL);
    scenario_expect(self, json_object_size(parameters) > 0, "Xaxpy",
                    "RetrieveParameters gives nothing for Xaxpy");
    g_autofree char *built = g_strconcat(step->parameters, " ", NULL);
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(parameters, name, value) {
        g_autofree char *pair = g_strdup_printf(" %s=%lld ", name, json_integer_value(value));
        scenario_expect(self, strstr(built, pair), "Xaxpy",
                        "RetrieveParameters gives%sfor Xaxpy, but SAXPY was built with%s", pair,
                        step->parameters);
    }
}

void cxx_check_retrieval(const scenario_context *self) {
    const precision *single = &precisions[PRECISION_S], *other = &precisions[PRECISION_C];
    const device_queue *where = cxx_retrieval()->address ? scenario_queue(self) : NULL;
    if (!where)
        return;
    expect_in_use(self, where);
    const char *in_other_precision = retrieved(self, "Xaxpy", other),
               *of_other_kernel = retrieved(self, "Xdot", single);
    g_autoptr(GPtrArray) overrides =
        case_overrides(&(blas_case){.tuning = "Xaxpy:VW=2,WGS=32,WPT=4;Xaxpy:VW=4,WGS=16,WPT=2"});
    FOR_EACH_IN (const case_override, set, overrides) {
        call_value values[MAX_ARGUMENTS];
        override_values(set, self->device, single, values);
        if (!scenario_call(self, "overrideparameters", values, CLBlastSuccess, "a valid override"))
            return;
        g_autoptr(json_t) wanted = json_object();
        for (guint j = 0; j < set->names->len; j++)
            add_parameter(set->names->pdata[j], g_array_index(set->values, size_t, j), wanted);
        expect_retrieved(self, set->kernel, single, text_of(wanted), "after an override");
    }
    expect_retrieved(self, "Xaxpy", other, in_other_precision,
                     "after another precision's override");
    expect_retrieved(self, "Xdot", single, of_other_kernel, "after another kernel's override");
}

static void expect_refusal(const scenario_context *self, call_result returned, const char *name,
                           const char *how) {
    g_autofree char *exception = returned.exception;
    self->result->calls++;
    if (exception)
        outcome_fail(self->result, FAILURE_EXCEPTION, name,
                     "%s %s threw %s, and should have returned a status", name, how, exception);
    else if (returned.status == CLBlastSuccess)
        outcome_fail(self->result, FAILURE_ACCEPTED, name, "%s %s succeeded", name, how);
}

/* Each case of a routine shows that the routine throws nothing. These are the other functions, each
   given something that makes the library throw inside. */
void cxx_check_no_throw(const scenario_context *self) {
    const size_t single = (size_t)precisions[PRECISION_S].code;
    cl_command_queue no_queue = NULL;
    size_t size = 0;
    FOR_EACH (const function, called, function_table()) {
        call_value values[MAX_ARGUMENTS] = {{0}};
        if (called->routine || !called->argument_count || !self->via->has(called))
            continue;
        for (size_t j = 0; j < called->argument_count; j++) {
            argument_type type = called->arguments[j].type;
            values[j].integer = type == ARGUMENT_PRECISION ? single : 0;
            values[j].pointer = type == ARGUMENT_QUEUE      ? (void *)&no_queue
                                : type == ARGUMENT_SIZE_OUT ? (void *)&size
                                : type == ARGUMENT_STRING   ? "Xaxpy"
                                                            : NULL;
        }
        expect_refusal(self, self->via->call(called, values, NULL), cxx_function_name(called),
                       called->precision ? "with a null queue" : "with a null device");
    }
    if (!cxx_retrieval()->address)
        return;
    g_autoptr(json_t) ignored = json_object();
    expect_refusal(self, retrieve(NULL, "Xaxpy", single, ignored), "RetrieveParameters",
                   "with a null device");
    expect_refusal(self, retrieve(self->device, "NoSuchKernel", single, ignored),
                   "RetrieveParameters", "of an unknown kernel");
}
