# Read by ctest, with the variables that clblast_conform_add_tests sets.
execute_process(COMMAND "${program}" list ${selection}
  OUTPUT_VARIABLE ids ERROR_QUIET RESULT_VARIABLE status)
if(NOT status EQUAL 0)
  # This entry fails, and says why.
  add_test("${prefix}clblast-conform.list" "${program}" list ${selection})
  set_tests_properties("${prefix}clblast-conform.list" PROPERTIES LABELS conformance)
  return()
endif()

string(REGEX REPLACE "([^.\n]+)\\.[^.\n]+\\.([^.\n]+)\\.[^\n]+\n" "\\1.\\2;" entries "${ids}")
string(REGEX REPLACE ";$" "" entries "${entries}")
list(REMOVE_DUPLICATES entries)
foreach(entry IN LISTS entries)
  if(entry MATCHES "^(.+)\\.(.+)$")
    add_test("${prefix}${entry}" "${program}" run ${selection} --jobs 1
      --test "${CMAKE_MATCH_1}.*.${CMAKE_MATCH_2}.*" --junit "${reports}/${prefix}${entry}.xml"
      ${options})
    set_tests_properties("${prefix}${entry}" PROPERTIES
      LABELS "conformance;${CMAKE_MATCH_1};${CMAKE_MATCH_2}"
      SKIP_REGULAR_EXPRESSION "\nNOTHING COULD RUN: ")
  endif()
endforeach()
