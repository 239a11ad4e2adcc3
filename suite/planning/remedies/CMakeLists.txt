conform_library(remedies SOURCES changed_calls.c remedies.c safe_sets.c USES conform_defects)
