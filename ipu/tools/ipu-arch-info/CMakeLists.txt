add_colossus_executable(ipu-arch-info ipu-arch-info.cpp LINK_LIBS IPUImage)
target_compile_definitions(ipu-arch-info PRIVATE
  COLOSSUS_VERSION="${PROJECT_VERSION}")
