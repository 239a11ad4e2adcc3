/* What the command line says about JOCLBlast. */
#pragma once

#include "../jvm/java_options.h"

/* What --clblast calls the copy of CLBlast in the jar. */
#define JAVA_BUNDLED "bundled"
