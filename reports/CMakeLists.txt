file(GLOB sources CONFIGURE_DEPENDS *.c)
include("${PROJECT_SOURCE_DIR}/cmake/Embed.cmake")
conform_library(reports
  SOURCES ${sources}
  USES conform_support PkgConfig::JANSSON PkgConfig::LIBXML2 m)
conform_embed(conform_reports page_assets.h page/explorer.html page/page.css
  page/dom.js page/data.js page/address.js page/commands.js page/grid.js page/plot.js page/list.js
  page/page.js)
