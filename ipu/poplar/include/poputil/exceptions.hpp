//===-- exceptions.hpp ------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef POPUTIL_EXCEPTIONS_HPP
#define POPUTIL_EXCEPTIONS_HPP

#include <stdexcept>
#include <string>

namespace poputil {

struct poplibs_error : std::runtime_error {
  std::string type = "poplibs_error";
  explicit poplibs_error(const std::string &Message)
      : std::runtime_error(Message) {}
};

} // namespace poputil

#endif // POPUTIL_EXCEPTIONS_HPP
