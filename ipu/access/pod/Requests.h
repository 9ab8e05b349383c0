//===-- Requests.h ----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// How a request to a pod is dealt out to its ranks, and their replies joined.

#ifndef IPU_ACCESS_POD_REQUESTS_H
#define IPU_ACCESS_POD_REQUESTS_H

#include "ipu/access/Ranks.h"
#include "ipu/access/remote/Protocol.pb.h"
#include "llvm/ADT/BitVector.h"

namespace ipu {

struct DeviceSpec;

/// The ranks that have to see \p Request. There is at least one.
llvm::BitVector findAddressees(const wire::Request &Request, Shares Deal);

/// The same calls, without the data that \p Rank has no tile for.
wire::Request cutToShare(const wire::Request &Request, const DeviceSpec &Spec,
                         Shares Deal, unsigned Rank);

/// Makes the reply that one process would give to \p Request out of those of
/// the ranks, which must come in order. It leaves the rest of \p Whole alone.
void joinReplies(const wire::Request &Request,
                 llvm::MutableArrayRef<wire::Reply> Parts, Shares Deal,
                 wire::Reply &Whole);

} // namespace ipu

#endif // IPU_ACCESS_POD_REQUESTS_H
