#include "expected_status.h"

#include <clblast_c.h>

typedef struct {
    char letter;
    int invalid, step, memory;
} operand_codes;

/* HAD's z had y's codes until CLBlast 1.7.0 gave it its own, which older headers lack. */
static const operand_codes codes[] = {
    {'A', CLBlastInvalidMatrixA, CLBlastInvalidLeadDimA, CLBlastInsufficientMemoryA},
    {'B', CLBlastInvalidMatrixB, CLBlastInvalidLeadDimB, CLBlastInsufficientMemoryB},
    {'C', CLBlastInvalidMatrixC, CLBlastInvalidLeadDimC, CLBlastInsufficientMemoryC},
    {'X', CLBlastInvalidVectorX, CLBlastInvalidIncrementX, CLBlastInsufficientMemoryX},
    {'Y', CLBlastInvalidVectorY, CLBlastInvalidIncrementY, CLBlastInsufficientMemoryY},
    {'Z', -2038, -2037, -2036},
    {'Z', CLBlastInvalidVectorY, CLBlastInvalidIncrementY, CLBlastInsufficientMemoryY},
    {'S', CLBlastInvalidVectorScalar, ANY_REFUSAL, CLBlastInsufficientMemoryScalar},
    {'?', ANY_REFUSAL, ANY_REFUSAL, ANY_REFUSAL},
};

void expected_statuses(const blas_case *call, int *statuses) {
    const argument *which = call->broken;
    const parameter *row = which->parameter;
    if (call->breakage == BREAK_WRAP || call->breakage == BREAK_NEGATIVE ||
        call->breakage == BREAK_ABSENT) {
        *statuses = ANY_REFUSAL;
    } else if (which->type == ARGUMENT_QUEUE) {
        *statuses = CLBlastInvalidCommandQueue;
    } else if (which->part == PART_TEMPORARY) {
        *statuses = CLBlastInsufficientMemoryTemp;
    } else if (which->part == PART_SETTING) {
        *statuses = row->kind == BATCH_COUNT         ? CLBlastInvalidBatchCount
                    : parameter_is_window(row->kind) ? ANY_REFUSAL
                                                     : CLBlastInvalidDimension;
    } else {
        for (const operand_codes *each = codes; each < codes + G_N_ELEMENTS(codes); each++)
            if (each->letter == (row->codes ? row->codes : g_ascii_toupper(row->name[0])))
                *statuses++ = which->part == PART_STEP       ? each->step
                              : call->breakage == BREAK_NULL ? each->invalid
                                                             : each->memory;
    }
}
