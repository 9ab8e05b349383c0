# Man pages, the manual, the examples, and the licences of what is shipped.

find_program(SCDOC scdoc REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS man/*.scd)
foreach(source ${sources})
  cmake_path(GET source STEM name)
  set(page ${CMAKE_CURRENT_BINARY_DIR}/${name}.1)
  add_custom_command(OUTPUT ${page}
    COMMAND ${SCDOC} < ${source} > ${page}
    DEPENDS ${source} COMMENT "Generating ${name}.1" VERBATIM)
  list(APPEND pages ${page})
endforeach()
add_custom_target(man-pages ALL DEPENDS ${pages})
install(FILES ${pages} DESTINATION share/man/man1)
install_link(share/man/man1/ipu-clang++.1 ipu-clang.1)

install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs ${PROJECT_SOURCE_DIR}/examples
  DESTINATION ${DOCS} PATTERN __pycache__ EXCLUDE PATTERN plot_heat.py EXCLUDE
  PATTERN .pytest_cache EXCLUDE)
install(PROGRAMS ${PROJECT_SOURCE_DIR}/examples/plot_heat.py
  DESTINATION ${DOCS}/examples)
install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/LICENSE
  copyright ${PROJECT_BINARY_DIR}/ipu/analysis/page/copyright.page
  DESTINATION ${DOCS})
# Debian's notices cover exactly the code that we take from its packages.
foreach(package llvm-19-dev newlib-source)
  string(REGEX MATCH "^[a-z]+" project ${package})
  file(REAL_PATH /usr/share/doc/${package}/copyright notices)
  install(FILES ${notices} DESTINATION ${DOCS} RENAME copyright.${project})
endforeach()
