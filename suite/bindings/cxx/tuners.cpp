// Calls the Tune functions. They are weak, so that the module loads with a library that lacks them.
#include "module.h"

#include <clblast.h>

#include <complex>
#include <string>
#include <unordered_map>

using parameter_map = std::unordered_map<std::string, size_t>;

#define TYPES_N size_t
#define TYPES_MN size_t, size_t
#define TYPES_MNK size_t, size_t, size_t
#define VALUES_N asked.n
#define VALUES_MN asked.m, asked.n
#define VALUES_MNK asked.m, asked.n, asked.k

// NOLINTBEGIN(readability-named-parameter,bugprone-macro-parentheses)
#define DECLARATION(name, type, sizes)                                                             \
    template <>                                                                                    \
    [[gnu::weak]] StatusCode name<type>(cl_command_queue *, TYPES_##sizes, double,                 \
                                        parameter_map &);
#define DECLARATIONS(name, subject, sizes, ...)                                                    \
    DECLARATION(name, float, sizes) DECLARATION(name, std::complex<float>, sizes)

namespace clblast {
CXX_TUNERS(DECLARATIONS)
}

static int hand_over(clblast::StatusCode status, const parameter_map &found,
                     const cxx_receiver &receiver) {
    for (const auto &[name, value] : found)
        receiver.add(name.c_str(), value, receiver.context);
    return static_cast<int>(status);
}

#define CALL(name, type, sizes)                                                                    \
    {                                                                                              \
        reinterpret_cast<const void *>(&clblast::name<type>), [](const call_value *values) {       \
            const auto &asked = *static_cast<const cxx_tuning *>(values[0].pointer);               \
            parameter_map found;                                                                   \
            const clblast::StatusCode status =                                                     \
                clblast::name<type>(static_cast<cl_command_queue *>(asked.queue), VALUES_##sizes,  \
                                    asked.fraction, found);                                        \
            return hand_over(status, found, asked.receiver);                                       \
        }                                                                                          \
    }
#define CALLS(name, subject, sizes, ...)                                                           \
    {CALL(name, float, sizes), CALL(name, std::complex<float>, sizes)},
// NOLINTEND(readability-named-parameter,bugprone-macro-parentheses)

const cxx_tuner conform_cxx_tuners[] = {CXX_TUNERS(CALLS)};
