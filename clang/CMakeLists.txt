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

replace_archive_members(clang-cpp-colossus clangBasic
  clang/lib/Basic/Targets.cpp)

# LLDB waits for this target, and without it would borrow Debian's headers.
add_custom_target(clang-resource-headers)
