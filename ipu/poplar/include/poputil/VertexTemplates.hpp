//===-- VertexTemplates.hpp -------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef POPUTIL_VERTEXTEMPLATES_HPP
#define POPUTIL_VERTEXTEMPLATES_HPP

#include <poplar/Type.hpp>
#include <sstream>

namespace poputil {

template <typename T> const T &asTemplateArgument(const T &Value) {
  return Value;
}
/// A stream would write these as characters.
inline int asTemplateArgument(char Value) { return Value; }
inline int asTemplateArgument(signed char Value) { return Value; }
inline int asTemplateArgument(unsigned char Value) { return Value; }

/// Such as `Name<float,true,8>`, or with no arguments just \p Name.
template <typename... Ts>
std::string templateVertex(const std::string &Name, const Ts &...Arguments) {
  std::ostringstream OS;
  OS << std::boolalpha << Name;
  int Count = 0;
  bool InOrder[] = {true, bool(OS << (Count++ ? ',' : '<')
                                  << asTemplateArgument(Arguments))...};
  (void)InOrder;
  return OS.str() + (Count ? ">" : "");
}

} // namespace poputil

#endif // POPUTIL_VERTEXTEMPLATES_HPP
