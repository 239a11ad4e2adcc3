# A BLAS whose names begin with PREFIX, with those types of integer and of sdot_.
function(ludovic_stand_in name prefix integer sdot_result)
  add_library(ludovic_${name} MODULE stand_in.c)
  conform_compile_settings(ludovic_${name})
  target_link_libraries(ludovic_${name} PRIVATE PkgConfig::GLIB m)
  target_compile_definitions(ludovic_${name} PRIVATE
    PREFIX=${prefix} INTEGER=${integer} SDOT_RESULT=${sdot_result})
endfunction()
ludovic_stand_in(plain "" int32_t float)
ludovic_stand_in(wide "" int64_t float)
ludovic_stand_in(prefixed vendor_ int32_t float)
ludovic_stand_in(f2c "" int32_t double)
add_library(ludovic_only_c MODULE only_c.c)
conform_compile_settings(ludovic_only_c)

foreach(topic IN ITEMS defects faults programs setup)
  conform_test(ludovic_${topic} SOURCES test_${topic}.c java_blas.c
    USES conform_formats conform_protocol
    NEEDS ludovic_plain ludovic_wide ludovic_prefixed ludovic_f2c ludovic_only_c
    DEFINES STAND_INS="$<TARGET_FILE_DIR:ludovic_plain>")
endforeach()
