foreach(name IN ITEMS folders other_devices outputs)
  conform_test(${name} SOURCES test_${name}.c USES conform_trial conform_engine
    NEEDS fake_driver stand_in DEFINES FAKE_DRIVER="$<TARGET_FILE:fake_driver>")
endforeach()
