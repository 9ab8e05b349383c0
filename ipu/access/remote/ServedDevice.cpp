//===-- ServedDevice.cpp --------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/access/remote/ServedDevice.h"
#include "ipu/access/remote/LocalConversation.h"

using namespace ipu;
using namespace llvm;

namespace {
class ServedLocally final : public ServedDevice {
public:
  explicit ServedLocally(std::unique_ptr<LocalDevice> Dev)
      : Dev(std::move(Dev)) {}

  const DeviceSpec &spec() const override { return Dev->spec(); }
  std::unique_ptr<Conversation> converse() override {
    return std::make_unique<LocalConversation>(*Dev);
  }
  Expected<std::shared_ptr<Device>> device() override { return Dev; }

private:
  const std::shared_ptr<LocalDevice> Dev;
};
} // namespace

Expected<std::unique_ptr<ServedDevice>>
ServedDevice::open(const DeviceSpec &Spec) {
  Expected<std::unique_ptr<LocalDevice>> Dev = LocalDevice::open(Spec);
  if (!Dev)
    return Dev.takeError();
  return std::make_unique<ServedLocally>(std::move(*Dev));
}
