#include "binding_setup.h"

#define DECLARE(id, name, folder) extern const binding_setup name##_setup;
#define ADDRESS(id, name, folder) &name##_setup,

BINDINGS(DECLARE)
const binding_setup *const binding_setups[] = {BINDINGS(ADDRESS)};
