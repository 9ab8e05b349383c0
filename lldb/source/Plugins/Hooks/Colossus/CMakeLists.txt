add_colossus_plugin(lldbPluginHooksColossus PLUGIN
  HooksColossus.cpp

  LINK_LIBS
    lldbColossusEvaluator
    lldbColossusTerminal
    lldbCore
    lldbPluginLanguageColossus
    lldbPluginPlatformColossus
    lldbPluginProcessColossus
    lldbPluginVertexColossus
  )
