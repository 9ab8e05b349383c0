//===-- StringRef.hpp -------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef POPLAR_STRINGREF_HPP
#define POPLAR_STRINGREF_HPP

#include <cstring>
#include <ostream>
#include <string>
#if __cplusplus >= 201703L
#include <string_view>
#endif

namespace poplar {

/// A view of text that someone else owns.
class StringRef {
public:
  StringRef() = default;
  StringRef(const char *Text, std::size_t Length)
      : Text(Text), Length(Length) {}
  StringRef(const char *Text) : StringRef(Text, Text ? std::strlen(Text) : 0) {}
  StringRef(const std::string &Text) : StringRef(Text.data(), Text.size()) {}
#if __cplusplus >= 201703L
  StringRef(std::string_view Text) : StringRef(Text.data(), Text.size()) {}
#endif

  const char *data() const { return Text; }
  std::size_t size() const { return Length; }
  bool empty() const { return Length == 0; }
  const char *begin() const { return Text; }
  const char *end() const { return Text + Length; }
  char operator[](std::size_t Index) const { return Text[Index]; }
  std::string cloneAsString() const { return {begin(), end()}; }
  operator std::string() const { return cloneAsString(); }

  friend bool operator==(StringRef A, StringRef B) {
    return A.cloneAsString() == B.cloneAsString();
  }
  friend bool operator!=(StringRef A, StringRef B) { return !(A == B); }
  friend std::string operator+(StringRef A, StringRef B) {
    return A.cloneAsString().append(B.begin(), B.end());
  }
  friend std::ostream &operator<<(std::ostream &OS, StringRef S) {
    return OS << S.cloneAsString();
  }

private:
  const char *Text = "";
  std::size_t Length = 0;
};

} // namespace poplar

#endif // POPLAR_STRINGREF_HPP
