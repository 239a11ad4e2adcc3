include("${PROJECT_SOURCE_DIR}/cmake/Embed.cmake")
conform_library(reports
  SOURCES binding_results.c change.c change_groups.c change_rules.c comparison.c comparison_text.c
    console.c console_bindings.c console_defects.c console_devices.c defect_record.c
    device_table.c failure_rules.c html.c html_data.c html_defects.c html_devices.c
    html_findings.c html_header.c html_page.c junit_json.c
    junit_legacy.c junit_read.c junit_write.c merge.c merge_properties.c report.c report_notes.c
    console_speed.c html_calls.c html_speed.c report_verdict.c speed_record.c speed_verdict.c suite_pair.c
    watch_summary.c wording.c xml_events.c
  USES conform_bindings conform_host PkgConfig::LIBXML2 m)
conform_embed(conform_reports page_assets.h page/explorer.html page/page.css
  page/dom.js page/data.js page/address.js page/commands.js page/grid.js page/plot.js page/list.js
  page/page.js page/devices.js)
