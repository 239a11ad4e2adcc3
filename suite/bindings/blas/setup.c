#include "binding_setup.h"

const binding_setup cblas_setup = {.calibrates = true}, fortran_setup = {.calibrates = true};
