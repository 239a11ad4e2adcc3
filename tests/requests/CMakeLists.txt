foreach(topic IN ITEMS defects named)
  conform_test(requests_${topic} SOURCES test_${topic}.c USES conform_trial PkgConfig::JANSSON
    NEEDS stand_in partial_stand_in LABELS faults)
endforeach()
