# Read by ctest, with the variables that clblast_conform_add_tests sets.

# These options take one value, so the user's ARGUMENTS replace ours.
function(_clblast_conform_leave_out_given variable)
  set(kept "${${variable}}")
  foreach(argument IN LISTS arguments)
    if(argument MATCHES "^--(tier|cases|clblast|library|classpath|jobs|junit)(=|$)")
      string(REPLACE clblast library ours "${CMAKE_MATCH_1}")
      list(FILTER kept EXCLUDE REGEX "^--${ours}=")
    endif()
  endforeach()
  set(${variable} "${kept}" PARENT_SCOPE)
endfunction()

execute_process(COMMAND "${program}" list ${selection}
  OUTPUT_VARIABLE ids ERROR_QUIET RESULT_VARIABLE status)
if(NOT status EQUAL 0)
  # This entry fails, and says why.
  add_test("${prefix}clblast-conform.list" "${program}" list ${selection})
  set_tests_properties("${prefix}clblast-conform.list" PROPERTIES LABELS conformance)
  return()
endif()

function(_clblast_conform_entries_of variable ids)
  string(REGEX REPLACE "([^.\n]+)\\.[^.\n]+\\.([^.\n]+)\\.[^\n]+\n" "\\1.\\2;" entries "${ids}")
  string(REGEX REPLACE ";$" "" entries "${entries}")
  list(REMOVE_DUPLICATES entries)
  set(${variable} "${entries}" PARENT_SCOPE)
endfunction()

# The quick tier has only the device's tiles for most functions, and skips those on most devices.
# They share one entry.
string(REGEX REPLACE "[^\n]+\\.device_(gemm_)?tiles\n" "" other_ids "${ids}")
_clblast_conform_entries_of(entries "${other_ids}")
_clblast_conform_entries_of(only_tiles "${ids}")
list(REMOVE_ITEM only_tiles ${entries} "")
if(only_tiles)
  list(APPEND entries numeric.other_precisions)
  list(TRANSFORM only_tiles REPLACE "^(.+)\\.(.+)$" "\\1.*.\\2.*")
  list(JOIN only_tiles "," only_tiles)
endif()

foreach(entry IN LISTS entries)
  if(entry MATCHES "^(.+)\\.(.+)$")
    set(tests "${CMAKE_MATCH_1}.*.${CMAKE_MATCH_2}.*")
    if(entry STREQUAL "numeric.other_precisions")
      set(tests "${only_tiles}")
    endif()
    set(ours ${selection} ${options} --jobs=1 "--junit=${reports}/${prefix}${entry}.xml")
    _clblast_conform_leave_out_given(ours)
    add_test("${prefix}${entry}" "${program}" run ${ours} --test "${tests}" ${arguments})
    set_tests_properties("${prefix}${entry}" PROPERTIES
      LABELS "conformance;${CMAKE_MATCH_1};${CMAKE_MATCH_2}")
    # An application needs its own calls, so those fail if they cannot run.
    if(NOT "${ours};${arguments}" MATCHES "(^|;)--cases[=;]")
      set_tests_properties("${prefix}${entry}" PROPERTIES
        SKIP_REGULAR_EXPRESSION "\nNOTHING COULD RUN: ")
    endif()
  endif()
endforeach()
