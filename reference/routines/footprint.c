#include "footprint.h"

#include "compaction.h"
#include "storage.h"

#include <math.h>

/* The tiled GEMM kernel works on copies whose sides are rounded up to about this. */
enum { USUAL_TILE = 64 };

bool footprint_copies_whole(const function *called, size_t operand) {
    return routine_parameter(called->routine, DIAGONAL) && called->operands[operand]->role & OUT;
}

static double whole_tiles(size_t side) {
    return ceil((double)side / USUAL_TILE) * USUAL_TILE;
}

/* The elements of CLBlast's padded copies, which may all lie in one buffer. A product so thin that
   padding would more than double it is taken to run without copies. */
static double padded_copies(const blas_case *call) {
    double padded = 0, plain = 0;
    for (size_t i = 0; i < call->function->operand_count; i++) {
        storage layout = storage_of(call, i);
        padded += whole_tiles(layout.rows) * whole_tiles(layout.columns) * (double)layout.items;
        plain += (double)layout.rows * (double)layout.columns * (double)layout.items;
    }
    return routine_runs_kernel(call->function->routine, "Xgemm") ? fmin(padded, 2 * plain) : 0;
}

footprint footprint_of(const blas_case *call, bool uses_host_memory) {
    const precision *type = call->function->precision;
    double on_device = (double)(type->components * type->component_size);
    double in_doubles = (double)(type->components * sizeof(double));
    blas_case compact = compaction_of(call);
    double copies = padded_copies(call) * on_device, images = 0, doubles = 0;
    footprint needs = {.largest_buffer = copies};
    for (size_t i = 0; i < call->function->operand_count; i++) {
        double real = (double)storage_of(call, i).length * on_device;
        double kept = (double)storage_of(&compact, i).length;
        needs.largest_buffer = fmax(needs.largest_buffer, real);
        needs.device += real;
        if (footprint_copies_whole(call->function, i))
            copies += 2 * real;
        images += kept * on_device;
        /* Its inputs or their magnitudes; for an output also the results and their bounds. */
        doubles += kept * in_doubles * (call->function->operands[i]->role & OUT ? 3 : 1);
    }
    needs.device += copies;
    /* The library's copies are gone by the time that the images are read back. */
    needs.host = images + doubles + (uses_host_memory ? images + fmax(images, copies) : images);
    return needs;
}
