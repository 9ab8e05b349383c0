//===-- Errors.h ------------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Poplar's interface reports mistakes by exceptions, so these libraries do too.

#ifndef IPU_POPLAR_GRAPH_ERRORS_H
#define IPU_POPLAR_GRAPH_ERRORS_H

#include "llvm/Support/Error.h"
#include "llvm/Support/FormatVariadic.h"
#include <poplar/ArrayRef.hpp>
#include <poplar/DebugContext.hpp>
#include <poplar/Type.hpp>
#include <poplar/exceptions.hpp>

namespace poplar::core {

/// Such as `app.cpp:12`, or nothing.
std::string describe(SourceLocation Where);
/// Such as `{2,3}`.
std::string describe(ArrayRef<size_t> Shape);
inline std::string describe(Type Element) { return Element.toString(); }
/// Such as `tensor 'x' (app.cpp:12)`, or `an unnamed tensor (app.cpp:12)`.
std::string describe(llvm::StringRef Noun, const DebugContext &Context);

inline llvm::StringRef toLLVM(StringRef Text) {
  return {Text.data(), Text.size()};
}

/// Throws an \p E whose message is given as for llvm::formatv.
template <typename E, typename... Ts>
[[noreturn]] void fail(const char *Format, Ts &&...Values) {
  throw E(llvm::formatv(Format, std::forward<Ts>(Values)...).str());
}

/// The same for a mistake on the host's line \p Where.
template <typename E, typename... Ts>
[[noreturn]] void fail(SourceLocation Where, const char *Format,
                       Ts &&...Values) {
  throw E((Where.isValid() ? describe(Where) + ": " : "") +
          llvm::formatv(Format, std::forward<Ts>(Values)...).str());
}

template <typename E> void check(llvm::Error Failure) {
  if (Failure)
    throw E(llvm::toString(std::move(Failure)));
}

template <typename E, typename T> T check(llvm::Expected<T> Result) {
  check<E>(Result.takeError());
  return std::move(*Result);
}

} // namespace poplar::core

#endif // IPU_POPLAR_GRAPH_ERRORS_H
