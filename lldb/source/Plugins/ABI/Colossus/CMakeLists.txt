add_colossus_plugin(lldbPluginABIColossus PLUGIN
  ABIColossus.cpp
  CallingConvention.cpp
  FunctionMode.cpp

  LINK_LIBS
    IPUArch
    lldbCore
    lldbPluginProcessColossus
    lldbSymbol
    lldbTarget
    lldbUtility
  )
