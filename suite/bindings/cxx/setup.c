#include "binding_setup.h"

const binding_setup cxx_setup = {0};
