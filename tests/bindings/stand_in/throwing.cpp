#include "faults.h"

#include <stdexcept>
#include <string>

void throw_status(int status) {
    throw std::runtime_error("CLBlast returned with error code " + std::to_string(status));
}
