// The ways in which programs spell Poplar's calls compile without a warning, in
// the oldest and the newest standard.
// RUN: . "$(dirname "$(command -v popc)")/../enable.sh"
// RUN: g++ -std=c++11 -fsyntax-only -Wall -Wextra -Wpedantic -Werror %s
// RUN: g++ -std=c++20 -fsyntax-only -Wall -Wextra -Wpedantic -Werror %s

// A header can be included even if its functions are not built.
// RUN: not g++ -fsyntax-only -DABSENT %s 2>&1 | FileCheck %s
// CHECK: convolution{{.*}} is not a member of

#include <poplar/CSRFunctions.hpp>
#include <poplar/CycleCount.hpp>
#include <poplar/DeviceManager.hpp>
#include <poplar/Engine.hpp>
#include <poplar/IPUModel.hpp>
#include <poplin/Convolution.hpp>
#include <poplin/MatMul.hpp>
#include <popnn/NonLinearity.hpp>
#include <popops/AllTrue.hpp>
#include <popops/Cast.hpp>
#include <popops/DynamicSlice.hpp>
#include <popops/Loop.hpp>
#include <popops/ScaledAdd.hpp>
#include <popops/Sort.hpp>
#include <popops/Zero.hpp>
#include <poprand/RandomGen.hpp>
#include <popsparse/codelets.hpp>
#include <poputil/TileMapping.hpp>
#include <poputil/VertexTemplates.hpp>
#include <pvti/pvti.hpp>

using namespace std;
using namespace poplar;
using namespace poplar::program;
using namespace popnn;

#ifdef ABSENT
auto Absent = &poplin::convolution;
#endif

// The headers leave the global namespace alone.
enum Machine { cpu, ipu };

Device devices(const string &Version) {
  IPUModel Plain, Named(Version.c_str()), Braced{"ipu2"};
  auto Manager = DeviceManager::createDeviceManager();
  auto All = Manager.getDevices(TargetType::IPU, 1);
  auto Found =
      find_if(All.begin(), All.end(), [](Device &D) { return D.attach(); });
  Device Dev;
  Dev = std::move(*Found);
  const Target &Chip = Dev.getTarget();
  string Name = Chip.getTargetArchString(), Again(Chip.getTargetArchString());
  Name = FLOAT.toString();
  Name += "<" + HALF.toString() + Version + INT.toString();
  cout << FLOAT << setw(4) << sqrt(Chip.getTileClockFrequency());
  if (Chip.getTargetArchString() == "ipu2" || Name != FLOAT.toString())
    throw poplar_error(Name);
  return Plain.createDevice().createVirtualDevice(4);
}

void tensors(Graph &G, const string &Name, size_t N, vector<float> Values) {
  Tensor T = G.addVariable(FLOAT, {N, 4}, Name + "0");
  G.addVariable(equivalent_device_type<int>().value, {});
  G.addVariable(FLOAT, T.shape(), VariableMappingMethod::LINEAR, "x");
  G.addVariable(FLOAT, {1}, {"x"});
  const float Fixed[] = {1, 2};
  array<int, 2> Pair = {{1, 2}};
  G.addConstant(FLOAT, {}, 0);
  G.addConstant<float>(FLOAT, {}, 0);
  G.addConstant<unsigned>(UNSIGNED_INT, {1}, 0, "zero");
  G.addConstant<float>(HALF, {1}, 2.0, Name);
  G.addConstant<float>(FLOAT, {2}, {1.0, 1.5});
  G.addConstant<float>(FLOAT, {N}, Values);
  G.addConstant<float>(FLOAT, {N}, Values.data());
  G.addConstant<int>(INT, {2}, Pair);
  G.addConstant(FLOAT, {2}, Fixed);
  G.addConstant(FLOAT, {N}, ArrayRef<float>(Values));
  G.addConstant(BOOL, {}, true);
  G.setInitialValue(T, Values);
  G.setInitialValue<float>(T, Values);
  G.setInitialValue<float>(T, {1, 2});
  G.setInitialValue<float>(T, Fixed);
  G.setInitialValue<float>(T[0][0], 0);
  G.setInitialValue(T, ArrayRef<float>(Values.data(), N));

  T.slice({0, 0}, {N, 2}).slice(0, 1, 1).slice({0, 1}).slice({0, 1}, 1);
  T.slice({0}, {1}).expand({0}).squeeze({0}).dimShuffle({1, 0});
  T.upsample(2, 0, UpsampleMethod::REPEAT).broadcast(2, 0).flatten(0, 1);
  concat(T.slices({{0, 1}, {2, 3}}));
  concat(T.flatten().slices(G.getTileMapping(T)));
  concat({concat(T, T), concat({T, T}, 1), append(T, T[0])});
  G.setTileMapping(G.clone(T, "twin"), G.getTileMapping(G.clone(INT, T)));
  poputil::mapTensorLinearly(G, T, 1, 1);
}

ComputeSet vertices(Graph &G, const Tensor &T, const string &Name) {
  G.addCodelets(__FILE__);
  G.addCodelets(Name, "-O3");
  G.addCodelets({"a.cpp"}, "-O3");
  G.addCodelets({"a.cpp", "b.S"});
  G.addCodelets(vector<string>{Name}, Name);
  G.addCodelets(Name + ".gp", CodeletFileType::Auto, "-O3", cerr);
  ComputeSet Set = G.addComputeSet();
  vector<Tensor> Rows{T, T};
  VertexRef V;
  V = G.addVertex(Set, poputil::templateVertex(Name, FLOAT, 1, "a"), {});
  G.addVertex(Set, "V", {{"a", T}});
  G.addVertex(Set, Name, {{Name, T[0]}, {"b", {T, T}}, {"c", Rows}, {"d", 0}});
  G.connect(V[Name][0], T);
  G.connect(V["a"], Rows);
  G.connect(V["a"], 1.5f);
  G.setInitialValue(V["a"], ipu);
  G.setInitialValue<unsigned>(V["a"], Rows.size());
  G.setPerfEstimate(V, 20);
  G.setPerfEstimate(V, {20, 1});
  G.setCycleEstimate(V, 20);
  return Set;
}

Program programs(Graph &G, ComputeSet Set, Tensor T, const string &Name) {
  auto In = G.addHostToDeviceFIFO(Name, FLOAT, 4, ReplicatedStreamMode::REPLICATE,
                                  {{"bufferingDepth", "2"}});
  RemoteBuffer Far = G.addRemoteBuffer("far", FLOAT, 4, 2, true, false);
  Program P = Execute(Set, "step");
  Sequence S, Empty = {}, Named({}, "s"), Old(P, Copy(In, T), Copy{T, T});
  S = Sequence({P, Copy(T, T, false, "copy")}, {"named"});
  S.add(Sequence{Sequence{P}, Sequence(P), Sequence({P}), Sequence{{P, P}}});
  S.add(Repeat{4, Sequence{Copy(Far, T, T), Copy(T, Far)}, "loop"});
  S.add(RepeatWhileTrue({}, T, If(T, P, {})));
  S.add(Switch(T, {{0, P}}));
  S.add(Switch(T, {{0, P}, {1, S}}, Sequence()));
  S.add(Switch(T).add(1, Call(G.addFunction(P))));
  S.add(Call(G.addHostFunction("f", {{FLOAT, 1}}, {make_pair(INT, 2)}), {T}, {}));
  S.add(Sequence{PrintTensor(T), PrintTensor(Name, T), PrintTensor{"t", T},
                 PrintTensor("t", T, PrintTensorFmt(0, 0)), WriteUndef(T),
                 Sync(SyncType::EXTERNAL), Abort(), Abort(Name), Abort("why"),
                 AbortOnCondition(T, "why"), ErrorProgram("why", T)});
  cycleCount(G, S, 0);
  cycleCount(G, S, 0, "old");
  cycleCount(G, S, 0, SyncType::INTERNAL, Name);
  setFloatingPointBehaviour(G, S, {true, true, true, false, true}, "");
  return S;
}

void operations(Graph &G, Tensor T, Sequence &S) {
  namespace pe = popops::expr;
  popops::reduce(G, T, {0}, {popops::Operation::ADD}, S, "sum");
  popops::reduce(G, T, FLOAT, {0, 1}, popops::Operation::MAX, S);
  popops::reduceWithOutput(G, T, T, {0}, {popops::Operation::ADD, true}, S);
  popops::addInPlace(G, T, 1, S);
  popops::mul(G, 2.0f, popops::neg(G, T, S), S, "twice");
  popops::map(G, pe::Add(pe::_1, pe::Const(1)) * pe::_2, {T, T}, S);
  popops::mapInPlace(G, pe::BinaryOpType::ADD, T, T, S);
  popops::scaledAddTo(G, T, T, -0.5, S, "step");
  popops::scaledAddTo(G, T, T, T, S);
  popops::zero(G, popops::cast(G, T, HALF, S), S, "zero");
  popops::sort(G, poplin::matMul(G, T, T, S, "product"), 0, S);
}

void engines(Graph &G, const Device &Dev, Sequence S, vector<float> Data) {
  OptionFlags Options{{"a", "b"}}, Two = {{"a", "b"}, {"c", to_string(1)}};
  Options.set("a", string("b"));
  Engine{G, S, {{"a", "b"}}};
  Engine{G, {S, S}};
  Engine(G, {S}, {}, [](int, int) {});
  Engine(std::move(G), vector<Program>{S}, OptionFlags({{"a", "b"}}));
  Executable Compiled;
  Compiled = compileGraph(G, {S}, Options);
  Engine E(std::move(Compiled), Two);
  float Plain[4];
  E.load(Dev);
  E.connectStream("s", Plain);
  E.connectStream("s", Plain, Plain + 4);
  E.connectStream(string("s"), Data);
  E.connectStreamToCallback("s", [&](void *) {});
  E.connectStreamToCallback("s", 0, function<void(void *)>());
  E.writeTensor("t", Plain);
  E.writeTensor("t", Data.data(), Data.data() + Data.size());
  E.writeTensor<float>("t", Data);
  E.readTensor("t", ArrayRef<float>(Data));
  E.readTensor("t", gccs::ArrayRef<float>(Data));
#if __cplusplus >= 201703L
  E.writeTensor("t", ArrayRef(Data));
  E.readTensor("t", gccs::ArrayRef(Data));
  E.readTensor("t", gccs::ArrayRef(Plain));
#endif
  pvti::TraceChannel Channel = {"c"};
  PVTI_TRACEPOINT(&Channel, "run");
  E.run(0, "name");
  E.printProfileSummary(cout, {{"showExecutionSteps", "true"}});
  ofstream File("profile.json");
  serializeToJSON(File, E.getGraphProfile(), true);
}
