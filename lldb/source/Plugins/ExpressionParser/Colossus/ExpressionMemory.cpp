//===-- ExpressionMemory.cpp ----------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ExpressionMemory.h"
#include "Plugins/Process/Colossus/ProcessColossus.h"
#include "ipu/analysis/values/MemoryLayout.h"
#include "ipu/support/Errors.h"
#include "lldb/Target/MemoryRegionInfo.h"
#include "lldb/Target/Process.h"
#include "lldb/Target/RegisterContext.h"
#include "lldb/Target/Thread.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Instructions.h"

using namespace lldb_private;
using namespace lldb_private::colossus;
using lldb::addr_t;
using llvm::Constant;

/// More than any tile holds, so that a wrong size cannot exhaust the host.
static constexpr uint64_t largest_access = 1 << 20;

ExpressionMemory::ExpressionMemory(IRMemoryMap &map,
                                   const llvm::DataLayout &layout,
                                   addr_t host_bottom, addr_t host_top,
                                   Thread *thread)
    : m_map(map), m_layout(layout), m_host{host_bottom, host_top, host_top},
      m_thread(thread) {
  if (!thread)
    return;
  addr_t sp = thread->GetRegisterContext()->GetSP(0);
  MemoryRegionInfo region;
  if (sp &&
      thread->GetProcess()->GetMemoryRegionInfo(sp - 1, region).Success() &&
      region.GetWritable() == MemoryRegionInfo::eYes)
    m_tile = {0, sp, sp};
}

llvm::Error ExpressionMemory::CheckTileStack() const {
  if (HasTileStack())
    return llvm::Error::success();
  return ipu::makeError("this thread has no stack to call a function on; run "
                        "to a function first");
}

/// Where the stack that holds \p sp ends, and the next context's begins. A
/// stack of the program's own has no known end.
static addr_t FindStackFloor(Thread &thread, addr_t sp) {
  auto process = ProcessColossus::From(thread.GetProcess());
  std::shared_ptr<const ipu::Image> program =
      process ? process->GetDevice().program(process->GetTile()) : nullptr;
  if (!program)
    return 0;
  ipu::MemoryLayout layout(*program);
  for (const ipu::MemoryLayout::Area &area : layout.areas())
    if (area.Kind == ipu::MemoryLayout::Area::Stack && area.Begin < sp &&
        sp <= area.End)
      return area.Begin;
  return 0;
}

llvm::Expected<addr_t>
ExpressionMemory::Allocate(uint64_t size, llvm::Align align, bool on_tile) {
  Stack &stack = on_tile ? m_tile : m_host;
  if (on_tile && stack.next == stack.top)
    stack.bottom = FindStackFloor(*m_thread, stack.top);
  if (size + align.value() > stack.next - stack.bottom)
    return ipu::makeError("there is no room for a temporary of {0} bytes",
                          size);
  return stack.next = llvm::alignDown(stack.next - std::max<uint64_t>(size, 1),
                                      align.value());
}

size_t ExpressionMemory::GetHostSize(addr_t address) const {
  size_t size = 1;
  return m_map.GetAllocSize(address, size) ? size : 0;
}

llvm::Error
ExpressionMemory::CheckAddresses(const llvm::Instruction &inst,
                                 llvm::ArrayRef<Constant *> operands) const {
  auto is_copy = [&](Constant *value) {
    return value->getType()->isPointerTy() && GetHostSize(ToInteger(*value)) &&
           !IsTemporary(ToInteger(*value));
  };
  bool is_seen = false;
  if (llvm::isa<llvm::PtrToIntInst>(inst))
    is_seen = is_copy(operands[0]);
  else if (llvm::isa<llvm::ICmpInst>(inst))
    is_seen = is_copy(operands[0]) != is_copy(operands[1]) &&
              llvm::none_of(operands, std::mem_fn(&Constant::isNullValue));
  // A result that is a variable goes back by its address, in the argument.
  else if (llvm::isa<llvm::StoreInst>(inst))
    is_seen = is_copy(operands[0]) && !IsTemporary(ToInteger(*operands[1])) &&
              !llvm::isa<llvm::Argument>(
                  llvm::getUnderlyingObject(inst.getOperand(1)));
  if (is_seen)
    return ipu::makeError("the variable has no address here: it is in "
                          "registers, in pieces or in the debugger");
  return llvm::Error::success();
}

static llvm::Error CheckSize(uint64_t size) {
  if (size > largest_access)
    return ipu::makeError("{0} bytes are more than a tile holds", size);
  return llvm::Error::success();
}

llvm::Expected<Bytes> ExpressionMemory::Read(addr_t address, uint64_t size) {
  if (llvm::Error error = CheckSize(size))
    return error;
  Bytes bytes(size);
  Status status;
  m_map.ReadMemory(bytes.data(), address, size, status);
  // A read that runs off the end of memory is cut short without an error.
  if (status.Success() && size > 1)
    m_map.ReadMemory(&bytes.back(), address + size - 1, 1, status);
  if (status.Fail())
    return ipu::makeError("cannot read {0:x}: {1}", address, status);
  return bytes;
}

llvm::Error ExpressionMemory::Write(addr_t address,
                                    llvm::ArrayRef<uint8_t> bytes) {
  Status status;
  if (!bytes.empty())
    m_map.WriteMemory(address, bytes.data(), bytes.size(), status);
  if (status.Fail())
    return ipu::makeError("cannot write {0:x}: {1}", address, status);
  return llvm::Error::success();
}

llvm::Error ExpressionMemory::Copy(addr_t to, addr_t from, uint64_t size) {
  llvm::Expected<Bytes> bytes = Read(from, size);
  return bytes ? Write(to, *bytes) : bytes.takeError();
}

llvm::Error ExpressionMemory::Fill(addr_t address, uint8_t byte,
                                   uint64_t size) {
  if (llvm::Error error = CheckSize(size))
    return error;
  return Write(address, Bytes(size, byte));
}

llvm::Expected<Constant *> ExpressionMemory::Load(addr_t address,
                                                  llvm::Type &type) {
  llvm::Expected<Bytes> bytes = Read(address, m_layout.getTypeStoreSize(&type));
  if (!bytes)
    return bytes.takeError();
  return Decode(*bytes, type);
}

llvm::Error ExpressionMemory::Store(addr_t address, Constant &value) {
  if (value.getType()->isPointerTy() && IsTemporary(ToInteger(value)) &&
      !IsTemporary(address) && !GetHostSize(address))
    return ipu::makeError("the program cannot keep a pointer to a literal or a "
                          "temporary, which ends with the expression");
  return Write(address, Encode(value));
}

static unsigned CountMembers(llvm::Type &aggregate) {
  return aggregate.isStructTy() ? aggregate.getStructNumElements()
                                : aggregate.getArrayNumElements();
}

uint64_t ExpressionMemory::GetOffset(llvm::Type &aggregate,
                                     unsigned index) const {
  if (auto *record = llvm::dyn_cast<llvm::StructType>(&aggregate))
    return m_layout.getStructLayout(record)->getElementOffset(index);
  return index * m_layout.getTypeAllocSize(aggregate.getArrayElementType());
}

Bytes ExpressionMemory::Encode(Constant &value) const {
  llvm::Type &type = *value.getType();
  Bytes bytes(m_layout.getTypeStoreSize(&type));
  if (type.isAggregateType()) {
    for (unsigned i = 0; i != CountMembers(type); ++i)
      llvm::copy(Encode(*value.getAggregateElement(i)),
                 bytes.begin() + GetOffset(type, i));
    return bytes;
  }

  auto *bits =
      llvm::dyn_cast_or_null<llvm::ConstantInt>(llvm::ConstantFoldCastOperand(
          type.isPointerTy() ? llvm::Instruction::PtrToInt
                             : llvm::Instruction::BitCast,
          &value,
          llvm::IntegerType::get(type.getContext(),
                                 m_layout.getTypeSizeInBits(&type)),
          m_layout));
  // What is undefined, such as padding, stays zero.
  if (bits)
    llvm::StoreIntToMemory(bits->getValue(), bytes.data(), bytes.size());
  return bytes;
}

Constant *ExpressionMemory::Decode(llvm::ArrayRef<uint8_t> bytes,
                                   llvm::Type &type) const {
  if (type.isAggregateType()) {
    std::vector<Constant *> members;
    for (unsigned i = 0; i != CountMembers(type); ++i)
      members.push_back(
          Decode(bytes.drop_front(GetOffset(type, i)),
                 *type.getContainedType(type.isStructTy() ? i : 0)));
    if (auto *record = llvm::dyn_cast<llvm::StructType>(&type))
      return llvm::ConstantStruct::get(record, members);
    return llvm::ConstantArray::get(llvm::cast<llvm::ArrayType>(&type),
                                    members);
  }

  llvm::APInt bits(m_layout.getTypeStoreSizeInBits(&type), 0);
  llvm::LoadIntFromMemory(bits, bytes.data(), bits.getBitWidth() / 8);
  return llvm::ConstantFoldCastOperand(
      type.isPointerTy() ? llvm::Instruction::IntToPtr
                         : llvm::Instruction::BitCast,
      llvm::ConstantInt::get(type.getContext(),
                             bits.trunc(m_layout.getTypeSizeInBits(&type))),
      &type, m_layout);
}

uint64_t ExpressionMemory::ToInteger(Constant &value) const {
  uint64_t result = 0;
  Bytes bytes = Encode(value);
  for (uint8_t byte : llvm::reverse(bytes))
    result = result << 8 | byte;
  return result;
}

Constant *ExpressionMemory::ToPointer(addr_t address, llvm::Type &type) const {
  return Decode(CallArgument::Word(address).bytes, type);
}
