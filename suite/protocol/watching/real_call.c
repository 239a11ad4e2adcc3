#include "real_call.h"

#include "case_text.h"

#include <CL/cl_half.h>
#include <string.h>

G_STATIC_ASSERT((int)AGENT_ARGUMENTS == MAX_ARGUMENTS && (int)AGENT_OPERANDS == MAX_OPERANDS);

static const argument *argument_for(const function *called, case_part part, size_t operand,
                                    parameter_kind kind) {
    for (const argument *each = called->arguments;
         each < called->arguments + called->argument_count; each++)
        if (each->part == part && (kind ? each->parameter->kind == kind : each->operand == operand))
            return each;
    return NULL;
}

static uint64_t value_of(const real_call *self, const argument *which) {
    return self->message->call.values[which - self->function->arguments];
}

binding_id real_call_binding(const seen_call *seen) {
    FOR_EACH_BINDING (id)
        if (seen->on_host && bindings[id]->on_host)
            return id;
    return BINDING_REFERENCE;
}

static bool follows_cblas(const real_call *self) {
    return binding_can(bindings[real_call_binding(&self->message->call)], CAN_CBLAS);
}

storage real_call_storage(const real_call *self, size_t operand) {
    storage layout = storage_of(&self->shape, operand);
    size_t lines = layout.row_major ? layout.rows : layout.columns;
    layout.step -= self->shortfalls[operand];
    layout.extent -= self->shortfalls[operand] * (lines - 1);
    layout.length = layout.stride = layout.extent;
    return layout;
}

bool real_call_uses(const real_call *self, size_t operand) {
    if (!self->shape.empty)
        return true;
    blas_case longer = self->shape;
    for (parameter_kind kind = SIZE_M; kind <= SIZE_K; kind++)
        longer.setting[kind] += self->shape.empty >> kind & 1;
    storage own = storage_of(&self->shape, operand), other = storage_of(&longer, operand);
    return !case_does_nothing(&self->shape) && own.rows == other.rows &&
           own.columns == other.columns;
}

static double load_part(const precision *type, const unsigned char *bytes) {
    union {
        cl_half half;
        float single;
        double whole;
    } number;
    memcpy(&number, bytes, type->component_size);
    return type->id == PRECISION_H                 ? cl_half_to_float(number.half)
           : type->component_size == sizeof(float) ? number.single
                                                   : number.whole;
}

static double complex load_scalar(const function *called, const argument *which,
                                  const unsigned char *bytes, size_t item) {
    size_t parts = function_scalar_components(called, which),
           size = called->precision->component_size;
    bytes += item * parts * size;
    return CMPLX(load_part(called->precision, bytes),
                 parts == 2 ? load_part(called->precision, bytes + size) : 0);
}

double complex real_call_scalar(const real_call *self, parameter_kind which, size_t item) {
    const argument *scalar = argument_for(self->function, PART_SCALAR, 0, which);
    if (!scalar)
        return 1;
    const unsigned char *list = self->lists[scalar - self->function->arguments];
    return load_scalar(self->function, scalar,
                       list ? list : self->message->call.scalars[which == BETA], list ? item : 0);
}

size_t real_call_offset(const real_call *self, size_t operand, size_t item) {
    const argument *offset = argument_for(self->function, PART_OFFSET, operand, 0),
                   *stride = argument_for(self->function, PART_STRIDE, operand, 0);
    if (offset->type == ARGUMENT_SIZE)
        return value_of(self, offset) + (stride ? item * value_of(self, stride) : 0);
    const unsigned char *list = self->lists[offset - self->function->arguments];
    size_t listed = item * storage_of(&self->shape, operand).extent;
    if (list)
        memcpy(&listed, list + item * sizeof listed, sizeof listed);
    return listed;
}

uint64_t real_call_handle(const real_call *self, size_t operand) {
    return value_of(self, argument_for(self->function, PART_BUFFER, operand, 0));
}

size_t real_call_element_size(const real_call *self, size_t operand) {
    const precision *type = self->function->precision;
    return self->function->operands[operand]->kind == INDEX
               ? sizeof(uint32_t)
               : type->components * type->component_size;
}

void real_call_range(const real_call *self, size_t operand, size_t *start, size_t *end) {
    bool listed = self->function->routine->batching == BATCH_LISTED;
    size_t last = 0;
    *start = SIZE_MAX;
    /* The extremes of a strided batch are its ends. */
    for (size_t item = 0; item < self->items;
         item += listed || item + 1 == self->items ? 1 : self->items - 1) {
        *start = MIN(*start, real_call_offset(self, operand, item));
        last = MAX(last, real_call_offset(self, operand, item));
    }
    *end = last > CASE_MAX_ELEMENTS ? SIZE_MAX : last + real_call_storage(self, operand).extent;
    if (!real_call_uses(self, operand))
        *end = *start;
}

/* -1 for a number that is none of the option's values. */
static int position_of(const option_type *type, uint64_t number) {
    for (int i = 0; type->words[i]; i++)
        if (type->numbers[i] == number)
            return i;
    return -1;
}

static bool read_setting(real_call *self, const argument *which, GError **error) {
    parameter_kind kind = which->parameter->kind;
    uint64_t value = value_of(self, which);
    if (parameter_is_option(kind)) {
        const option_type *type = parameter_option_type(kind);
        const host_convention *own = bindings[real_call_binding(&self->message->call)]->on_host;
        int position = position_of(type, own ? own->option_number(kind, value) : value);
        self->shape.setting[kind] = (size_t)position;
        return position >= 0 || fail(error, "%s is %" G_GUINT64_FORMAT ", which is no %s",
                                     which->name, value, type->type);
    }
    if (value == 0 && follows_cblas(self) && case_can_be_empty(which)) {
        self->shape.empty |= 1U << kind;
        return true;
    }
    self->shape.setting[kind] = value;
    return (value >= parameter_minimum(kind) && value <= CASE_MAX_ELEMENTS) ||
           fail(error, "%s is %" G_GINT64_FORMAT "%s", which->name, (gint64)value,
                value ? ", which cannot be meant" : ", and CLBlast takes no size of 0");
}

/* CLBlast lets the lines of an input overlap in a listed batch, on purpose. */
static bool takes_any_step(const function *called, const argument *which) {
    return called->routine->batching == BATCH_LISTED && which->part == PART_STEP &&
           which->parameter->kind == MATRIX && which->parameter->role == IN;
}

static bool read_step(real_call *self, const argument *which, GError **error) {
    uint64_t value = value_of(self, which);
    size_t least = case_value(&self->shape, which);
    if (value < least && takes_any_step(self->function, which)) {
        self->shortfalls[which->operand] = least - value;
        return true;
    }
    if ((int64_t)value < 0 && follows_cblas(self) && case_can_be_reversed(self->function, which)) {
        self->shape.reversed |= 1U << which->operand;
        value = -value;
    }
    if (value > CASE_MAX_ELEMENTS)
        return fail(error, "%s is %" G_GINT64_FORMAT ", and CLBlast takes no negative or huge step",
                    which->name, (gint64)value);
    return which->part != PART_STEP || case_set_step(&self->shape, which, value, error);
}

static bool find_lists(real_call *self, const unsigned char *lists, GError **error) {
    const function *called = self->function;
    size_t used = 0;
    for (const argument *each = called->arguments;
         each < called->arguments + called->argument_count; each++) {
        if (each->type != ARGUMENT_SIZES && each->type != ARGUMENT_SCALARS)
            continue;
        if (!value_of(self, each))
            return fail(error, "%s is a null pointer", each->name);
        size_t size =
            self->items *
            (each->type == ARGUMENT_SIZES ? sizeof(size_t) : real_call_element_size(self, 0));
        self->lists[each - called->arguments] =
            used + size <= self->message->extra ? lists + used : NULL;
        used += size;
    }
    return true;
}

bool real_call_read(real_call *self, const agent_message *message, const unsigned char *lists,
                    GError **error) {
    const function *called = function_at(message->call.function);
    const argument *end = called->arguments + called->argument_count;
    *self = (real_call){.function = called, .message = message, .shape = case_smallest(called)};
    for (const argument *each = called->arguments; each < end; each++)
        if (each->part == PART_SETTING && !read_setting(self, each, error))
            return false;
    self->items = case_batches(&self->shape);
    if (!case_check(&self->shape, error))
        return false;
    if (called->routine->batching != SINGLE_CALL)
        self->shape.setting[BATCH_COUNT] = 1;
    for (const argument *each = called->arguments; each < end; each++)
        if ((each->part == PART_STEP || each->part == PART_STRIDE) && !read_step(self, each, error))
            return false;
    self->shape.alpha = real_call_scalar(self, ALPHA, 0);
    self->shape.beta = real_call_scalar(self, BETA, 0);
    return find_lists(self, lists, error);
}

/* Keeps a change only if the case stays valid. */
static void keep_if_valid(blas_case *call, const blas_case *changed) {
    if (case_check(changed, NULL))
        *call = *changed;
}

static void place(const real_call *self, const argument *field, blas_case *call) {
    size_t start = 0, end = 0, extent = real_call_storage(self, field->operand).extent;
    real_call_range(self, field->operand, &start, &end);
    blas_case changed = *call;
    if (field->part == PART_OFFSET)
        *case_slot(&changed, field) = start;
    else if (self->items == 1 || end == SIZE_MAX ||
             !case_set_step(&changed, field, (end - extent - start) / (self->items - 1), NULL))
        return;
    keep_if_valid(call, &changed);
}

/* Arrays whose elements lie among each other's become parts of one buffer. */
static void share_arrays(const real_call *self, size_t first, blas_case *call) {
    const seen_buffer *arrays = self->message->buffers;
    size_t size = real_call_element_size(self, first);
    blas_case changed = *call;
    for (size_t i = 0; i < self->function->operand_count; i++) {
        uint64_t distance = arrays[i].origin - arrays[first].origin;
        if (distance % size == 0 && distance / size < real_call_storage(self, first).extent) {
            changed.shared |= 1U << i;
            changed.placement[i].offset = distance / size;
        }
    }
    keep_if_valid(call, &changed);
}

static void share_buffer(const real_call *self, size_t first, blas_case *call) {
    const function *called = self->function;
    blas_case changed = *call;
    for (size_t i = 0; i < called->operand_count; i++)
        changed.shared |= (unsigned)(real_call_handle(self, first) == real_call_handle(self, i))
                          << i;
    keep_if_valid(call, &changed);
}

blas_case real_call_case(const real_call *self) {
    const function *called = self->function;
    blas_case call = self->shape;
    if (called->routine->batching != SINGLE_CALL)
        call.setting[BATCH_COUNT] = self->items;
    for (const argument *field = called->fields; field < called->fields + called->field_count;
         field++)
        if (field->part == PART_OFFSET || field->part == PART_STRIDE)
            place(self, field, &call);
    for (size_t i = 0; i < called->operand_count && !call.shared; i++)
        (self->message->call.on_host ? share_arrays : share_buffer)(self, i, &call);
    return call;
}

char *real_call_arguments(const seen_call *seen) {
    const function *called = function_at(seen->function);
    GString *text = g_string_new(called->name);
    for (size_t i = 0; i < called->argument_count; i++) {
        const argument *each = &called->arguments[i];
        const option_type *type =
            each->type == ARGUMENT_OPTION ? parameter_option_type(each->parameter->kind) : NULL;
        int position = type ? position_of(type, seen->values[i]) : -1;
        if (position >= 0) {
            g_string_append_printf(text, " %s=%s", each->name, type->words[position]);
        } else if (type || (each->type == ARGUMENT_SIZE &&
                            (seen->values[i] || each->part != PART_OFFSET))) {
            g_string_append_printf(text, " %s=%" G_GINT64_FORMAT, each->name,
                                   (gint64)seen->values[i]);
        } else if (each->type == ARGUMENT_SCALAR) {
            g_string_append_printf(text, " %s=", each->name);
            case_append_number(
                text, called->precision,
                load_scalar(called, each, seen->scalars[each->parameter->kind == BETA], 0));
        }
    }
    return g_string_free(text, false);
}
