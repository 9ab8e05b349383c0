# Programs include many headers of which they use nothing. Those whose contents
# are not built declare only their namespace, so any real use fails to compile.
function(add_empty_headers folder)
  foreach(name ${ARGN})
    file(CONFIGURE OUTPUT ${sdk}/include/${folder}/${name}.hpp CONTENT
"// This implementation of Poplar has none of this header's functions.
#include <poplar/Graph.hpp>
namespace ${folder} {}
")
  endforeach()
endfunction()

add_empty_headers(gcl Collectives TileAllocation)
add_empty_headers(poplar MetadataCreation PerfEstimateFunc Quarter RandomSeed
  TypeConversion VertexIntrospector)
add_empty_headers(poplin Cholesky ConvParams ConvPreplan ConvUtil Convolution
  FullyConnected MeshGrid MultiConvolution Norms TriangularSolve)
add_empty_headers(popnn BatchNorm CTCInference CTCLoss GroupNorm Gru
  InstanceNorm LayerNorm LogSoftmax Loss Lstm NonLinearity NonLinearityDef Norms
  Pooling PoolingDef Recurrent Rnn SpatialSoftMax)
add_empty_headers(popops CircBuf DynamicSlice Encoding EncodingConstants Gather
  GatherStatistics HostSliceTensor NaN NormaliseImage Pad PerformanceEstimation
  Rearrange Scatter SelectScalarFromRows SequenceSlice SortOrder TopK
  UpdateScalarInRows)
add_empty_headers(poprand RandomGen)
add_empty_headers(popsparse Embedding FullyConnected MatMul SparsePartitioner
  SparseStorageFormats SparseTensor)
add_empty_headers(poputil DebugInfo GraphFunction OptionParsing TensorMetaData
  VarStructure)
