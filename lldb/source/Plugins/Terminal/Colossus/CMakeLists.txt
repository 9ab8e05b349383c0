add_colossus_plugin(lldbColossusTerminal
  SafeText.cpp

  LINK_LIBS
    IPUSupport
    lldbCore
    lldbHost
  )
