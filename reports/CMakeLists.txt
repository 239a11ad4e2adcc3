include("${PROJECT_SOURCE_DIR}/cmake/Embed.cmake")
conform_library(reports
  SOURCES change_groups.c comparison.c comparison_text.c console.c html.c junit_read.c junit_write.c
    merge.c merge_properties.c report.c xml_events.c
  USES conform_support PkgConfig::JANSSON PkgConfig::LIBXML2 m)
conform_embed(conform_reports page_assets.h page/explorer.html page/page.css page/page.js)
