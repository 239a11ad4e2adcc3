#include "device.h"

#include <string.h>

device *device_new(blas_case call, arithmetic kind) {
    device *self = g_new0(device, 1);
    self->problem = problem_new(&call, kind, 128);
    self->text = g_string_new(NULL);
    for (size_t i = 0; i < self->problem->operand_count; i++)
        self->images[i] =
            g_memdup2(self->problem->operands[i].image, self->problem->operands[i].image_size);
    return self;
}

void device_free(device *self) {
    for (size_t i = 0; i < MAX_OPERANDS; i++)
        g_free(self->images[i]);
    problem_free(self->problem);
    g_string_free(self->text, true);
    g_free(self);
}

static void *address(const device *self, size_t operand, ptrdiff_t position) {
    const problem_operand *described = &self->problem->operands[operand];
    return self->images[described->owner] + described->guard_size +
           position * (ptrdiff_t)described->element_size;
}

double complex device_read(const device *self, size_t operand, ptrdiff_t position) {
    const precision *type = self->problem->precision;
    const void *element = address(self, operand, position);
    return CMPLX(element_load(type, element, 0),
                 type->components == 2 ? element_load(type, element, 1) : 0);
}

void device_write(device *self, size_t operand, ptrdiff_t position, double complex value) {
    const precision *type = self->problem->precision;
    const parameter *row = self->problem->operands[operand].storage.parameter;
    void *element = address(self, operand, position);
    if (row->kind == INDEX) {
        *(uint32_t *)element = (uint32_t)creal(value);
        return;
    }
    element_store(type, element, 0, creal(value));
    if (type->components == 2 && !row->real)
        element_store(type, element, 1, cimag(value));
}

void device_write_expected(device *self) {
    for (size_t i = 0; i < self->problem->operand_count; i++) {
        const problem_operand *operand = &self->problem->operands[i];
        for (storage_cursor at = {0}; operand->expected && storage_next(&operand->storage, &at);)
            device_write(
                self, i, (ptrdiff_t)at.index,
                element_get(operand->expected, self->problem->precision->components, at.index));
    }
}

static void listen(judged_fault fault, G_GNUC_UNUSED const char *operand, const char *text,
                   void *pointer) {
    device *self = pointer;
    self->faults |= 1U << fault;
    g_string_append_printf(self->text, "%s\n", text);
}

unsigned device_judge(device *self, bool computed) {
    self->worst_fraction = judge_images(self->problem, self->images, computed, listen, self);
    return self->faults;
}

void assert_faults(device *self, unsigned faults) {
    if (device_judge(self, true) != faults)
        fail_msg("%s: faults %u, not %u\n%s", text_of(&self->problem->call), self->faults, faults,
                 self->text->str);
}
