#include "residence.h"

#include "buffers.h"
#include "capacity.h"

static bool host_supports(G_GNUC_UNUSED cl_device_id device, const precision *type) {
    return type->id != PRECISION_H;
}

static arithmetic host_arithmetic(G_GNUC_UNUSED cl_device_id device,
                                  G_GNUC_UNUSED const precision *type) {
    return (arithmetic){.on_host = true};
}

static size_t host_alignment(G_GNUC_UNUSED cl_device_id device) {
    return 1;
}

static bool host_holds(G_GNUC_UNUSED cl_device_id device, const blas_case *call, outcome *result) {
    return capacity_of_host_suffices(call, footprint_of(call, true), result);
}

static bool always(G_GNUC_UNUSED cl_device_id device) {
    return true;
}

const residence *residence_of(cl_device_id device) {
    static const residence on_device = {opencl_supports,   opencl_arithmetic,   buffer_alignment,
                                        capacity_suffices, opencl_runs_on_host, problem_new},
                           on_host = {host_supports, host_arithmetic, host_alignment,
                                      host_holds,    always,          problem_new_deferred};
    return device ? &on_device : &on_host;
}
