/* The words of BLAS, CBLAS and their kin for what a case's text calls otherwise. */
#pragma once

#include "function.h"

/* The function that is called `cblas_sgemm`, `sgemm_` or `cblas_cdotu_sub`; or NULL. */
const function *blas_words_function(const char *word);

/* Whether `word` is another name of the argument, as `incx`, `lda`, `transa` and `uplo` are. */
bool blas_words_name(const argument *which, const char *word);

/* The position among the option's values of `T`, `CblasTrans`, `112` and the like; or -1. */
int blas_words_value(parameter_kind option, const char *word);
