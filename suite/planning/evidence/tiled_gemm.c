#include "tiled_gemm.h"

#include "storage.h"

static bool is_whole(size_t size, size_t tile) {
    return tile && size % tile == 0;
}

bool tiled_gemm_uses_in_place(case_facts *facts, const blas_case *call, size_t operand) {
    const size_t *setting = call->setting;
    bool rotates = case_facts_number(facts, "gemmk") == 1;
    size_t mwg = case_facts_number(facts, "mwg"), nwg = case_facts_number(facts, "nwg");
    /* With GEMMK 1, releases differ in which tile belongs to which size. */
    bool m = is_whole(setting[SIZE_M], rotates ? MAX(mwg, nwg) : mwg),
         n = is_whole(setting[SIZE_N], rotates ? MAX(mwg, nwg) : nwg),
         k = is_whole(setting[SIZE_K], case_facts_number(facts, "kwg"));
    const struct {
        bool whole, wants_rows;
        size_t transposition;
    } operands[] = {{m && k, rotates, setting[A_TRANSPOSE]},
                    {k && n, true, setting[B_TRANSPOSE]},
                    {m && n, rotates, NOT_TRANSPOSED}};
    storage layout = storage_of(call, operand);
    bool by_rows = layout.row_major == (operands[operand].transposition == NOT_TRANSPOSED);
    return case_facts_launched(facts, "XgemmStridedBatched") && operands[operand].whole &&
           by_rows == operands[operand].wants_rows &&
           operands[operand].transposition != CONJUGATED && layout.step == layout.minimum_step;
}
