/* `run --changed`: which cases need not run, since a baseline does the same in them. */
#pragma once

#include "run.h"

/* For run_request.same. Neither library compiles anything. NULL on an error. */
GPtrArray *changes_survey(const run_request *request, const target *baseline, GError **error);
