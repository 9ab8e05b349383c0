# Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

# A .gp file; see docs/formats.md. Graphcore publishes no schema. This one is
# inferred from real files, and its names are ours.

@0xf9d8ad7cd467fda3;
using Cxx = import "/capnp/c++.capnp";
$Cxx.namespace("ipu::gp");

struct File {
  targets @0 :List(Target);
  # Only our files have these two.
  signature @1 :UInt32;
  version @2 :UInt32;
}

struct Target {
  name @0 :Text;
  arch @1 :Text;
  description @2 :Description;
  objects @3 :List(Data);
}

# What stands for a Target in the files of 2021.
struct EarlyTarget {
  name @0 :Text;
  description @1 :Description;
  objects @2 :List(Data);
}

struct Description {
  tables @0 :Tables;
  # One for each of the tables' vertices.
  entries @1 :List(Entry);
}

struct Entry {
  symbol @0 :Text;
}

struct Tables {
  fields @0 :List(Field);
  vertices @1 :List(Vertex);
  types @2 :List(Type);
  fieldNames @3 :List(Text);
  unknown @4 :List(Unknown);
}

struct Unknown {}

struct Field {
  vertex @0 :UInt32;
  name @1 :UInt32;
  place @2 :Place;

  struct Place {
    type @0 :UInt32;
    offset @1 :UInt32;
  }
}

struct Vertex {
  name @0 :Text;
  state @1 :State;
  unknown @2 :UInt64;

  struct State {
    size @0 :UInt32;
    alignment @1 :UInt32;
  }
}

struct Type {
  kind @0 :Kind;
  scalar @1 :UInt16;
  # These two are -1 where they do not apply.
  inner @2 :Int32;
  alignment @3 :Int32;
  unknown @4 :UInt16;
  layout @5 :UInt16;
  unknownTail @6 :UInt64;

  enum Kind {
    scalar @0;
    input @1;
    vector @2;
    output @3;
    inOut @4;
  }
}
