add_colossus_plugin(lldbPluginObjectContainerColossus PLUGIN
  ObjectContainerColossus.cpp

  LINK_LIBS
    IPUImage
    lldbCore
    lldbHost
    lldbSymbol
  )
