//===-- Symbolizer.h --------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ANALYSIS_UNWIND_SYMBOLIZER_H
#define IPU_ANALYSIS_UNWIND_SYMBOLIZER_H

#include "ipu/image/Image.h"
#include <map>
#include <mutex>

namespace llvm {
class DWARFContext;
namespace object {
class ObjectFile;
} // namespace object
} // namespace llvm

namespace ipu {

/// A place in the source. What is not known is empty or 0.
struct SourceLocation {
  /// Demangled.
  std::string Function;
  std::string File;
  unsigned Line = 0;
};

/// Whether \p Path is one of the toolchain's own headers, wherever that was
/// installed.
bool isLibraryFile(llvm::StringRef Path);

/// The user's code is that which has source, and is not the toolchain's.
bool isUsersCode(const SourceLocation &Location);

/// \p Locations, innermost first, without the library's calls that are inlined
/// in the user's code.
llvm::ArrayRef<SourceLocation>
skipInlinedLibrary(llvm::ArrayRef<SourceLocation> Locations);

/// Whether the demangled \p Function is meant by \p Name, which may leave out
/// outer scopes, parameters and template arguments.
bool isFunctionNamed(llvm::StringRef Function, llvm::StringRef Name);

/// A program's symbols and debug information. Any thread may use it.
class Symbolizer {
public:
  /// \p Program must outlive it.
  explicit Symbolizer(const Image &Program);
  ~Symbolizer();

  /// Innermost first: all but the last are inlined. Never empty.
  llvm::ArrayRef<SourceLocation> lookUp(uint32_t Address) const;

  /// The name of the one vertex that the program runs, or nothing.
  llvm::StringRef getRunningVertex() const { return RunningVertex; }

  bool hasSource() const;
  /// Whether the compiler has marked the end of a prologue after \p Address.
  bool isInPrologue(uint32_t Address) const;

  /// The addresses of the symbols that are marked as functions.
  std::vector<uint32_t> getFunctions() const;
  std::optional<uint32_t> findFunction(llvm::StringRef Name) const;

  /// For use before other threads have this object.
  llvm::DWARFContext &getDWARF() { return *DWARF; }

private:
  struct Symbol {
    llvm::StringRef Name;
    uint64_t End;
  };

  void readSymbols();
  llvm::StringRef findSymbol(uint32_t Address) const;

  std::unique_ptr<llvm::object::ObjectFile> Object;
  std::unique_ptr<llvm::DWARFContext> DWARF;
  std::map<uint32_t, Symbol> Functions, Labels;
  std::string RunningVertex;

  mutable std::mutex Mutex;
  mutable std::map<uint32_t, std::vector<SourceLocation>> Known;
};

} // namespace ipu

#endif // IPU_ANALYSIS_UNWIND_SYMBOLIZER_H
