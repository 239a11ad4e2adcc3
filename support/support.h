/* What nearly every file uses. */
#pragma once

#include "each.h"
#include "fail.h"
#include "heap.h"
#include "names.h"
#include "text.h"
