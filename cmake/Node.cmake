# The page's packages come from npm's registry, as its lock file pins them.

find_program(NODE node REQUIRED)
find_program(NPM npm REQUIRED)
set(PAGE_SOURCE ${PROJECT_SOURCE_DIR}/ipu/analysis/page/web)

# add_node_packages(stamp [option...]) makes the present build folder a copy of
# the page's project, made of links, and installs its packages there. So the
# source tree gets no node_modules. A command that uses them depends on ${stamp}.
function(add_node_packages stamp)
  set(folder ${CMAKE_CURRENT_BINARY_DIR})
  foreach(name .npmrc build.mjs package.json package-lock.json src tsconfig.json)
    file(CREATE_LINK ${PAGE_SOURCE}/${name} ${folder}/${name} SYMBOLIC)
  endforeach()
  set(${stamp} ${folder}/node_modules/.package-lock.json)
  add_custom_command(OUTPUT ${${stamp}}
    COMMAND ${NPM} ci --prefer-offline --loglevel=error ${ARGN}
    DEPENDS ${PAGE_SOURCE}/package-lock.json
    COMMENT "Installing the page's packages with npm" VERBATIM)
  return(PROPAGATE ${stamp})
endfunction()
