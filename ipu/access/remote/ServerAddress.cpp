//===-- ServerAddress.cpp -------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/access/remote/ServerAddress.h"
#include "ipu/support/Errors.h"
#include "ipu/support/Printable.h"
#include "llvm/ADT/StringExtras.h"
#include <arpa/inet.h>

using namespace ipu;
using namespace llvm;

Expected<ServerAddress> ServerAddress::parse(StringRef Text) {
  StringRef Rest = Text.trim();
  ServerAddress Address;
  bool IsGood;
  if (Rest.consume_front("[")) {
    Address.Host = Rest.take_until([](char C) { return C == ']'; }).lower();
    Rest = Rest.drop_front(Address.Host.size());
    in6_addr Parsed;
    IsGood = Rest.consume_front("]") &&
             inet_pton(AF_INET6, Address.Host.c_str(), &Parsed) == 1;
  } else {
    Address.Host = Rest.take_while([](char C) {
                         return isAlnum(C) || StringRef(".-_").contains(C);
                       })
                       .lower();
    Rest = Rest.drop_front(Address.Host.size());
    IsGood = !Address.Host.empty();
  }
  if (IsGood && (Rest.empty() || (Rest.consume_front(":") &&
                                  !Rest.getAsInteger(10, Address.Port))))
    return Address;
  return makeError("'{0}' is not an address: use HOST or HOST:PORT, with a "
                   "port up to 65535 and an IPv6 address in brackets",
                   printable(Text));
}

std::string ServerAddress::str() const {
  return formatv(StringRef(Host).contains(':') ? "[{0}]:{1}" : "{0}:{1}", Host,
                 Port);
}

bool ServerAddress::isLoopback() const {
  if (in_addr V4; inet_pton(AF_INET, Host.c_str(), &V4) == 1)
    return ntohl(V4.s_addr) >> IN_CLASSA_NSHIFT == IN_LOOPBACKNET;
  if (in6_addr V6; inet_pton(AF_INET6, Host.c_str(), &V6) == 1)
    return IN6_IS_ADDR_LOOPBACK(&V6);
  return Host == "localhost";
}
