# One Clang library for the compiler and LLDB. Targets link it by upstream's
# name, clang-cpp.
set(libraries
  APINotes ARCMigrate AST ASTMatchers Analysis Basic CodeGen CrossTU Driver Edit
  ExtractAPI Format Frontend FrontendTool Index InstallAPI Lex Parse Rewrite
  RewriteFrontend Sema Serialization StaticAnalyzerCheckers StaticAnalyzerCore
  StaticAnalyzerFrontend Support ToolingCore ToolingInclusions)
list(TRANSFORM libraries PREPEND clang)
add_relinked_library(clang-cpp-colossus REPLACES clang-cpp ARCHIVES ${libraries})
target_link_libraries(clang-cpp-colossus PRIVATE LLVM)

replace_archive_members(clang-cpp-colossus clangAST
  clang/lib/AST/RecordLayoutBuilder.cpp)
replace_archive_members(clang-cpp-colossus clangBasic
  clang/lib/Basic/Targets.cpp)
replace_archive_members(clang-cpp-colossus clangCodeGen
  clang/lib/CodeGen/CodeGenModule.cpp)
replace_archive_members(clang-cpp-colossus clangDriver
  clang/lib/Driver/Driver.cpp)
replace_archive_members(clang-cpp-colossus clangSema
  clang/lib/Sema/Sema.cpp)
foreach(part AST Basic CodeGen Driver Sema)
  target_include_directories(clang${part}Patched PRIVATE lib/${part})
  set_upstream_options(clang${part}Patched)
endforeach()
target_include_directories(clangASTPatched PRIVATE ${PROJECT_SOURCE_DIR})

add_colossus_library(clangColossus OBJECT
  lib/AST/ColossusFields.cpp
  lib/Basic/Targets/Colossus.cpp
  lib/CodeGen/Targets/Colossus.cpp
  lib/CodeGen/Targets/ColossusAnnotator.cpp
  lib/CodeGen/Targets/ColossusModes.cpp
  lib/Driver/ToolChains/Colossus.cpp
  lib/Sema/ColossusVertices.cpp
  LINK_LIBS IPUVertex OffloadArch)
target_include_directories(clangColossus SYSTEM PRIVATE
  ${UPSTREAM}/clang/lib/CodeGen ${UPSTREAM}/clang/lib/Driver/ToolChains)
target_link_libraries(clang-cpp-colossus PRIVATE clangColossus)

# Debian's package has taken the name `clang` for its own program.
set(driver ${UPSTREAM}/clang/tools/driver)
add_library(clangDriverMain OBJECT ${driver}/driver.cpp ${driver}/cc1_main.cpp
  ${driver}/cc1as_main.cpp ${driver}/cc1gen_reproducer_main.cpp)
set_upstream_options(clangDriverMain)
add_colossus_executable(clang-driver tools/driver/Main.cpp
  LINK_LIBS clangDriverMain clang-cpp LLVM)
set_target_properties(clang-driver PROPERTIES OUTPUT_NAME clang)
add_dependencies(clang-driver colossus-llvm-ar lld)
add_custom_command(TARGET clang-driver POST_BUILD
  COMMAND ${CMAKE_COMMAND} -E create_symlink clang
    ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/clang++)

# The compiler's own headers, less those of other processors.
set(headers ${UPSTREAM}/clang/lib/Headers)
file(GLOB standard ${headers}/std*.h ${headers}/__std*.h)
file(COPY ${standard} ${headers}/float.h ${headers}/inttypes.h
  ${headers}/iso646.h ${headers}/limits.h ${headers}/tgmath.h
  DESTINATION ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/clang/${LLVM_VERSION_MAJOR}/include
  FOLLOW_SYMLINK_CHAIN)
# LLDB waits for this target, and without it would borrow Debian's headers.
add_custom_target(clang-resource-headers)

add_subdirectory(tools/tidy-scope)
