/* The Tune functions. Each is given a small fraction of its sets, so no test says that it finds the
   fastest one. */
#include "cxx_caller.h"
#include "interposer.h"
#include "meddling.h"
#include "override.h"
#include "scenario.h"
#include "scenarios.h"
#include "status_check.h"
#include "tuning_sets.h"

#include <clblast_c.h>
#include <string.h>

CXX_SCENARIOS(SCENARIO_DECLARATION)

/* Behind each of a tuner's buffers. It holds what the largest work-group reaches at any size here.
 */
enum { GUARD_BYTES = 4 << 20 };

typedef struct {
    const char *name, *subject, *kernels;
    size_t m, n, k;
    double fraction;
} tuner_row;

#define TUNER_ROW(name, subject, sizes, ...) {#name, subject, __VA_ARGS__},
static const tuner_row rows[] = {CXX_TUNERS(TUNER_ROW)};

typedef struct {
    cl_mem buffer;
    size_t size; /* without its guard */
    int filler;
} lent_buffer;

/* One call of a tuner. */
typedef struct {
    const scenario_context *setting;
    const device_queue *where;
    tuner_row row;
    const precision *type;
    GArray *lent;
    GString *found; /* " NAME=1 NAME=2" */
    const char *built;
    call_result returned;
} tuning;

static void tuning_clear(tuning *self) {
    if (self->found)
        g_string_free(self->found, true);
    g_free(self->returned.exception);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(tuning, tuning_clear)

static cl_mem lend(void *pointer, cl_context owner, size_t size) {
    tuning *self = pointer;
    /* Ordinary floats, and others in each buffer, so that a copy shows too. */
    int filler = 0x3f - (int)(self->lent->len % 8);
    g_autofree char *bytes = memset(g_malloc(size + GUARD_BYTES), filler, size + GUARD_BYTES);
    lent_buffer made = {clCreateBuffer(owner, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR,
                                       size + GUARD_BYTES, bytes, NULL),
                        size, filler};
    if (made.buffer)
        g_array_append_val(self->lent, made);
    return made.buffer;
}

static const char *call_text(const tuning *self) {
    g_autoptr(GString) sizes = g_string_new(NULL);
    const size_t values[] = {self->row.m, self->row.n, self->row.k};
    for (size_t i = 0; i < G_N_ELEMENTS(values); i++)
        if (values[i])
            text_join(sizes, " ", "%c=%zu", "mnk"[i], values[i]);
    return phrase("%s in %s precision with %s", self->row.name, self->type->name, sizes->str);
}

static void judge_guards(const tuning *self) {
    outcome *result = self->setting->result;
    g_autofree unsigned char *guard = g_malloc(GUARD_BYTES);
    FOR_EACH (const lent_buffer, each, self->lent) {
        size_t end =
            opencl_check(clEnqueueReadBuffer(self->where->queue, each->buffer, CL_TRUE, each->size,
                                             GUARD_BYTES, guard, 0, NULL, NULL),
                         "clEnqueueReadBuffer", result)
                ? GUARD_BYTES
                : 0;
        while (end && guard[end - 1] == each->filler)
            end--;
        if (end)
            outcome_fail(result, FAILURE_OVERWRITE, "scratch",
                         "%s wrote up to %zu bytes past a buffer of %zu that it allocated",
                         call_text(self), end, each->size);
        clReleaseMemObject(each->buffer);
    }
}

static void add_found(const char *name, size_t value, void *text) {
    g_string_append_printf(text, " %s=%zu", name, value);
}

static void call_once(tuning *self, const cxx_function *called) {
    g_autoptr(GArray) lent = self->lent = g_array_new(false, false, sizeof(lent_buffer));
    cl_command_queue queue = self->where->queue;
    cxx_tuning asked = {&queue,      self->row.m,        self->row.n,
                        self->row.k, self->row.fraction, {add_found, self->found}};
    opencl_trace trace = {.queue = queue,
                          .meddling = &(opencl_meddling){.supply_buffer = lend, .context = self}};
    g_string_truncate(self->found, 0);
    channel_sign_of_life();
    interposer_begin(&trace);
    self->returned = cxx_call(called, &(call_value){.pointer = &asked});
    interposer_end();
    self->built = phrase("%s ", trace.parameters->str);
    interposer_clear(&trace);
    self->setting->result->calls++;
    judge_guards(self);
}

/* `size` replaces all but the sizes that have only one valid value, unless it is 0. False if there
   is nothing to judge. */
static bool tune(tuning *self, const scenario_context *setting, precision_id type, size_t size) {
    enum { MOST_CALLS = 4, GROWTH = 3 };
    size_t position = 0;
    while (!g_str_equal(rows[position].subject, setting->subject))
        position++;
    *self = (tuning){setting, scenario_queue(setting), rows[position], &precisions[type],
                     .found = g_string_new(NULL)};
    const cxx_tuner *both = &cxx_tuners()[position];
    const cxx_function *called = type == PRECISION_S ? &both->real : &both->of_complex;
    if (!called->address)
        scenario_expect(setting, false, self->row.name,
                        "the library does not export clblast::%s in %s precision", self->row.name,
                        self->type->name);
    if (!called->address || !self->where)
        return false;
    /* The inversion's m and k are those of its blocks. */
    bool of_blocks = g_str_equal(self->row.kernels, "Invert");
    self->row.m = size && self->row.m && !of_blocks ? size : self->row.m;
    self->row.n = size ? size : self->row.n;
    self->row.k = size && self->row.k && !of_blocks ? size : self->row.k;
    /* With this status none of the few sets that it drew could run, as on a device with low limits.
     */
    for (unsigned calls = 1;; calls++) {
        call_once(self, called);
        if (self->returned.status != CLBlastUnexpectedError || size || calls == MOST_CALLS)
            return true;
        self->row.fraction = MIN(self->row.fraction * GROWTH, 1);
    }
}

static bool succeeded(const tuning *self) {
    return status_expect(&self->returned, CLBlastSuccess, call_text(self), self->setting->result);
}

static void expect_usable(const tuning *self, const kernel_family *kernel) {
    const scenario_context *setting = self->setting;
    tuning_set set;
    bool whole = tuning_set_from_defines(kernel, self->found->str, &set);
    scenario_expect(setting, whole, kernel->name,
                    "%s gives only%s, which is not all of %s's parameters", call_text(self),
                    self->found->str, kernel->name);
    if (!whole)
        return;
    bool valid = tuning_set_is_valid(&set, NULL);
    scenario_expect(setting, valid, kernel->name,
                    "%s gives %s, which breaks the kernel's constraints", call_text(self),
                    tuning_set_text(&set));
    g_autoptr(GPtrArray) overrides = case_overrides(&(blas_case){.tuning = tuning_set_text(&set)});
    if (valid && override_call(setting->via, setting->device, self->type, overrides->pdata[0],
                               setting->result))
        scenario_compute(setting, self->where, phrase("s%s", kernel->sample),
                         phrase("with the parameters that %s found", self->row.name));
}

void cxx_check_tuner(const scenario_context *self) {
    g_auto(tuning) made = {0};
    if (!tune(&made, self, PRECISION_S, 0) || !succeeded(&made))
        return;
    g_auto(GStrv) kernels = names_split(made.row.kernels, " ");
    for (char **name = kernels; *name; name++)
        expect_usable(&made, kernel_find(*name));
}

static bool has_overrun(const outcome *result) {
    FOR_EACH_IN (const finding, each, result->findings)
        if (each->kind == FAILURE_OVERWRITE)
            return true;
    return false;
}

/* CLBlast's manual offers these functions for very small matrices. A tuner has a status for a size
   that it cannot take, and one for a size that none of the sets that it drew can. */
void cxx_check_small_tuning(const scenario_context *self) {
    static const size_t sizes[] = {100, 20, 8, 64};
    for (size_t i = 0; i < G_N_ELEMENTS(sizes) && !has_overrun(self->result); i++) {
        g_auto(tuning) made = {0};
        if (!tune(&made, self, PRECISION_S, sizes[i]))
            return;
        int status = made.returned.status;
        if (status != CLBlastInvalidDimension && status != CLBlastUnexpectedError)
            succeeded(&made);
    }
}

void cxx_check_tuned_precision(const scenario_context *self) {
    g_auto(tuning) made = {0};
    if (!tune(&made, self, PRECISION_C, 0) || !succeeded(&made))
        return;
    const char *built = strstr(made.built, " PRECISION=");
    scenario_expect(self, !built || strstr(made.built, phrase(" PRECISION=%d ", made.type->code)),
                    "PRECISION", "%s timed kernels that were built with%.*s", call_text(&made),
                    built ? (int)strcspn(built + 1, " ") + 1 : 0, built);
}
