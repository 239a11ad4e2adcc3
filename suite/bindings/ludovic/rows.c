/* dev.ludovic.netlib, the BLAS of Spark and Breeze, through each of its implementations. */
#include "../jvm/java_options.h"
#include "binding.h"
#include "blas_api.h"
#include "implementations.h"
#include "methods.h"
#include "scenarios.h"

static const scenario scenarios[] = {LUDOVIC_SCENARIOS(SCENARIO_ROW){0}};

static const char *method_name(const function *called) {
    return called->name;
}

#define JARS_OPTION                                                                                \
    {                                                                                              \
        .name = "ludovic", .value = "LIST",                                                        \
        .help = "The jars of dev.ludovic.netlib:blas and of F2J (arpack_combined_all), with ':' "  \
                "between them. The default is those fetched at set-up."                            \
    }

#define DEFINE_ROW(word, class, native, module)                                                    \
    const binding word##_binding = {                                                               \
        .name = #word,                                                                             \
        .title = (class),                                                                          \
        .label = (class),                                                                          \
        .language = "java",                                                                        \
        .capabilities = CAN_ANY_BLAS | CAN_CBLAS | CAN_NEGATIVE_SIZES | CAN_NULL_REFERENCES |      \
                        CAN_SIZED_OPERANDS,                                                        \
        .wraps = (native) ? "fortran" : NULL,                                                      \
        .product = "dev.ludovic.netlib",                                                           \
        .product_key = "ludovic",                                                                  \
        .runtime = "Java",                                                                         \
        .options = {[JAVA_CLASSPATH] = JARS_OPTION, [JAVA_HOME] = JAVA_HOME_OPTION},               \
        .on_request = true,                                                                        \
        .independent = !(native),                                                                  \
        .own_process = true,                                                                       \
        .symbol = method_name,                                                                     \
        .cannot_express = methods_cannot_express,                                                  \
        .adapt = blas_api_store_by_columns,                                                        \
        .exception_for = methods_exception_for,                                                    \
        .scenarios = scenarios,                                                                    \
    };

IMPLEMENTATIONS(DEFINE_ROW)
