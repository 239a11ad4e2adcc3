#include "stages.h"

const binding_examiner netlib_examiner = {0};
