//===-- Channel.cpp -------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/access/remote/Channel.h"
#include "ipu/access/remote/Protocol.grpc.pb.h"
#include "ipu/access/remote/Token.h"
#include "ipu/access/remote/Wire.h"
#include "ipu/support/Errors.h"
#include "ipu/support/Files.h"
#include "ipu/support/Printable.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Process.h"
#include <condition_variable>
#include <grpc/support/log.h>
#include <grpcpp/create_channel.h>
#include <thread>

using namespace ipu;
using namespace llvm;

namespace {
class GrpcChannel final : public Channel {
public:
  GrpcChannel(const ServerAddress &Address, Token TheToken,
              const std::shared_ptr<grpc::ChannelCredentials> &Credentials,
              bool UsesTLS);
  ~GrpcChannel() override;

  Error exchange(const wire::Request &Request, wire::Reply &Reply) override;
  Error check() override;

private:
  void readReplies();
  void watchForSilence();
  Error explainEnd();

  const std::string Server;
  const Token TheToken;
  const bool UsesTLS;
  std::unique_ptr<wire::DeviceServer::Stub> Stub;
  grpc::ClientContext Context;
  std::unique_ptr<grpc::ClientReaderWriter<wire::Request, wire::Reply>> Stream;
  bool HasAnswered = false;
  std::optional<grpc::Status> End;

  std::thread Reader, Watchdog;
  std::mutex Mutex;
  std::condition_variable Changed, Ended;
  std::optional<wire::Reply> Received;
  bool Closed = false, IsWaiting = false;
  unsigned SilentBeats = 0;
};
} // namespace

static grpc::ChannelArguments getArguments() {
  grpc::ChannelArguments Arguments;
  Arguments.SetMaxReceiveMessageSize(LargestMessage);
  // Despite its name, this is the time allowed for connecting.
  Arguments.SetInt(GRPC_ARG_MIN_RECONNECT_BACKOFF_MS, 5000);
  // A shared connection would remember that an earlier attempt failed.
  Arguments.SetInt(GRPC_ARG_USE_LOCAL_SUBCHANNEL_POOL, 1);
  // The token goes to the host that the user named, and to no other.
  Arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  Arguments.SetInt(GRPC_ARG_SERVICE_CONFIG_DISABLE_RESOLUTION, 1);
  Arguments.SetInt(GRPC_ARG_ENABLE_RETRIES, 0);
  return Arguments;
}

GrpcChannel::GrpcChannel(
    const ServerAddress &Address, Token Secret,
    const std::shared_ptr<grpc::ChannelCredentials> &Credentials, bool UsesTLS)
    : Server(Address.str()), TheToken(std::move(Secret)), UsesTLS(UsesTLS),
      Stub(wire::DeviceServer::NewStub(grpc::CreateCustomChannel(
          "dns:///" + Server, Credentials, getArguments()))) {
  Context.AddMetadata(TokenMetadataKey, TheToken.Secret);
  Stream = Stub->Debug(&Context);
  Reader = std::thread([this] { readReplies(); });
  Watchdog = std::thread([this] { watchForSilence(); });
}

GrpcChannel::~GrpcChannel() {
  {
    std::lock_guard Lock(Mutex);
    IsWaiting = true;
  }
  // The server ends its side once the device is free for the next debugger.
  if (!End)
    Stream->WritesDone();
  Reader.join();
  Watchdog.join();
  if (!End)
    End = Stream->Finish();
}

void GrpcChannel::readReplies() {
  std::string Pieces;
  for (wire::Reply Reply; Stream->Read(&Reply);) {
    bool IsAnswer = !Reply.has_piece();
    Pieces += Reply.piece();
    if (Pieces.size() > LargestMessage ||
        (IsAnswer && !Pieces.empty() &&
         !Reply.ParseFromString(std::exchange(Pieces, {})))) {
      Context.TryCancel();
      break;
    }
    std::lock_guard Lock(Mutex);
    SilentBeats = 0;
    if (!IsAnswer)
      continue;
    Received = std::move(Reply);
    IsWaiting = false;
    Changed.notify_all();
  }
  std::lock_guard Lock(Mutex);
  Closed = true;
  Changed.notify_all();
  Ended.notify_all();
}

/// It counts beats and not time, of which much may pass while this process is
/// suspended.
void GrpcChannel::watchForSilence() {
  std::unique_lock Lock(Mutex);
  while (!Ended.wait_for(Lock, Heartbeat, [&] { return Closed; })) {
    if (IsWaiting && ++SilentBeats == MostSilentBeats) {
      Context.TryCancel();
      return;
    }
  }
}

Error GrpcChannel::explainEnd() {
  if (!End)
    End = Stream->Finish();
  std::string Detail = printable(End->error_message());
  bool WasSilent = SilentBeats >= MostSilentBeats;
  StringRef Why = WasSilent ? "it has stopped answering" : StringRef(Detail);
  switch (End->error_code()) {
  case grpc::UNAUTHENTICATED:
    return makeError("the server at {0} refused the token in {1}: copy the "
                     "server's token there, or name its file in IPU_TOKEN_FILE",
                     Server, TheToken.Path);
  case grpc::UNIMPLEMENTED:
    return makeError("the server at {0} is not an ipu-server", Server);
  case grpc::FAILED_PRECONDITION:
    return makeError("{0} (server {1})", Why, Server);
  default:
    break;
  }
  if (HasAnswered)
    return makeError("lost the connection to the server at {0} ({1}): use "
                     "'platform disconnect', and connect again",
                     Server,
                     WasSilent || End->error_code() == grpc::RESOURCE_EXHAUSTED
                         ? Why
                         : "it has gone away");

  // gRPC's account ends with the cause.
  StringRef Hint = "";
  if (Why.contains("refused"))
    Hint = "; is ipu-server running there?";
  else if (!UsesTLS)
    Hint = "; if it uses TLS, name its certificate in IPU_CA_FILE";
  else if (!Why.contains("DNS"))
    Hint = "; it must use TLS, with a certificate for that host name which "
           "IPU_CA_FILE or the system trusts";
  if (auto [Account, Cause] = Why.rsplit(": "); !Cause.empty())
    Why = Cause;
  return makeError("cannot connect to {0}: {1}{2}", Server, Why, Hint);
}

Error GrpcChannel::exchange(const wire::Request &Request, wire::Reply &Reply) {
  std::unique_lock Lock(Mutex);
  IsWaiting = true;
  Lock.unlock();
  // A write that fails has ended the stream, as the reader will find.
  if (!End)
    Stream->Write(Request);
  Lock.lock();
  Changed.wait(Lock, [&] { return Received || Closed; });
  if (!Received)
    return explainEnd();
  Reply = *std::exchange(Received, std::nullopt);
  HasAnswered = true;
  return Error::success();
}

Error GrpcChannel::check() {
  std::lock_guard Lock(Mutex);
  return Closed ? explainEnd() : Error::success();
}

Expected<std::unique_ptr<Channel>> Channel::open(const ServerAddress &Address) {
  Expected<Token> TheToken = Token::read();
  if (!TheToken)
    return TheToken.takeError();
  grpc::SslCredentialsOptions Trust;
  std::string Path = sys::Process::GetEnv("IPU_CA_FILE").value_or("");
  if (!Path.empty()) {
    Expected<std::unique_ptr<MemoryBuffer>> File =
        readFile(Path, LargestCredential);
    if (!File)
      return makeError("cannot read IPU_CA_FILE, {0}: {1}", Path,
                       getCause(File.takeError()));
    if (!(*File)->getBuffer().contains("CERTIFICATE-----"))
      return makeError("IPU_CA_FILE, {0}, holds no PEM certificate", Path);
    Trust.pem_root_certs = (*File)->getBuffer();
  }
  // gRPC would write its own account of a failure over the user's terminal.
  if (!sys::Process::GetEnv("GRPC_VERBOSITY"))
    gpr_set_log_function([](gpr_log_func_args *) {});
  bool UsesTLS = !Path.empty() || !Address.isLoopback();
  return std::make_unique<GrpcChannel>(Address, std::move(*TheToken),
                                       UsesTLS
                                           ? grpc::SslCredentials(Trust)
                                           : grpc::InsecureChannelCredentials(),
                                       UsesTLS);
}
