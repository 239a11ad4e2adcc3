conform_executable(clblast-conform FOLDER "${CONFORM_PROGRAM_FOLDER}"
  SOURCES affected_devices.c baseline.c command_bench.c command_compare.c command_defects.c command_devices.c
    command_doctor.c command_list.c command_merge.c command_replay.c command_run.c commands.c
    command_watch.c command_workaround.c
    defect_entry.c emit.c failed_report.c help.c main.c option_rows.c options.c options_read.c outputs.c
    spare_libraries.c
  USES conform_bench conform_coverage conform_doctor conform_junit conform_page conform_watch conform_workaround)
target_compile_definitions(clblast-conform PRIVATE CONFORM_VERSION="${PROJECT_VERSION}")
add_dependencies(clblast-conform conform_reproducer conform_worker)
add_executable(CLBlastConform::clblast-conform ALIAS clblast-conform)
if(CLBLAST_CONFORM_INSTALL)
  add_custom_command(TARGET clblast-conform POST_BUILD
    COMMAND clblast-conform --man-page > "${CONFORM_MAN_PAGE}"
    BYPRODUCTS "${CONFORM_MAN_PAGE}" VERBATIM)
endif()
