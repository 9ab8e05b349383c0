# The page's type checker and linter, and the library that drives Chromium.
add_node_packages(packages --include=dev)
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${CMAKE_CURRENT_BINARY_DIR}/tests SYMBOLIC)
add_custom_target(page-tools DEPENDS ${packages})
