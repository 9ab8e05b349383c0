//===-- pvti.hpp ------------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Trace points, which become spans in the trace of `ipu-run --profile`.

#ifndef PVTI_PVTI_HPP
#define PVTI_PVTI_HPP

#include <string>

namespace pvti {

struct TraceChannel {
  TraceChannel(std::string Name, bool Enabled = true)
      : name(std::move(Name)), enabled(Enabled) {}
  std::string name;
  bool enabled;
};

inline bool checkTraceChannel(const TraceChannel *Channel) {
  return Channel && Channel->enabled;
}
inline void enableTraceChannel(TraceChannel *Channel) {
  Channel->enabled = true;
}
inline void disableTraceChannel(TraceChannel *Channel) {
  Channel->enabled = false;
}

/// A span that lasts as long as this object.
class Tracepoint {
public:
  Tracepoint(TraceChannel *Channel, std::string Label)
      : Channel(Channel), Label(std::move(Label)) {
    begin(Channel, this->Label);
  }
  Tracepoint(const Tracepoint &) = delete;
  ~Tracepoint() { end(Channel, Label); }

  static void begin(TraceChannel *Channel, const std::string &Label);
  static void end(TraceChannel *Channel, const std::string &Label);

private:
  TraceChannel *const Channel;
  const std::string Label;
};

} // namespace pvti

#define PVTI_TRACEPOINT_NAME(LINE) PVTI_TRACEPOINT_JOIN(LINE)
#define PVTI_TRACEPOINT_JOIN(LINE) pvtiTracepoint##LINE
#define PVTI_TRACEPOINT(CHANNEL, LABEL)                                        \
  ::pvti::Tracepoint PVTI_TRACEPOINT_NAME(__LINE__)(CHANNEL, LABEL)

#endif // PVTI_PVTI_HPP
