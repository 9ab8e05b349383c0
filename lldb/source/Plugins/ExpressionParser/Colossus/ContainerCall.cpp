//===-- ContainerCall.cpp -------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ContainerCall.h"
#include "ExpressionMemory.h"
#include "lldb/Target/Target.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Support/Endian.h"

using namespace lldb_private;
using namespace lldb_private::colossus;

/// An iterator or a bit's reference is returned in memory, whose address comes
/// first.
static bool ReturnsInMemory(const llvm::CallBase &call) {
  return call.getType()->isVoidTy();
}

std::optional<ContainerMethod>
colossus::FindContainerMethod(const llvm::CallBase &call, Target &target) {
  llvm::StringRef name = llvm::GlobalValue::dropLLVMManglingEscape(
      call.getCalledOperand()->getName());
  std::shared_ptr<ModuleIndex> index =
      name.contains("St3__1") ? ModuleIndex::Get(target.GetExecutableModule())
                              : nullptr;
  std::optional<ContainerMethod> found =
      index ? index->FindMethod(name) : std::nullopt;
  if (!found)
    return std::nullopt;
  if (!ReturnsInMemory(call) && !call.getType()->isIntOrPtrTy())
    return std::nullopt;
  // A `valarray` has other subscripts too.
  bool has_index = found->method == ipu::Container::At;
  if (call.arg_size() != 1u + ReturnsInMemory(call) + has_index ||
      (has_index &&
       !call.getArgOperand(call.arg_size() - 1)->getType()->isIntegerTy()))
    return std::nullopt;
  return found;
}

llvm::Expected<llvm::Constant *> colossus::CallContainer(
    const ContainerMethod &method, const llvm::CallBase &call,
    llvm::ArrayRef<llvm::Constant *> arguments, ExpressionMemory &memory) {
  llvm::Constant &object = *arguments[ReturnsInMemory(call)];
  llvm::Expected<uint32_t> result = method.layout.call(
      method.method, memory.ToInteger(object),
      int32_t(memory.ToInteger(*arguments.back())),
      [&](uint32_t address,
          uint32_t size) -> llvm::Expected<std::vector<uint8_t>> {
        llvm::Expected<Bytes> bytes = memory.Read(address, size);
        if (!bytes)
          return bytes.takeError();
        return std::vector<uint8_t>(bytes->begin(), bytes->end());
      });
  if (!result)
    return result.takeError();

  if (call.getType()->isIntegerTy())
    return llvm::ConstantInt::get(call.getType(), *result);
  if (!ReturnsInMemory(call))
    return memory.ToPointer(*result, *call.getType());

  llvm::SmallVector<llvm::support::ulittle32_t, 2> words;
  if (method.layout.getKind() == ipu::Container::Bits) {
    words.emplace_back(*result / 32 * 4);
    words.emplace_back(1u << *result % 32);
  } else {
    words.emplace_back(*result);
  }
  if (llvm::Error error =
          memory.Write(memory.ToInteger(*arguments[0]),
                       {reinterpret_cast<const uint8_t *>(words.data()),
                        words.size_in_bytes()}))
    return error;
  return nullptr;
}
