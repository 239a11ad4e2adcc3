#include "stages.h"

const binding_examiner direct_examiner = {0};
