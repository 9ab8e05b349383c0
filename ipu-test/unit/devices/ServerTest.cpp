//===-- ServerTest.cpp ----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/access/remote/Server.h"
#include "Fixtures.h"
#include "llvm/Support/FileSystem.h"
#include <gmock/gmock.h>

using namespace ipu;
using namespace ipu::test;
using namespace llvm;
using testing::HasSubstr;

static std::string parse(StringRef Text) {
  Expected<ServerAddress> Address = ServerAddress::parse(Text);
  if (!Address)
    return message(Address.takeError());
  return Address->str() + (Address->isLoopback() ? " loopback" : "");
}

TEST(ServerAddress, HasADefaultPortAndKnowsLoopback) {
  EXPECT_EQ(parse("LocalHost"), "localhost:7121 loopback");
  EXPECT_EQ(parse(" 127.8.0.1:0\r"), "127.8.0.1:0 loopback");
  EXPECT_EQ(parse("[::1]:65535"), "[::1]:65535 loopback");
  EXPECT_EQ(parse("[::]"), "[::]:7121");
  EXPECT_EQ(parse("0.0.0.0:1"), "0.0.0.0:1");
  EXPECT_EQ(parse("127.0.0.1.example:1"), "127.0.0.1.example:1");
  for (StringRef Bad : {"", ":1", "a:", "a:65536", "a:-1", "::1", "[::1", "[a]",
                        "unix:/a", "a/b"})
    EXPECT_THAT(parse(Bad), HasSubstr("is not an address")) << Bad.str();
}

TEST(Server, OnlyLoopbackDoesWithoutTLS) {
  Server::Options Options;
  EXPECT_EQ(message(Options.check()), "");
  Options.Address.Host = "0.0.0.0";
  EXPECT_THAT(message(Options.check()), HasSubstr("needs TLS"));
  Options.Certificate = "some";
  EXPECT_EQ(message(Options.check()), "");
}

static wire::Request hello(uint32_t Version = wire::VERSION_CURRENT) {
  wire::Request Request;
  Request.mutable_hello()->set_version(Version);
  Request.mutable_hello()->set_device("0");
  return Request;
}

TEST(Server, RefusesAnotherVersionAndLivesOn) {
  SmallString<128> Folder;
  ASSERT_FALSE(sys::fs::createUniqueDirectory("ipu-test", Folder));
  setenv("IPU_TOKEN_FILE", (Folder + "/token").str().c_str(), 1);
  unsetenv("IPU_CA_FILE");
  std::unique_ptr<DevicePool> Pool = makePool("Sim21");
  Server::Options Options;
  Options.Address.Port = 0;
  std::unique_ptr<Server> Running =
      cantFail(Server::start(*Pool, cantFail(Token::readOrCreate()), Options));
  auto Greet = [&](uint32_t Version) {
    wire::Reply Reply;
    return message(cantFail(Channel::open(Running->address()))
                       ->exchange(hello(Version), Reply));
  };
  EXPECT_THAT(Greet(999),
              HasSubstr("of the protocol, and the debugger version 999"));
  EXPECT_EQ(Greet(wire::VERSION_CURRENT), "");
  sys::fs::remove_directories(Folder);
}

TEST(Server, ChecksEveryCall) {
  std::unique_ptr<DevicePool> Pool = makePool("Sim21");
  auto Try = [&](function_ref<void(wire::Call &)> Fill) {
    ClientSession Talk(*Pool, "here");
    wire::Reply Reply;
    cantFail(Talk.answer(hello(), Reply));
    wire::Request Request;
    Fill(*Request.add_calls());
    if (Error E = Talk.answer(Request, Reply))
      return message(std::move(E));
    return Reply.results(0).error();
  };
  EXPECT_THAT(Try([](wire::Call &) {}), HasSubstr("bad call"));
  EXPECT_THAT(Try([](wire::Call &C) {
                C.set_tiles("0-4");
                C.mutable_kill();
              }),
              HasSubstr("bad set of tiles"));
  EXPECT_THAT(
      Try([](wire::Call &C) { C.set_set_log_level(wire::LogLevel(7)); }),
      HasSubstr("bad log level"));
  EXPECT_THAT(Try([](wire::Call &C) { C.mutable_resume()->set_step(128); }),
              HasSubstr("bad set of contexts"));
  EXPECT_THAT(Try([](wire::Call &C) {
                C.mutable_read_registers()->set_file(wire::RegisterFile(99));
              }),
              HasSubstr("bad register file"));
  EXPECT_THAT(Try([](wire::Call &C) {
                C.mutable_load()->mutable_program()->set_elf("text");
              }),
              HasSubstr("ELF"));
  EXPECT_THAT(Try([](wire::Call &C) {
                C.set_tiles("0");
                C.mutable_read_memory()->set_address(Data);
                C.mutable_read_memory()->set_size(UINT64_MAX);
              }),
              HasSubstr("outside tile memory"));

  using Spoiler = void (*)(wire::Call::Break &, wire::Condition::Step &);
  for (Spoiler Spoil : std::initializer_list<Spoiler>{
           [](auto &B, auto &) { B.set_hardware(true); },
           [](auto &B, auto &) { B.mutable_condition()->set_contexts(128); },
           [](auto &, auto &S) { S.set_kind(wire::Condition::Kind(256)); },
           [](auto &, auto &S) { S.set_kind(wire::Condition::APPLY); },
           [](auto &, auto &S) { S.set_op(wire::Condition::Operator(-1)); },
           [](auto &, auto &S) { S.set_number_kind(256 + 'i'); },
           [](auto &, auto &S) { S.set_number_size(3); }})
    EXPECT_THAT(Try([&](wire::Call &C) {
                  wire::Call::Break &B = *C.mutable_add_break();
                  B = toWire(Entry, Break(cantFail(Condition::create({{}}))));
                  Spoil(B, *B.mutable_condition()->mutable_steps(0));
                }),
                HasSubstr("bad condition"));
}

TEST(Server, BoundsWhatOneRequestMayCost) {
  std::unique_ptr<DevicePool> Pool = makePool("Sim21:tiles=400");
  ClientSession Talk(*Pool, "here");
  wire::Reply Reply;
  cantFail(Talk.answer(hello(), Reply));
  auto Try = [&](const wire::Call &Call) {
    wire::Request Request;
    (*Request.add_calls() = Call).set_tiles("0-399");
    Reply.Clear();
    if (Error E = Talk.answer(Request, Reply))
      return message(std::move(E));
    return Reply.results(0).error();
  };
  wire::Call Call;
  *Call.mutable_load()->mutable_program() = toWire(*Rig::link({}));
  EXPECT_EQ(Try(Call), "");
  Call.mutable_dump();
  EXPECT_THAT(Try(Call), HasSubstr("at most 368 tiles"));
  Call.mutable_read_registers()->mutable_indices()->Resize(2000, 0);
  EXPECT_THAT(Try(Call), HasSubstr("bad list of registers"));
}
