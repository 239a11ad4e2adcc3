include("${PROJECT_SOURCE_DIR}/cmake/Embed.cmake")
conform_library(page
  SOURCES html.c html_calls.c html_data.c html_defects.c html_devices.c html_findings.c html_header.c
    html_page.c html_speed.c
  USES conform_view conform_host)
conform_embed(conform_page page_assets.h assets/explorer.html assets/page.css assets/dom.js
  assets/data.js assets/address.js assets/commands.js assets/grid.js assets/plot.js assets/list.js
  assets/page.js assets/devices.js)
