conform_library(protocol SOURCES dialect_message.c drivers.c outcome.c step_file.c USES conform_bindings conform_host)
