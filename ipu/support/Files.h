//===-- Files.h -------------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_SUPPORT_FILES_H
#define IPU_SUPPORT_FILES_H

// Reading and writing the user's files. Only regular files will do, since a
// pipe or a device might never end.

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"

namespace ipu {

/// A file that is read in order, so that a bad start is found at little cost.
class InputFile {
public:
  /// Every error starts with the file's name.
  static llvm::Expected<InputFile> open(llvm::StringRef Path, uint64_t MaxSize);

  InputFile(InputFile &&Other)
      : Descriptor(std::exchange(Other.Descriptor, -1)), Left(Other.Left) {}
  ~InputFile();

  /// The bytes that have yet to be read.
  uint64_t size() const { return Left; }
  /// Leaves it to the caller to close the descriptor.
  int release() { return std::exchange(Descriptor, -1); }

  /// The next \p Size bytes, or fewer at the end.
  llvm::Expected<std::string> read(size_t Size);
  /// What is still to be read, going by the size that it had when opened.
  uint64_t getSizeLeft() const { return Left; }

private:
  InputFile(int Descriptor, uint64_t Size)
      : Descriptor(Descriptor), Left(Size) {}

  int Descriptor;
  uint64_t Left;
};

/// Copies a file of at most \p MaxSize bytes into memory, so that a rebuild
/// cannot change it. Every error starts with the file's name.
llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>>
readFile(llvm::StringRef Path, uint64_t MaxSize);

/// The message of one of these errors, without the name of the file.
std::string getCause(llvm::Error E);

/// The limit for a token, a key, or a list of certificates.
constexpr uint64_t LargestCredential = 16 << 20;

/// Fails if it is plain already that replaceFile would.
llvm::Error checkCanReplace(llvm::StringRef Path);

/// Writes a file, which takes the place of any earlier one only once it is
/// whole and on the disk. `-` is standard output, and `/dev/null` will do too.
llvm::Error
replaceFile(llvm::StringRef Path,
            llvm::function_ref<llvm::Error(llvm::raw_ostream &)> Write);

/// The same for a format that has to go back over what it has written.
llvm::Error replaceRegularFile(
    llvm::StringRef Path,
    llvm::function_ref<llvm::Error(llvm::raw_pwrite_stream &)> Write);

} // namespace ipu

#endif // IPU_SUPPORT_FILES_H
