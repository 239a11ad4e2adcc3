/* The loading group: JOCLBlast in a JVM that is left to itself, as applications meet it. */
#pragma once

#include "session.h"

scenario_runner loading_run;
