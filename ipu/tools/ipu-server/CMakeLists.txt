add_colossus_executable(ipu-server ipu-server.cpp
  LINK_LIBS IPUAnalysis IPUPod IPURemote)
target_compile_definitions(ipu-server PRIVATE
  COLOSSUS_VERSION="${PROJECT_VERSION}")
