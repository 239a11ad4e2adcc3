# Read by ctest, with the variables that clblast_conform_add_tests sets.
execute_process(COMMAND "${program}" list --tier "${tier}" OUTPUT_VARIABLE ids RESULT_VARIABLE status)
if(NOT status EQUAL 0)
  add_test("${prefix}clblast-conform.list" "${program}" list --tier "${tier}")
  return()
endif()

string(REGEX REPLACE "([a-z]+)\\.[a-z]+\\.([a-z0-9_]+)\\.[^\n]+\n" "\\1.\\2;" entries "${ids}")
list(REMOVE_DUPLICATES entries)
foreach(entry IN LISTS entries)
  if(entry MATCHES "^(.+)\\.(.+)$")
    add_test("${prefix}${entry}" "${program}" run --tier "${tier}" --jobs 1
      --test "${CMAKE_MATCH_1}.*.${CMAKE_MATCH_2}.*" --junit "${reports}/${prefix}${entry}.xml"
      ${options})
    set_tests_properties("${prefix}${entry}" PROPERTIES
      LABELS "conformance;${CMAKE_MATCH_1};${CMAKE_MATCH_2}"
      SKIP_REGULAR_EXPRESSION "NOTHING COULD RUN")
  endif()
endforeach()
