add_colossus_plugin(lldbPluginVertexColossus PLUGIN
  FieldPaths.cpp
  FieldValue.cpp
  VertexColossus.cpp
  VertexScope.cpp

  LINK_LIBS
    IPUVertex
    clang-cpp
    lldbCore
    lldbDataFormatters
    lldbPluginLanguageColossus
    lldbPluginProcessColossus
    lldbSymbol
    lldbTarget
  )
