/* Plain loops for the routines that OpenBLAS lacks, or does not compute accurately everywhere. */
#pragma once

#include "references.h"

reference_function extension_nrm2, extension_had, extension_im2col, extension_col2im,
    extension_convgemm;
