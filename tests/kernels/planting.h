/* Faults in one kernel of the system's CLBlast. */
#pragma once

/* The environment in which `text` stands before the kernel's name. */
#define BEFORE_KERNEL(kernel, text)                                                                \
    WORDS("LD_PRELOAD=" MUTATOR, "CONFORM_MUTATION_ORIGINAL=void " kernel "(",                     \
          "CONFORM_MUTATION_MUTATED=" text "\nvoid " kernel "(")

/* From that kernel on, a scalar `s` is 0 where the condition holds. */
#define TAKEN_FOR_ZERO(kernel, condition)                                                          \
    BEFORE_KERNEL(kernel, "\n#undef GetRealArg\n#define GetRealArg(s) ((" condition                \
                          ") ? (real)(0) : (s))")
