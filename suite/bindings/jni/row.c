/* JOCLBlast, the Java binding, through JNI. */
#include "binding.h"
#include "java_options.h"
#include "scenarios.h"

const binding jni_binding = {
    .name = "jni",
    .title = "JOCLBlast",
    .label = "Java",
    .capabilities = CAN_QUEUES | CAN_SIZED_OPERANDS | CAN_NUMBERED_OPTIONS | CAN_NULL_HANDLES |
                    CAN_OVERRIDE | CAN_CONTROL_CACHE | CAN_NEGATIVE_SIZES | CAN_NULL_REFERENCES |
                    CAN_SHORT_LISTS | CAN_SWITCH_EXCEPTIONS,
    .wraps = "direct",
    .product = "JOCLBlast",
    .product_key = "joclblast",
    .runtime = "Java",
    .options = {[JAVA_CLASSPATH] = {.name = "classpath",
                                    .value = "LIST",
                                    .help = "The JOCLBlast and JOCL jars, with ':' between them. "
                                            "The default is those fetched at set-up."},
                [JAVA_HOME] = JAVA_HOME_OPTION},
    .language = "java",
    .scenarios = (const scenario[]){JNI_SCENARIOS(SCENARIO_ROW) LOADING_SCENARIOS(SCENARIO_ROW){0}},
};
