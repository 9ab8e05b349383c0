//===-- Fuzz.h --------------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_TEST_FUZZ_FUZZ_H
#define IPU_TEST_FUZZ_FUZZ_H

// The targets of scripts/fuzz. Each takes any bytes, and must neither crash nor
// hang. None opens a socket.

#include "ipu/access/Device.h"
#include "ipu/image/Image.h"

namespace ipu::fuzz {

using Target = void (*)(llvm::StringRef Input);

void fuzzExecutable(llvm::StringRef Input);
void fuzzContainer(llvm::StringRef Input);
void fuzzPoplar(llvm::StringRef Input);
void fuzzGraphProgram(llvm::StringRef Input);
void fuzzCore(llvm::StringRef Input);
void fuzzNumPy(llvm::StringRef Input);
void fuzzNumPyArchive(llvm::StringRef Input);
void fuzzSyntax(llvm::StringRef Input);
void fuzzExpression(llvm::StringRef Input);
void fuzzPod(llvm::StringRef Input);
void fuzzServer(llvm::StringRef Input);
void fuzzAssembler(llvm::StringRef Input);
void fuzzDisassembler(llvm::StringRef Input);
void fuzzSimulator(llvm::StringRef Input);
void fuzzVertex(llvm::StringRef Input);
void fuzzGraphMap(llvm::StringRef Input);
void fuzzCompiledGraph(llvm::StringRef Input);

/// The program that goes with the seeds.
const std::shared_ptr<const Image> &getProgram();

/// A simulator with no host threads, and short epochs.
DeviceSpec getQuickSpec(llvm::StringRef Name);

/// Runs every tile until the chip stops, or for so many epochs.
void runBriefly(Device &Dev, unsigned Epochs);

/// Makes every report on \p Tiles that there is.
void reportOn(Device &Dev, const TileSet &Tiles);

/// Takes a byte off the front, or gives 0.
inline uint8_t takeByte(llvm::StringRef &Input) {
  uint8_t Byte = Input.empty() ? 0 : Input.front();
  Input = Input.substr(1);
  return Byte;
}

template <typename T> std::optional<T> attempt(llvm::Expected<T> Result) {
  return llvm::expectedToStdOptional(std::move(Result));
}

inline void require(bool Holds, const char *What) {
  if (!Holds)
    llvm::report_fatal_error(What);
}

} // namespace ipu::fuzz

#endif // IPU_TEST_FUZZ_FUZZ_H
