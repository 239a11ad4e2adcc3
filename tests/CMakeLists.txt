pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)
# The real library, which the faulty ones wrap.
find_library(CONFORM_CLBLAST_LIBRARY clblast REQUIRED)

# conform_test(NAME SOURCES ... [USES libraries] [NEEDS targets] [LABELS ...] [DEFINES ...])
# One cmocka program, and the ctest entry self.NAME.
function(conform_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;USES;NEEDS;LABELS;DEFINES")
  conform_executable(test_${name} SOURCES ${arg_SOURCES} USES conform_harness ${arg_USES})
  target_compile_definitions(test_${name} PRIVATE ${arg_DEFINES})
  add_dependencies(test_${name} clblast-conform ${arg_NEEDS})
  add_test(NAME self.${name} COMMAND test_${name})
  set_tests_properties(self.${name} PROPERTIES LABELS "self;${arg_LABELS}" TIMEOUT 1500
    SKIP_RETURN_CODE 77)
endfunction()

add_subdirectory(support)
file(GLOB lists CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" */CMakeLists.txt)
list(REMOVE_ITEM lists support/CMakeLists.txt)
foreach(list IN LISTS lists)
  get_filename_component(folder "${list}" DIRECTORY)
  add_subdirectory("${folder}")
endforeach()
