/* How standalone programs are written for one binding. Its folder has the template, which defines
   the helpers that source_operands.c calls. */
#pragma once

#include "binding.h"
#include "source.h"

enum { MOST_TEMPLATE_PARTS = 4 };

/* For source_call. In a pattern, @type@ and @items@ are filled in. */
typedef struct {
    const char *(*function)(const function *called);
    const char *(*option)(const option_type *type, size_t value);
    /* The @type@ of a complex scalar, and of a list of scalars. */
    const char *(*scalar_type)(const function *called, const argument *which);
    void (*append_real)(GString *text, const precision *type, double value);
    const char *size_type, *largest_size;
    /* Patterns. */
    const char *list, *complex_alone, *complex_in_list;
    const char *null_queue, *null_buffer;
    /* The argument that takes the answer of a size query, which goes to temp_size[0]. */
    const char *size_answer;
} call_syntax;

struct language {
    /* The parts of the template, in order. */
    const unsigned char *parts[MOST_TEMPLATE_PARTS];
    /* How many levels the main function's statements are indented. */
    int depth;

    /* What comes before a new operand's name, and before one that is passed to a helper. */
    const char *declare, *address_of;
    const char *null, *end_of_statement, *comment; /* the last has a place for @items@ */
    const char *after_long_number;
    /* The helpers are named checkValues, and not check_values. */
    bool camel_case;
    /* What surrounds an array of doubles. If NULL, the helper `numbers` reads them from strings. */
    const char *open_numbers, *close_numbers;

    /* It has the helper `spread`, for operands that are nearly all gaps. */
    bool can_spread;

    call_syntax syntax;
    void (*call)(const source *self, const function *called);
    /* NULL if it cannot apply kernel parameters. */
    void (*override)(const source *self, const case_override *one);
    /* The statement that declares temp_size; and the type that temp_size[0] is cast to. */
    const char *declare_temp_size, *length_type;

    /* Sets the template's values that only it has, status_wanted and status_test among them. */
    void (*describe)(GHashTable *values, const source *from);
    /* Why it cannot make a call that its binding might; NULL if it can. May be NULL itself. */
    const char *(*cannot_express)(const blas_case *call);
};

/* The members that all languages have in common whose programs are C. */
#define STATEMENTS_IN_C                                                                            \
    .depth = 1, .declare = "operand ", .address_of = "&", .null = "NULL", .end_of_statement = ";", \
    .comment = "/* @items@ */", .after_long_number = "L", .open_numbers = "(const double[]){",     \
    .close_numbers = "}"

/* And those of the languages that call functions of BLAS. */
const char *source_blas_scalar_type(const function *called, const argument *which);
#define BLAS_IN_C                                                                                  \
    .parts = {arrays_c_in, checks_c_in, run_c_in}, STATEMENTS_IN_C,                                \
    .syntax = {.scalar_type = source_blas_scalar_type,                                             \
               .append_real = source_append_real_in_c,                                             \
               .complex_alone = "(const @type@[]){@items@}"}

#define LANGUAGE_DECLARATION(id, name, folder) extern const language name##_language;
BINDINGS(LANGUAGE_DECLARATION)
