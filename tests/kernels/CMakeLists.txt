conform_test(kernel_routes SOURCES test_routes.c USES conform_plan)
conform_test(kernel_faults SOURCES test_faults.c NEEDS conform_mutator LABELS faults preloads
  DEFINES MUTATOR="$<TARGET_FILE:conform_mutator>")
conform_test(kernel_exploring SOURCES test_exploring.c USES conform_plan NEEDS conform_mutator
  LABELS faults preloads DEFINES MUTATOR="$<TARGET_FILE:conform_mutator>")
