# Read by find_package(CLBlastConform).
include("${CMAKE_CURRENT_LIST_DIR}/CLBlastConformTargets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/AddTests.cmake")
