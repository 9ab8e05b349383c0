# Flags for every target, and the cache of compiled objects.

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_BUILD_RPATH_USE_ORIGIN ON)
set(CMAKE_LINK_DEPENDS_NO_SHARED ON)

# Debian's libraries have assertions off, and some layouts depend on that.
add_compile_definitions(NDEBUG)
# Programs are -fPIC too, so that they share precompiled headers with libraries.
add_compile_options(-fPIC -fno-exceptions -fno-semantic-interposition
  -fvisibility-inlines-hidden)
add_link_options(--ld-path=${LLVM_TOOLS_BINARY_DIR}/ld.lld)

# Paths are made relative to the checkout, so that every checkout on a machine
# shares objects. Leaving `pch_defines` out of the sloppiness keeps precompiled
# headers themselves, which hold absolute paths, out of the cache.
find_program(CCACHE ccache REQUIRED)
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/ccache.conf CONTENT [[
cache_dir = ${COLOSSUS_CACHE}/ccache
base_dir = ${PROJECT_SOURCE_DIR}
depend_mode = true
inode_cache = true
pch_external_checksum = true
sloppiness = time_macros, include_file_mtime, include_file_ctime, locale
]])
set(COLOSSUS_CCACHE
  env CCACHE_CONFIGPATH=${PROJECT_BINARY_DIR}/ccache.conf ${CCACHE})
set(CMAKE_CXX_COMPILER_LAUNCHER ${COLOSSUS_CCACHE})
# CMake would add a needless -include, whose path ccache leaves absolute.
set(CMAKE_CXX_COMPILE_OPTIONS_USE_PCH -Xclang -include-pch -Xclang <PCH_FILE>)
