conform_test(emulation_database SOURCES test_database.c USES conform_tuning)
foreach(topic IN ITEMS one_device all_devices)
  conform_test(emulation_${topic} SOURCES test_${topic}.c trees.c USES conform_trial
    NEEDS disguise conform_mutator LABELS faults preloads
    DEFINES DISGUISE_LIBRARY="$<TARGET_FILE:disguise>" MUTATOR="$<TARGET_FILE:conform_mutator>")
endforeach()
