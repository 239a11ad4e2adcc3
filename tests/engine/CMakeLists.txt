foreach(topic IN ITEMS every_command ledger files watched_processes)
  conform_test(engine_${topic} SOURCES test_${topic}.c USES conform_trial
    NEEDS application stand_in partial_stand_in LABELS faults preloads
    DEFINES APPLICATION="$<TARGET_FILE:application>")
endforeach()
conform_test(includes SOURCES test_includes.c)
