//===-- Executable.h --------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_TEST_UNIT_IMAGE_EXECUTABLE_H
#define IPU_TEST_UNIT_IMAGE_EXECUTABLE_H

#include "ipu/image/Image.h"
#include "llvm/BinaryFormat/ELF.h"

namespace ipu::test {

/// A valid ipu21 executable with one segment, to be spoilt or added to.
struct Executable {
  static constexpr uint32_t Base = 0x4c000;

  explicit Executable(llvm::ArrayRef<uint32_t> Words) : Contents(Words) {
    using namespace llvm::ELF;
    llvm::copy(llvm::StringRef("\177ELF\1\1\1"), Header.e_ident);
    Header.e_type = ET_EXEC;
    Header.e_machine = EM_GRAPHCORE_IPU;
    Header.e_flags = EF_GRAPHCORE_ARCH_IPU21;
    Header.e_entry = Base;
    Header.e_phoff = sizeof Header;
    Header.e_phentsize = sizeof(Elf32_Phdr);
    Header.e_phnum = std::size(Segments);
    uint32_t Offset = sizeof Header + sizeof Segments, Size = 4 * Words.size();
    Segments[0] = {PT_LOAD, Offset, Base, Base, Size, Size, PF_X, 4};
  }

  std::string bytes() const {
    std::string Bytes(reinterpret_cast<const char *>(&Header), sizeof Header);
    Bytes.append(reinterpret_cast<const char *>(Segments), sizeof Segments);
    return Bytes.append(reinterpret_cast<const char *>(Contents.data()),
                        4 * Contents.size());
  }

  llvm::ELF::Elf32_Ehdr Header{};
  llvm::ELF::Elf32_Phdr Segments[2]{};
  std::vector<uint32_t> Contents;
};

inline llvm::Expected<std::shared_ptr<const Image>>
parseImage(llvm::StringRef Bytes) {
  return Image::create(llvm::MemoryBuffer::getMemBufferCopy(Bytes, "a.elf"));
}

} // namespace ipu::test

#endif // IPU_TEST_UNIT_IMAGE_EXECUTABLE_H
