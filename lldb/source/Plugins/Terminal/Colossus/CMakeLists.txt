add_colossus_plugin(lldbColossusTerminal
  SafeText.cpp

  LINK_LIBS
    IPUSupport
    lldbCore
    lldbHost
  )

called_by(lldbColossusTerminal lldbCore Debugger.cpp)
called_by(lldbColossusTerminal lldbPluginObjectFileELF ObjectFileELF.cpp)
called_by(lldbColossusTerminal lldbPluginSymbolFileDWARF DWARFFormValue.cpp)
