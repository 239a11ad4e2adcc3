#include "stages.h"

const binding_examiner python_examiner = {0};
