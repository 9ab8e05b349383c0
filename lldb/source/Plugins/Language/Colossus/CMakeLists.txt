add_colossus_plugin(lldbPluginLanguageColossus PLUGIN
  ContainerValues.cpp
  ExpressionTokens.cpp
  InnerNames.cpp
  LanguageColossus.cpp
  ModuleIndex.cpp

  LINK_LIBS
    IPUValues
    clang-cpp
    lldbCore
    lldbDataFormatters
    lldbPluginProcessColossus
    lldbSymbol
    lldbTarget
  )
