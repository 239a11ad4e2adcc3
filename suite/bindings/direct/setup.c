#include "binding_setup.h"

const binding_setup direct_setup = {.calibrates = true};
