add_colossus_plugin(lldbPluginUnwindAssemblyColossus PLUGIN
  UnwindAssemblyColossus.cpp

  LINK_LIBS
    IPUUnwind
    lldbCore
    lldbSymbol
    lldbTarget
  )
