include("${PROJECT_SOURCE_DIR}/cmake/Embed.cmake")
conform_library(page
  SOURCES html.c html_data.c html_finding.c html_finding_list.c html_header.c html_page.c html_states.c
  USES conform_console conform_view conform_host)
conform_embed(conform_page page_assets.h assets/explorer.html assets/page.css assets/dom.js
  assets/data.js assets/address.js assets/commands.js assets/findings.js assets/grid.js assets/routines.js
  assets/devices.js assets/kernels.js assets/plot.js assets/list.js assets/page.js)
