//===-- Server.cpp --------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/access/remote/Server.h"
#include "ipu/access/remote/ClientSession.h"
#include "ipu/access/remote/Protocol.grpc.pb.h"
#include "ipu/support/Errors.h"
#include "llvm/Support/Process.h"
#include <condition_variable>
#include <grpc/support/log.h>
#include <grpcpp/security/server_credentials.h>
#include <grpcpp/server.h>
#include <grpcpp/server_builder.h>
#include <thread>

using namespace ipu;
using namespace llvm;

namespace {
using Stream = grpc::ServerReaderWriter<wire::Reply, wire::Request>;

/// Writes replies so that the client keeps hearing from the server, however
/// long a request or a reply takes.
class ReplyWriter {
public:
  explicit ReplyWriter(Stream &S) : S(S), Heart([this] { beat(); }) {}
  ~ReplyWriter();

  /// Returns false if the client has gone.
  bool write(const wire::Reply &Reply);

private:
  bool writePiece(StringRef Bytes);
  void beat();

  Stream &S;
  std::mutex Mutex;
  std::condition_variable Changed;
  bool IsDone = false;
  std::thread Heart;
};

class GrpcServer final : public Server, private wire::DeviceServer::Service {
public:
  GrpcServer(DevicePool &Pool, Token TheToken, Options Wanted)
      : Pool(Pool), TheToken(std::move(TheToken)), Wanted(std::move(Wanted)) {}
  ~GrpcServer() override;

  Error listen();
  const ServerAddress &address() const override { return Wanted.Address; }

private:
  grpc::Status Debug(grpc::ServerContext *Context, Stream *S) override;
  grpc::Status converse(const std::string &Client, Stream &S, bool &Vanished);

  DevicePool &Pool;
  const Token TheToken;
  Options Wanted;
  std::unique_ptr<grpc::Server> Running;
};
} // namespace

ReplyWriter::~ReplyWriter() {
  {
    std::lock_guard Lock(Mutex);
    IsDone = true;
  }
  Changed.notify_all();
  Heart.join();
}

bool ReplyWriter::writePiece(StringRef Bytes) {
  wire::Reply Message;
  Message.set_piece(Bytes.str());
  return S.Write(Message);
}

void ReplyWriter::beat() {
  std::unique_lock Lock(Mutex);
  while (!Changed.wait_for(Lock, Heartbeat, [&] { return IsDone; }))
    writePiece("");
}

bool ReplyWriter::write(const wire::Reply &Reply) {
  std::lock_guard Lock(Mutex);
  if (Reply.ByteSizeLong() <= LargestPiece)
    return S.Write(Reply);
  std::string Bytes = Reply.SerializeAsString();
  for (size_t At = 0; At < Bytes.size(); At += LargestPiece)
    if (!writePiece(StringRef(Bytes).substr(At, LargestPiece)))
      return false;
  return S.Write({});
}

/// gRPC says only in its log why it cannot listen.
static thread_local std::string LastLogLine;

static StringRef getLoggedCause() {
  StringRef Cause = StringRef(LastLogLine).rsplit("os_error:\"").second;
  return Cause.empty() ? "it is not an address of this machine"
                       : Cause.split('"').first;
}

Error GrpcServer::listen() {
  if (!sys::Process::GetEnv("GRPC_VERBOSITY"))
    gpr_set_log_function(
        [](gpr_log_func_args *A) { LastLogLine = A->message; });
  std::shared_ptr<grpc::ServerCredentials> Credentials =
      grpc::InsecureServerCredentials();
  if (!Wanted.Certificate.empty()) {
    grpc::SslServerCredentialsOptions TLS;
    TLS.pem_key_cert_pairs.push_back({Wanted.Key, Wanted.Certificate});
    Credentials = grpc::SslServerCredentials(TLS);
  }

  grpc::ServerBuilder Builder;
  int Port = 0;
  Builder.AddListeningPort(Wanted.Address.str(), Credentials, &Port);
  Builder.RegisterService(this);
  Builder.SetMaxReceiveMessageSize(LargestMessage);
  // Two servers on one port would each get some of the clients.
  Builder.AddChannelArgument(GRPC_ARG_ALLOW_REUSEPORT, 0);
  // This asks for no pings to speak of, and sets TCP_USER_TIMEOUT. A suspended
  // debugger's machine acknowledges the heartbeats, and a lost one does not.
  Builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_TIME_MS, INT_MAX - 1);
  Builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_TIMEOUT_MS, 60 * 1000);
  Running = Builder.BuildAndStart();
  if (Running) {
    Wanted.Address.Port = Port;
    return Error::success();
  }
  if (StringRef(LastLogLine).contains("secure server"))
    return makeError("the TLS certificate and key must be in PEM, and match");
  return makeError("cannot listen on {0}: {1}", Wanted.Address.str(),
                   getLoggedCause());
}

GrpcServer::~GrpcServer() {
  // This cancels every stream, and waits until each has freed its device.
  if (Running)
    Running->Shutdown(std::chrono::system_clock::now());
}

/// Turns gRPC's `ipv6:%5B::1%5D:80` into `[::1]:80`.
static std::string describePeer(StringRef Peer) {
  Peer = Peer.split(':').second;
  if (!Peer.consume_front("%5B"))
    return Peer.str();
  auto [Host, Port] = Peer.split("%5D");
  return ("[" + Host + "]" + Port).str();
}

grpc::Status GrpcServer::converse(const std::string &Client, Stream &S,
                                  bool &Vanished) {
  ReplyWriter Writer(S);
  ClientSession Talk(Pool, Client);
  bool IsFirst = true;
  for (wire::Request Request; S.Read(&Request);) {
    wire::Reply Reply;
    if (Error E = Talk.answer(Request, Reply))
      return {grpc::FAILED_PRECONDITION, toString(std::move(E))};
    if (std::exchange(IsFirst, false) && Reply.welcome().has_device())
      Wanted.Report(formatv("{0} holds device {1}", Client,
                            Reply.welcome().device().name())
                        .str());
    if (!Writer.write(Reply))
      break;
  }
  Vanished = Talk.holdsDevice();
  return grpc::Status::OK;
}

grpc::Status GrpcServer::Debug(grpc::ServerContext *Context, Stream *S) {
  std::string Client = describePeer(Context->peer());
  auto Offered = Context->client_metadata().find(TokenMetadataKey);
  bool Vanished = false;
  grpc::Status End =
      Offered != Context->client_metadata().end() &&
              TheToken.matches({Offered->second.data(), Offered->second.size()})
          ? converse(Client, *S, Vanished)
          : grpc::Status(grpc::UNAUTHENTICATED, "it has the wrong token");
  Wanted.Report(Client +
                (!End.ok()  ? " was refused: " + End.error_message()
                 : Vanished ? " has vanished: its breakpoints are removed, "
                              "and its stopped tiles wait for the next debugger"
                            : " has left"));
  return End;
}

Error Server::Options::check() const {
  if (Certificate.empty() && !Address.isLoopback())
    return makeError("{0} is not a loopback address, so it needs TLS: give "
                     "--tls-cert and --tls-key",
                     Address.Host);
  return Error::success();
}

Expected<std::unique_ptr<Server>>
Server::start(DevicePool &Pool, Token TheToken, Options Wanted) {
  if (Error E = Wanted.check())
    return E;
  auto New = std::make_unique<GrpcServer>(Pool, std::move(TheToken),
                                          std::move(Wanted));
  if (Error E = New->listen())
    return E;
  return New;
}
