/* The numeric aspects with zeros, ties, infinities, denormals and scalars of every magnitude. */
#pragma once

#include "case_builder.h"

void special_zeros(case_builder *self);
void special_ties(case_builder *self);
void special_infinity(case_builder *self);
void special_denormals(case_builder *self);
void special_magnitudes(case_builder *self);

/* A case or two of each. */
void special_in_brief(case_builder *self);
