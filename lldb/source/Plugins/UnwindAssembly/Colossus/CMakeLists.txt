add_colossus_plugin(lldbPluginUnwindAssemblyColossus PLUGIN
  UnwindAssemblyColossus.cpp

  LINK_LIBS
    IPUAnalysis
    lldbCore
    lldbSymbol
    lldbTarget
  )
