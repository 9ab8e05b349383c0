//===-- ColossusFrames.cpp ------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Finds the compiled functions that overflow their stack however they are
// called. A frame's size is read from the prologue, so that no object needs an
// option for it.

#include "ColossusModes.h"
#include "InputFiles.h"
#include "InputSection.h"
#include "SymbolTable.h"
#include "ipu/arch/Instructions.h"
#include "lld/Common/ErrorHandler.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace lld;
using namespace lld::elf;
using colossus::Mode;
using ipu::Opcode;

static bool leaves(Opcode op) {
  return is_contained({Opcode::BRI_t, Opcode::EXITZ_m, Opcode::EXITNZ_m,
                       Opcode::EXITPOS_m, Opcode::EXITNEG_m},
                      op);
}

uint64_t colossus::getFrameSize(ArrayRef<uint8_t> code, bool isAssembly) {
  uint64_t size = 0;
  // A large frame's size is loaded just before it is subtracted.
  uint32_t constant = 0;
  for (; code.size() >= 4; code = code.drop_front(4)) {
    std::optional<ipu::Instruction> inst =
        ipu::decode(support::endian::read32le(code.data()));
    if (!inst || inst->Form->Lane != ipu::Lane::Main)
      continue;
    auto [result, left, right, fourth, fifth] = inst->Operands;
    // A vertex starts its stack from $mworker_base.
    bool movesStack = result == ipu::mreg::SP &&
                      (left == ipu::mreg::SP || left == ipu::mreg::WorkerBase);
    uint32_t loaded = std::exchange(constant, 0);
    Opcode op = inst->opcode();
    if (op == Opcode::SETZI_mz && result != ipu::mreg::SP)
      constant = left;
    else if (op == Opcode::OR_mmh)
      constant = loaded | right;
    else if (movesStack && op == Opcode::SUB_mmm)
      size += loaded;
    else if (movesStack && op == Opcode::ADD_mms && int32_t(right) < 0)
      size += -right;
    else if (movesStack && left == ipu::mreg::WorkerBase)
      continue;
    else if ((movesStack && inst->Form->Computes == ipu::Formula::Add) ||
             (isAssembly && (result == ipu::mreg::SP || leaves(op))) ||
             op == Opcode::BR_m ||
             (op == Opcode::CALL_mt && result == ipu::mreg::LR))
      break;
  }
  return size;
}

static std::optional<uint64_t> getValue(StringRef name) {
  if (auto *sym = dyn_cast_or_null<Defined>(symtab.find(name)))
    return sym->getVA();
  return std::nullopt;
}

static StringRef getAdvice(bool isKernel) {
  // The Poplar library chooses the sizes of a graph's stacks.
  if (getValue("__poplar_header"))
    return "give the vertex a tensor in place of a large local array; in a "
           "graph, each stack has a tenth of what the fullest tile leaves, up "
           "to 64 KiB";
  return isKernel
             ? "enlarge the stack with -Wl,--defsym=__worker_stack_size=SIZE"
             : "enlarge the stack with -Wl,--defsym=__stack_size=SIZE";
}

void colossus::checkFrames() {
  std::optional<uint64_t> ofWorker = getValue("__worker_stack_bytes");
  std::optional<uint64_t> ofSupervisor = getValue("__supervisor_stack_bytes");
  if (!ofWorker || !ofSupervisor)
    return;

  Records records;
  for (ELFFileBase *file : ctx.objectFiles) {
    for (Symbol *sym : file->getSymbols()) {
      Mode mode = records.lookup(sym).mode;
      if (mode == Mode::Unknown || !sym->isFunc() || sym->file != file)
        continue;
      auto &function = cast<Defined>(*sym);
      auto *sec = dyn_cast<InputSection>(function.section);
      if (!sec || !sec->isLive() || sec->type == ELF::SHT_NOBITS ||
          function.value > sec->content().size())
        continue;

      // Workers can run the code of any mode.
      bool onWorker = mode == Mode::Worker || *ofWorker > *ofSupervisor;
      uint64_t room = onWorker ? *ofWorker : *ofSupervisor;
      uint64_t size = getFrameSize(
          sec->content().drop_front(function.value).take_front(function.size),
          /*isAssembly=*/false);
      if (size > room)
        warn(formatv("the frame of '{0}' takes {1} bytes, but {2} stack has "
                     "{3}\n>>> defined in {4}\n>>> {5}",
                     toString(function), size,
                     onWorker ? "a worker's" : "the supervisor's", room,
                     toString(file), getAdvice(onWorker && *ofSupervisor)));
    }
  }
}
