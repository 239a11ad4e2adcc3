#include "stages.h"

const binding_examiner cxx_examiner = {0};
