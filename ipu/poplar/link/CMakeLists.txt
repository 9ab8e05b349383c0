add_ipu_messages(IPULinkMessages Link.proto)
add_ipu_library(IPULink
  HostLink.cpp
  HostProcess.cpp
  Socket.cpp

  LINK_LIBS IPUAccess IPULinkMessages)
