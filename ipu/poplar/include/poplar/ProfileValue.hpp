//===-- ProfileValue.hpp ----------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef POPLAR_PROFILEVALUE_HPP
#define POPLAR_PROFILEVALUE_HPP

#include <ostream>
#include <string>

namespace poplar {

/// A report, as JSON of our own form.
class ProfileValue {
public:
  explicit ProfileValue(std::string JSON = "null") : JSON(std::move(JSON)) {}

  friend void serializeToJSON(std::ostream &OS, const ProfileValue &Report,
                              bool) {
    OS << Report.JSON << '\n';
  }

private:
  std::string JSON;
};

void serializeToJSON(std::ostream &OS, const ProfileValue &Report, bool);
inline void serializeToJSON(std::ostream &OS, const ProfileValue &Report) {
  serializeToJSON(OS, Report, false);
}

} // namespace poplar

#endif // POPLAR_PROFILEVALUE_HPP
