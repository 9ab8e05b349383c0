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
    lldbSymbol
    lldbTarget
  )

called_by(lldbPluginVertexColossus lldbPluginExpressionParserClang
  ClangUserExpression.cpp)
# This library is declared after the plugins.
cmake_language(DEFER DIRECTORY ${CMAKE_SOURCE_DIR}
  CALL called_by lldbPluginVertexColossus lldbTarget StackFrame.cpp)
