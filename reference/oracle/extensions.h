/* Plain loops for the routines that OpenBLAS lacks. */
#pragma once

#include "references.h"

reference_function extension_had, extension_im2col, extension_col2im, extension_convgemm;
