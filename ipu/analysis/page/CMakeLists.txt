add_node_packages(packages --omit=dev)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS web/src/*)
add_custom_command(OUTPUT Template.inc copyright.page
  COMMAND ${NODE} --preserve-symlinks-main build.mjs
  DEPENDS ${packages} ${sources} web/build.mjs web/tsconfig.json
  COMMENT "Bundling the page" VERBATIM)

add_ipu_library(IPUPage
  Document.cpp
  FrameCosts.cpp
  Page.cpp
  PageValues.cpp
  SourceFiles.cpp
  Template.inc
  TrafficTable.cpp

  LINK_LIBS IPUDiagnosis IPUProfile IPUReport)
