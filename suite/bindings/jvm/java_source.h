/* What all standalone programs in Java have in common. */
#pragma once

#include "judging_in_java.h"
#include "language.h"

/* The members of a language. `opening` begins the class, and defines Operand, upload, download and
   run. */
#define IN_JAVA(opening)                                                                           \
    .parts = {opening, judging_java_in}, .depth = 2, .declare = "Operand ", .address_of = "",      \
    .null = "null", .end_of_statement = ";", .comment = "// @items@", .after_long_number = "L",    \
    .camel_case = true

void java_append_real(GString *text, const precision *type, double value);

/* Sets the template's values for the case's type of number. */
void java_describe_numbers(GHashTable *values, const blas_case *call);
