//===-- HostFunctionCallback.hpp --------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef POPLAR_HOSTFUNCTIONCALLBACK_HPP
#define POPLAR_HOSTFUNCTIONCALLBACK_HPP

#include <functional>
#include <memory>
#include <poplar/ArrayRef.hpp>

namespace poplar {

class HostCallback {
public:
  virtual ~HostCallback() = default;
  virtual void operator()(ArrayRef<const void *> Inputs,
                          ArrayRef<void *> Outputs) = 0;
};

/// Either such an object, or a function of the same arguments.
class HostCallbackHandle {
public:
  using Body = std::function<void(ArrayRef<const void *>, ArrayRef<void *>)>;

  template <typename T> HostCallbackHandle(std::unique_ptr<T> Callback) {
    std::shared_ptr<HostCallback> Object = std::move(Callback);
    Call = [Object](ArrayRef<const void *> Inputs, ArrayRef<void *> Outputs) {
      (*Object)(Inputs, Outputs);
    };
  }
  template <typename F, typename = decltype(std::declval<F &>()(
                            ArrayRef<const void *>(), ArrayRef<void *>()))>
  HostCallbackHandle(F Callback) : Call(std::move(Callback)) {}

  Body Call;
};

} // namespace poplar

#endif // POPLAR_HOSTFUNCTIONCALLBACK_HPP
