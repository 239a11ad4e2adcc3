#include "binding_setup.h"

const binding_setup netlib_setup = {0};
