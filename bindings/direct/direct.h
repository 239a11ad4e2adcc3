/* Calls through the C API of the library that library_load loaded. */
#pragma once

#include "binding.h"

extern const binding direct_binding;
