//===-- DataStream.hpp ------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef POPLAR_DATASTREAM_HPP
#define POPLAR_DATASTREAM_HPP

#include <poplar/GraphElements.hpp>
#include <poplar/ReplicatedStreamMode.hpp>

namespace poplar {

enum class DataStreamType { HostToDeviceFIFO, DeviceToHostFIFO };

namespace core {

/// Something on the host that tiles copy to or from.
class HostEnd : public Handle {
public:
  HostEnd() = default;
  HostEnd(Handle Id, StringRef Name, Type Element, std::size_t Count)
      : Handle(Id), Name(Name), Element(Element), Count(Count) {}

  std::string handle() const { return Name; }
  Type elementType() const { return Element; }
  /// Of one transfer.
  std::size_t numElements() const { return Count; }

private:
  std::string Name;
  Type Element;
  std::size_t Count = 0;
};

} // namespace core

class DataStream : public core::HostEnd {
public:
  DataStream() = default;
  DataStream(HostEnd End, DataStreamType Direction)
      : HostEnd(std::move(End)), Direction(Direction) {}
  DataStreamType type() const { return Direction; }

private:
  DataStreamType Direction = DataStreamType::HostToDeviceFIFO;
};

/// Rows of elements outside the chip.
class RemoteBuffer : public core::HostEnd {
public:
  RemoteBuffer() = default;
  RemoteBuffer(HostEnd End, std::size_t Rows)
      : HostEnd(std::move(End)), Rows(Rows) {}
  std::size_t getRepeats() const { return Rows; }

private:
  std::size_t Rows = 0;
};

} // namespace poplar

#endif // POPLAR_DATASTREAM_HPP
