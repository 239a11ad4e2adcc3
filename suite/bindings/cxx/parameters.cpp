// The two functions that take the standard library's containers.
#include "module.h"

#include <clblast.h>

#include <string>
#include <unordered_map>

using parameter_map = std::unordered_map<std::string, size_t>;

// Weak, so that the module loads with a library that lacks them.
// NOLINTBEGIN(readability-redundant-declaration,readability-named-parameter)
namespace clblast {
[[gnu::weak]] StatusCode OverrideParameters(cl_device_id, const std::string &, Precision,
                                            const parameter_map &);
[[gnu::weak]] StatusCode RetrieveParameters(cl_device_id, const std::string &, Precision,
                                            parameter_map &);
} // namespace clblast
// NOLINTEND(readability-redundant-declaration,readability-named-parameter)

template <typename Function>
static int call_on_kernel(Function *function, const call_value *values, parameter_map &parameters) {
    return static_cast<int>(function(
        static_cast<cl_device_id>(values[0].pointer), static_cast<const char *>(values[1].pointer),
        static_cast<clblast::Precision>(values[2].integer), parameters));
}

const void *override_address() noexcept {
    return reinterpret_cast<const void *>(&clblast::OverrideParameters);
}

int override_parameters(const call_value *values) {
    parameter_map parameters;
    for (size_t i = 0; i < values[3].integer; i++)
        parameters[static_cast<const char *const *>(values[4].pointer)[i]] =
            static_cast<const size_t *>(values[5].pointer)[i];
    return call_on_kernel(clblast::OverrideParameters, values, parameters);
}

static int retrieve_parameters(const call_value *values) {
    parameter_map parameters;
    const int status = call_on_kernel(clblast::RetrieveParameters, values, parameters);
    const auto *receiver = static_cast<const cxx_receiver *>(values[3].pointer);
    for (const auto &[name, value] : parameters)
        receiver->add(name.c_str(), value, receiver->context);
    return status;
}

const cxx_function conform_cxx_retrieval = {
    reinterpret_cast<const void *>(&clblast::RetrieveParameters), retrieve_parameters};
