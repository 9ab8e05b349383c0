//===-- Kernels.cpp -------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/poplar/ops/Kernels.h"
#include "llvm/Support/xxhash.h"
#include <poplin/codelets.hpp>
#include <popops/codelets.hpp>

using namespace poplar;
using namespace poplar::core;

void popops::addCodelets(Graph &G) { G.getModel().Libraries.insert("popops"); }

void poplin::addCodelets(Graph &G) {
  G.getModel().Libraries.insert({"poplin", "popops"});
}

std::string core::addKernel(Graph &G, llvm::StringRef Library,
                            llvm::StringRef Name, const std::string &Members,
                            SourceLocation Where, bool IsMulti) {
  if (!G.getModel().Libraries.count(Library))
    fail<unknown_vertex_type>(Where,
                              "{0}::addCodelets must come before the "
                              "operations of {0}",
                              Library);
  std::string Class =
      llvm::formatv("{0}_{1:x-8}", Name, uint32_t(llvm::xxh3_64bits(Members)));
  // They are a library's code, and so have no debug information.
  G.getModel().Codelets.addText(
      llvm::formatv("#include <limits>\n#include <poplar/HalfFloat.hpp>\n"
                    "#include <poplar/Vertex.hpp>\n"
                    "using namespace poplar;\n"
                    "namespace {0} {{\nstruct {1} : {2} {{\n{3}};\n}\n",
                    Library, Class, IsMulti ? "MultiVertex" : "Vertex", Members)
          .str(),
      CodeletFileType::CppSource, "-O2 -g0 -w -fwrapv");
  return (Library + "::" + Class).str();
}

DebugContext core::orNamed(const DebugContext &Context, const char *Name) {
  return Context.getPathName().empty() ? DebugContext(Context, Name) : Context;
}
