//===-- DebugContext.hpp ----------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef POPLAR_DEBUGCONTEXT_HPP
#define POPLAR_DEBUGCONTEXT_HPP

#include <poplar/StringRef.hpp>

namespace poplar {

/// A line of the host's program. As a default argument, it is that of the call.
class SourceLocation {
public:
  SourceLocation() = default;
  static SourceLocation Current(const char *File = __builtin_FILE(),
                                unsigned Line = __builtin_LINE()) {
    SourceLocation Here;
    Here.File = File;
    Here.Line = Line;
    return Here;
  }

  const char *getFileName() const { return File; }
  unsigned getLineNumber() const { return Line; }
  bool isValid() const { return Line != 0; }

private:
  const char *File = "";
  unsigned Line = 0;
};

/// What something is called and where it was made, for errors and the debugger.
class DebugContext {
public:
  DebugContext(SourceLocation Where = SourceLocation::Current())
      : Where(Where) {}
  DebugContext(const char *Name,
               SourceLocation Where = SourceLocation::Current())
      : Name(StringRef(Name)), Where(Where) {}
  DebugContext(std::string Name,
               SourceLocation Where = SourceLocation::Current())
      : Name(std::move(Name)), Where(Where) {}
  DebugContext(StringRef Name, SourceLocation Where = SourceLocation::Current())
      : Name(Name), Where(Where) {}
  /// A part of \p Whole, made on the same line.
  DebugContext(const DebugContext &Whole, const std::string &Part)
      : Name(Whole.Name.empty() ? Part : Whole.Name + "/" + Part),
        Where(Whole.Where) {}

  const std::string &getPathName() const { return Name; }
  SourceLocation getSourceLocation() const { return Where; }

private:
  std::string Name;
  SourceLocation Where;
};

using DebugNameAndId = DebugContext;

} // namespace poplar

#endif // POPLAR_DEBUGCONTEXT_HPP
