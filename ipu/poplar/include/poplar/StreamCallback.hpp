//===-- StreamCallback.hpp --------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef POPLAR_STREAMCALLBACK_HPP
#define POPLAR_STREAMCALLBACK_HPP

#include <functional>
#include <memory>

namespace poplar {

/// Fills or takes a stream's transfers. None is asked for ahead of time. Where
/// the engine's options allow prefetching, a prefetch may take a fetch's place.
class StreamCallback {
public:
  enum class Result { Success, NotAvailable };

  virtual ~StreamCallback() = default;
  virtual Result prefetch(void *) { return Result::NotAvailable; }
  virtual void fetch(void *Transfer) = 0;
  virtual void complete() {}
  virtual void invalidatePrefetched() {}
};

using LegacyStreamCallback = StreamCallback;

/// Either such an object, or a function of the transfer's address.
class StreamCallbackHandle {
public:
  template <typename T>
  StreamCallbackHandle(std::unique_ptr<T> Callback)
      : Object(std::move(Callback)) {}
  template <typename F,
            typename = decltype(std::declval<F &>()(std::declval<void *>()))>
  StreamCallbackHandle(F Callback)
      : Object(new Callable<F>(std::move(Callback))) {}

  operator std::unique_ptr<StreamCallback>() && { return std::move(Object); }

private:
  template <typename F> struct Callable : StreamCallback {
    explicit Callable(F Body) : Body(std::move(Body)) {}
    void fetch(void *Transfer) override { Body(Transfer); }
    F Body;
  };

  std::unique_ptr<StreamCallback> Object;
};

} // namespace poplar

#endif // POPLAR_STREAMCALLBACK_HPP
