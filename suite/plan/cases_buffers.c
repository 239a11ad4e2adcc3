/* The numeric aspects that are about where buffers end. */
#include "case_builder.h"

static void tight(case_builder *self) {
    for (size_t i = 0; i < builder_rounds(self, 8); i++) {
        blas_case call = builder_round_case(self, i);
        call.buffers = i == 0 || (i > 1 && builder_draw(self, 0, 1)) ? BUFFERS_BARE : BUFFERS_TIGHT;
        if (i % 3 != 1)
            builder_scatter(self, &call);
        builder_add(self, call);
    }
}

const aspect buffer_aspects[] = {
    {"tight", tight},
    {NULL},
};
