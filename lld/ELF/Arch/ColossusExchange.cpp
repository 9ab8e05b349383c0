//===-- ColossusExchange.cpp ----------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A memory element serves one access in a cycle, and an exchange cannot wait.
// So the code that runs during one must not share an element with what is sent
// or received. Exchange code is recognised by its instructions.

#include "Colossus.h"
#include "InputSection.h"
#include "OutputSections.h"
#include "ipu/arch/Exchange.h"
#include "ipu/arch/Instructions.h"
#include "lld/Common/ErrorHandler.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace llvm::ELF;
using namespace lld;
using namespace lld::elf;
using ipu::Opcode;

static bool takesPartInExchange(uint32_t word) {
  if (ipu::isSendPicP(word))
    return true;
  std::optional<ipu::Instruction> inst = ipu::decode(word);
  if (!inst || ipu::startsBundle(word))
    return false;
  if (inst->opcode() == Opcode::PUT_zm)
    return inst->Operands[0] == ipu::scsr::INCOMING_MUX ||
           inst->Operands[0] == ipu::scsr::INCOMING_MUXPAIR;
  return is_contained({Opcode::SEND_zzz, Opcode::SENDOFF_zzz,
                       Opcode::SENDPIC_zzz, Opcode::DELAYPIC_zzz,
                       Opcode::DELAYXPIC_zzz},
                      inst->opcode());
}

static bool isExchangeCode(const InputSection &sec) {
  if (!(sec.flags & SHF_EXECINSTR) || sec.type == SHT_NOBITS)
    return false;
  ArrayRef<uint8_t> bytes = sec.content();
  for (size_t offset = 0; offset + 4 <= bytes.size();) {
    uint32_t word = support::endian::read32le(&bytes[offset]);
    if (takesPartInExchange(word))
      return true;
    offset += ipu::getIssueSize(word);
  }
  return false;
}

// Calls `visit` with each section of exchange code, and the bounds of the
// elements from which it is fetched.
static void forEachExchange(
    function_ref<void(InputSection &, uint64_t begin, uint64_t end)> visit) {
  SmallVector<InputSection *, 0> storage;
  for (OutputSection *osec : outputSections)
    if (osec->flags & SHF_EXECINSTR)
      for (InputSection *sec : getInputSections(*osec, storage))
        if (isExchangeCode(*sec))
          visit(*sec, alignDown(sec->getVA(), ipu::BankSize),
                alignTo(sec->getVA(sec->getSize()) + ipu::FetchAhead,
                        ipu::BankSize));
}

uint64_t colossus::getEndOfExchangeElements() {
  uint64_t last = 0;
  forEachExchange([&](InputSection &, uint64_t, uint64_t end) {
    last = std::max(last, end);
  });
  return last;
}

void colossus::checkExchange() {
  forEachExchange([](InputSection &code, uint64_t begin, uint64_t end) {
    auto *data = find_if(outputSections, [&](const OutputSection *osec) {
      return (osec->flags & (SHF_ALLOC | SHF_EXECINSTR)) == SHF_ALLOC &&
             osec->size && osec->addr < end && begin < osec->addr + osec->size;
    });
    if (data != outputSections.end())
      warn(formatv("{0} is exchange code, and shares the memory elements at "
                   "{1:x}-{2:x} with section '{3}'; an exchange of data there "
                   "will fault",
                   toString(&code), begin, end - 1, (*data)->name));
  });
}
