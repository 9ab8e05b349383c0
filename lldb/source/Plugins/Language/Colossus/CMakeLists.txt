add_colossus_plugin(lldbPluginLanguageColossus PLUGIN
  ContainerValues.cpp
  EnumPromotion.cpp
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
