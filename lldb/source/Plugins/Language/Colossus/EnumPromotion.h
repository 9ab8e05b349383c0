//===-- EnumPromotion.h -----------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLDB_SOURCE_PLUGINS_LANGUAGE_COLOSSUS_ENUMPROMOTION_H
#define LLDB_SOURCE_PLUGINS_LANGUAGE_COLOSSUS_ENUMPROMOTION_H

namespace clang {
class FunctionDecl;
} // namespace clang

namespace lldb_private::colossus {

/// Plain DWARF does not tell `enum E` from `enum E : unsigned`, though only the
/// first is promoted to `int`. Where the compiler has not said which it is,
/// this reports an error for arithmetic whose value could depend on it.
void CheckEnumPromotions(clang::FunctionDecl &expression);

} // namespace lldb_private::colossus

#endif // LLDB_SOURCE_PLUGINS_LANGUAGE_COLOSSUS_ENUMPROMOTION_H
