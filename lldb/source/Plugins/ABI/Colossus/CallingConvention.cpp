//===-- CallingConvention.cpp ---------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CallingConvention.h"
#include "ipu/arch/Registers.h"
#include "lldb/Target/Process.h"
#include "lldb/Target/RegisterContext.h"
#include "lldb/Target/Thread.h"
#include "lldb/Utility/RegisterValue.h"
#include "llvm/IR/DerivedTypes.h"
#include "llvm/Support/Endian.h"

using namespace lldb;
using namespace lldb_private;
using namespace lldb_private::colossus;
using ipu::RegisterFile;
using llvm::support::endian::read32le;
using llvm::support::endian::write32le;

static constexpr unsigned word_size = 4;
static constexpr unsigned stack_alignment = 8;

std::optional<ValueShape> ValueShape::Of(const CompilerType &type) {
  CompilerType lane;
  uint64_t lanes = 1;
  if (!type.GetCanonicalType().IsVectorType(&lane, &lanes))
    lane = type;
  uint32_t flags = lane.GetCanonicalType().GetTypeInfo();
  uint64_t size = lane.GetByteSize(nullptr).value_or(0);
  // Only a pointer to a member function is a pointer of two words.
  if (size == 0 || size > (flags & eTypeIsPointer ? 4 : 8) ||
      flags &
          (eTypeIsComplex | eTypeIsArray | eTypeIsStructUnion | eTypeIsClass))
    return std::nullopt;

  bool is_signed = false;
  lane.IsIntegerOrEnumerationType(is_signed);
  Kind kind = is_signed ? Signed : Unsigned;
  // A half lacks the flag for floats.
  uint64_t count;
  if (lane.GetEncoding(count) == eEncodingIEEE754 && size <= word_size)
    kind = Float;
  return ValueShape{kind, unsigned(size), unsigned(lanes)};
}

std::optional<ValueShape> ValueShape::Of(llvm::Type &type) {
  if (type.isPointerTy())
    return ValueShape();
  unsigned size =
      llvm::PowerOf2Ceil(llvm::divideCeil(type.getScalarSizeInBits(), 8));
  if (size == 0)
    return std::nullopt;
  auto *vector = llvm::dyn_cast<llvm::FixedVectorType>(&type);
  return ValueShape{type.isFPOrFPVectorTy() && size <= word_size ? Float
                                                                 : Unsigned,
                    size, vector ? vector->getNumElements() : 1};
}

CallArgument CallArgument::Word(uint32_t value) {
  CallArgument argument{ValueShape(), Bytes(word_size)};
  write32le(argument.bytes.data(), value);
  return argument;
}

namespace {
/// A value as registers hold it: narrow lanes widened, then cut into parts of
/// one register or one pair.
struct Layout {
  Layout(ValueShape shape, bool worker_code);

  Bytes Spread(llvm::ArrayRef<uint8_t> value) const;
  Bytes Gather(llvm::ArrayRef<uint8_t> words) const;

  ValueShape shape;
  RegisterFile file;
  unsigned lane_stride;
  unsigned size;
  unsigned part_size;
};

/// Where one word goes.
struct Place {
  /// Nothing for the stack.
  std::optional<RegisterFile> file;
  /// A register's number, or an offset from the stack pointer.
  unsigned index;
};

class PlaceAllocator {
public:
  explicit PlaceAllocator(bool variadic = false) : m_variadic(variadic) {}

  /// A place for each word.
  llvm::SmallVector<Place> Allocate(const Layout &layout);
  unsigned GetStackSize() const { return m_stack_size; }

private:
  std::optional<unsigned> TakeRegisters(RegisterFile file, unsigned count);

  const bool m_variadic;
  unsigned m_free_main = 0b1111;
  unsigned m_free_aux = 0b111111;
  unsigned m_stack_size = 0;
};
} // namespace

Layout::Layout(ValueShape shape, bool worker_code) : shape(shape) {
  bool is_float = shape.kind == ValueShape::Float;
  file = is_float && worker_code ? RegisterFile::Aux : RegisterFile::Main;
  bool is_packed = shape.lanes > 1 && shape.lane_size <= word_size &&
                   (!is_float || worker_code);
  lane_stride = std::max(shape.lane_size, is_packed ? 2 : word_size);
  size =
      lane_stride * (is_packed ? llvm::PowerOf2Ceil(shape.lanes) : shape.lanes);
  part_size = is_packed ? std::min(size, 2 * word_size) : word_size;
}

Bytes Layout::Spread(llvm::ArrayRef<uint8_t> value) const {
  Bytes words;
  for (unsigned i = 0; i != shape.lanes; ++i) {
    llvm::ArrayRef<uint8_t> lane =
        value.slice(i * shape.lane_size, shape.lane_size);
    bool negative = shape.kind == ValueShape::Signed && lane.back() & 0x80;
    llvm::append_range(words, lane);
    words.append(lane_stride - shape.lane_size, negative ? 0xff : 0);
  }
  words.resize(size);
  return words;
}

Bytes Layout::Gather(llvm::ArrayRef<uint8_t> words) const {
  Bytes value;
  for (unsigned i = 0; i != shape.lanes; ++i)
    llvm::append_range(value, words.slice(i * lane_stride, shape.lane_size));
  return value;
}

// A register that was skipped to align a pair goes to a later word.
std::optional<unsigned> PlaceAllocator::TakeRegisters(RegisterFile file,
                                                      unsigned count) {
  unsigned &free = file == RegisterFile::Main ? m_free_main : m_free_aux;
  for (unsigned first = 0; !m_variadic && free >> first; first += count) {
    unsigned wanted = llvm::maskTrailingOnes<unsigned>(count) << first;
    if ((free & wanted) == wanted) {
      free &= ~wanted;
      return first;
    }
  }
  return std::nullopt;
}

llvm::SmallVector<Place> PlaceAllocator::Allocate(const Layout &layout) {
  llvm::SmallVector<Place> places;
  unsigned words = layout.part_size / word_size;
  for (unsigned done = 0; done != layout.size; done += layout.part_size) {
    std::optional<unsigned> first = TakeRegisters(layout.file, words);
    if (!first && !m_variadic)
      m_stack_size = llvm::alignTo(m_stack_size, layout.part_size);
    for (unsigned i = 0; i != words; ++i) {
      places.push_back(first ? Place{layout.file, *first + i}
                             : Place{std::nullopt, m_stack_size});
      m_stack_size += first ? 0 : word_size;
    }
  }
  return places;
}

static const RegisterInfo *FindRegister(RegisterContext &registers,
                                        Place place) {
  return registers.GetRegisterInfo(
      eRegisterKindDWARF,
      *ipu::getGeneralRegisters(*place.file)[place.index].DWARFNumber);
}

static llvm::Error MakeAccessError(llvm::StringRef verb, Place place) {
  return llvm::createStringError(
      "cannot " + verb + " $" +
      ipu::getGeneralRegisters(*place.file)[place.index].Name);
}

static llvm::Expected<Bytes> Read(Thread &thread, const Layout &layout,
                                  llvm::ArrayRef<Place> places) {
  RegisterContext &registers = *thread.GetRegisterContext();
  Bytes words(layout.size);
  for (auto [index, place] : llvm::enumerate(places)) {
    uint8_t *word = &words[index * word_size];
    if (!place.file) {
      Status error;
      if (!thread.GetProcess()->ReadMemory(registers.GetSP() + place.index,
                                           word, word_size, error))
        return error.ToError();
      continue;
    }
    RegisterValue value;
    if (!registers.ReadRegister(FindRegister(registers, place), value))
      return MakeAccessError("read", place);
    write32le(word, value.GetAsUInt32());
  }
  return layout.Gather(words);
}

static llvm::Error Write(Thread &thread, llvm::ArrayRef<uint8_t> words,
                         llvm::ArrayRef<Place> places) {
  RegisterContext &registers = *thread.GetRegisterContext();
  for (auto [index, place] : llvm::enumerate(places)) {
    const uint8_t *word = &words[index * word_size];
    Status error;
    if (!place.file &&
        !thread.GetProcess()->WriteMemory(registers.GetSP() + place.index, word,
                                          word_size, error))
      return error.ToError();
    if (place.file && !registers.WriteRegisterFromUnsigned(
                          FindRegister(registers, place), read32le(word)))
      return MakeAccessError("write", place);
  }
  return llvm::Error::success();
}

llvm::Error CallingConvention::SetUpCall(addr_t function, addr_t return_address,
                                         addr_t sp,
                                         llvm::ArrayRef<CallArgument> arguments,
                                         Prototype prototype) const {
  llvm::SmallVector<Place> places;
  Bytes words;
  auto place_all = [&](bool variadic) {
    PlaceAllocator allocator(variadic);
    for (const CallArgument &argument : arguments) {
      Layout layout(argument.shape, m_worker_code);
      llvm::append_range(places, allocator.Allocate(layout));
      llvm::append_range(words, layout.Spread(argument.bytes));
    }
    return allocator.GetStackSize();
  };
  if (prototype == Unknown && place_all(/*variadic=*/false))
    return llvm::createStringError(
        "the function has no debug information; with this many arguments, cast "
        "it to a pointer of its type");
  sp -= place_all(prototype != Fixed);

  RegisterContext &registers = *m_thread.GetRegisterContext();
  if (!registers.SetPC(function) ||
      !registers.SetSP(llvm::alignDown(sp, stack_alignment)))
    return llvm::createStringError("this thread cannot make a call now");
  places.push_back({RegisterFile::Main, ipu::mreg::LR});
  llvm::append_range(words, CallArgument::Word(return_address).bytes);
  return Write(m_thread, words, places);
}

llvm::Expected<std::vector<Bytes>>
CallingConvention::ReadArguments(llvm::ArrayRef<ValueShape> shapes) const {
  PlaceAllocator allocator;
  std::vector<Bytes> values;
  for (ValueShape shape : shapes) {
    Layout layout(shape, m_worker_code);
    if (llvm::Error error = Read(m_thread, layout, allocator.Allocate(layout))
                                .moveInto(values.emplace_back()))
      return error;
  }
  return values;
}

bool CallingConvention::ReturnsInRegisters(ValueShape shape) const {
  PlaceAllocator allocator;
  allocator.Allocate(Layout(shape, m_worker_code));
  return allocator.GetStackSize() == 0;
}

llvm::Expected<Bytes> CallingConvention::ReadResult(ValueShape shape) const {
  Layout layout(shape, m_worker_code);
  return Read(m_thread, layout, PlaceAllocator().Allocate(layout));
}

llvm::Error
CallingConvention::WriteResult(ValueShape shape,
                               llvm::ArrayRef<uint8_t> bytes) const {
  Layout layout(shape, m_worker_code);
  return Write(m_thread, layout.Spread(bytes),
               PlaceAllocator().Allocate(layout));
}
