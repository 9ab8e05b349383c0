# Debian's clang-tidy loads this, and supplies all that it calls.
add_colossus_library(tidy-scope MODULE EXCLUDE_FROM_ALL TidyScope.cpp)
target_compile_options(tidy-scope PRIVATE -O0)
