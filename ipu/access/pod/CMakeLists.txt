# Simulated devices that the ranks of an MPI job share.

add_ipu_messages(IPUPodMessages Pod.proto ../remote/Protocol.proto)
target_link_libraries(IPUPodMessages PUBLIC IPUMessages)

add_ipu_library(IPUPod
  Follower.cpp
  Launcher.cpp
  Messenger.h
  Pod.cpp
  Requests.cpp
  WatchedRanks.cpp

  LINK_LIBS IPUConversation IPUPodMessages)
set_source_files_properties(Launcher.cpp PROPERTIES
  COMPILE_DEFINITIONS COLOSSUS_VERSION="${PROJECT_VERSION}")
# This code waits for other ranks, and -O1 compiles it much sooner.
target_compile_options(IPUPod PRIVATE $<$<CONFIG:Release>:-O1>)

# It is loaded only under a launcher, from beside LLVM's library.
set(MPI_EXECUTABLE_SUFFIX .openmpi)
find_package(MPI REQUIRED COMPONENTS C)
add_colossus_library(ipu-openmpi MODULE MPIMessenger.cpp Messenger.h
  LINK_LIBS MPI::MPI_C)
target_compile_definitions(ipu-openmpi PRIVATE OMPI_SKIP_MPICXX)
set_target_properties(ipu-openmpi PROPERTIES PREFIX "")
add_dependencies(IPUPod ipu-openmpi)
