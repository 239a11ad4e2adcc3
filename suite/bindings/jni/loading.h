/* The loading group: JOCLBlast in a JVM that is left to itself, as applications meet it. */
#pragma once

#include "binding_setup.h"

scenario_runner loading_run;
