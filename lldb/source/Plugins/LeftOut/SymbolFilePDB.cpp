//===-- SymbolFilePDB.cpp -------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// TypeSystemClang can make these parsers, but only for the readers of PDB.

#include "Plugins/SymbolFile/NativePDB/PdbAstBuilder.h"
#include "Plugins/SymbolFile/PDB/PDBASTParser.h"

using namespace lldb_private;

PDBASTParser::PDBASTParser(TypeSystemClang &ast) : m_ast(ast) {}
PDBASTParser::~PDBASTParser() = default;

npdb::PdbAstBuilder::PdbAstBuilder(TypeSystemClang &clang) : m_clang(clang) {}
