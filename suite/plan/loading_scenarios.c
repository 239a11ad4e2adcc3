#include "scenarios.h"

const scenario loading_scenarios[] = {
    {0},
};
