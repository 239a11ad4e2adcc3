#include "faults.h"

#include <clblast.h>
#include <dlfcn.h>

#include <iostream>
#include <stdexcept>
#include <string>

// The definition that `ours` hides, found by its mangled name.
template <typename Function> static Function *real(Function *ours) {
    Dl_info place;
    dladdr(reinterpret_cast<void *>(ours), &place);
    return reinterpret_cast<Function *>(dlsym(RTLD_NEXT, place.dli_sname));
}

namespace clblast {

template <>
StatusCode Axpy<float>(size_t n, float alpha, cl_mem x_buffer, size_t x_offset, size_t x_inc,
                       cl_mem y_buffer, size_t y_offset, size_t y_inc, cl_command_queue *queue,
                       cl_event *event) {
    if (fault_is("cxx_throws") && n == 0)
        throw std::length_error("n is 0");
    if (fault_is("cxx_streams"))
        std::cout << "Length " << n << std::endl; // NOLINT(performance-avoid-endl)
    const bool wrong = fault_is_for_caller(__builtin_return_address(0));
    return real(Axpy<float>)(n, wrong ? -alpha : alpha, x_buffer, x_offset, x_inc, y_buffer,
                             y_offset, y_inc, queue, event);
}

StatusCode RetrieveParameters(cl_device_id device, const std::string &kernel_name,
                              Precision precision,
                              std::unordered_map<std::string, size_t> &parameters) {
    if (fault_is("retrieval_throws") && !device)
        throw std::invalid_argument("no device");
    const StatusCode status = real(RetrieveParameters)(
        device, kernel_name,
        fault_is("retrieval_ignores_precision") ? Precision::kSingle : precision, parameters);
    if (fault_is("retrieval_wrong") && parameters.count("WPT"))
        parameters["WPT"] = 7;
    return status;
}

template <>
StatusCode TuneXdot<float>(cl_command_queue *queue, size_t n, double fraction,
                           std::unordered_map<std::string, size_t> &parameters) {
    if (fault_is("tuner_needs_whole_groups") && n % 64 != 0)
        return StatusCode::kUnknownError;
    const StatusCode status = real(TuneXdot<float>)(queue, n, fraction, parameters);
    if (fault_is("tuner_forgets_a_parameter"))
        parameters.erase("WGS2");
    if (fault_is("tuner_finds_a_harmful_set"))
        parameters["WGS1"] = 3;
    return status;
}

} // namespace clblast
