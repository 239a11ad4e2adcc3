# Most broken libraries are a line of C and a linker option, so the tests build them as they go.
find_program(CONFORM_CLANG clang)
find_program(CONFORM_LLD lld)
file(GLOB llvm_folders /usr/lib/llvm-*/bin)
find_program(CONFORM_LIPO llvm-lipo HINTS ${llvm_folders})

conform_library(staging SOURCES staging.c USES conform_formats conform_harness PkgConfig::JANSSON)
target_compile_definitions(conform_staging PRIVATE C_COMPILER="${CMAKE_C_COMPILER}")

add_library(fake_driver SHARED fake_driver.c)
conform_compile_settings(fake_driver)
target_link_libraries(fake_driver PRIVATE conform_opencl_headers)
target_link_options(fake_driver PRIVATE "LINKER:-Bsymbolic")
# An auditor is loaded apart from the program, where a sanitizer's runtime cannot follow.
add_library(hide_library MODULE hide_library.c)
conform_compile_settings(hide_library)
target_compile_options(hide_library PRIVATE -fno-sanitize=all)
target_link_options(hide_library PRIVATE -fno-sanitize=all)

foreach(name IN ITEMS drivers surroundings clblast java jar)
  conform_test(doctor_${name} SOURCES test_${name}.c USES conform_staging
    NEEDS fake_driver hide_library
    DEFINES FAKE_DRIVER="$<TARGET_FILE:fake_driver>" HIDE_LIBRARY="$<TARGET_FILE:hide_library>"
      CLANG="${CONFORM_CLANG}" LLD="${CONFORM_LLD}" LIPO="${CONFORM_LIPO}")
endforeach()
foreach(name IN ITEMS input package python)
  conform_test(doctor_${name} SOURCES test_${name}.c USES conform_staging)
endforeach()
conform_test(doctor_causes SOURCES test_causes.c USES conform_staging conform_doctor
  NEEDS fake_driver DEFINES FAKE_DRIVER="$<TARGET_FILE:fake_driver>" LABELS preloads)
