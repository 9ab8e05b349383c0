// The page's data, which ipu/analysis/page writes. Most parts are the `--json` report of a command.

import { type Group, TileSet } from "./tiles";

export interface Place {
  function?: string;
  /** The name alone, with no folder. */
  file?: string;
  line?: number;
  pc?: number;
}

export interface Device extends Group {
  name: string;
  architecture: string;
  ipus: number;
  tiles_per_ipu: number;
}

/** As in `ipu tile list`. */
export interface TileGroup extends Group {
  state: string;
  reason?: string;
  exit_status?: number;
}

export interface Context extends Group {
  thread: string;
  reason?: string;
  faulted: boolean;
  /** Whether it best explains why its tile has stopped. */
  focus: boolean;
}

export interface Diagnosed extends Group, Place {
  kind: string;
  suspect: boolean;
  message: string;
  details: string[];
  threads?: string;
  advice?: string;
}

/** As `ipu diagnose`. */
export interface Diagnosis {
  verdict: "exited" | "stopped" | "running" | "hang" | "fault";
  summary: string;
  suspects: TileSet;
  findings: Diagnosed[];
  first_wrong_step?: Place & { message: string };
}

/** As in `ipu print`. An expression also has the mean of its finite numbers. */
export interface Value extends Group {
  value?: string;
  error?: string;
  number?: number;
  nan_count?: number;
  infinity_count?: number;
}

export interface Variable {
  name: string;
  values: Value[];
}

export interface Frame extends Place {
  /** Only a frame of the user's code has them. */
  variables?: Variable[];
}

/** As in `ipu backtrace`, innermost frame first. */
export interface StackGroup extends Group {
  thread: string;
  frames: Frame[];
}

export interface Finding extends Group, Place {
  kind: string;
  message: string;
  notes: { message: string; frames: Place[] }[];
}

/** As `ipu check list`. */
export interface Checks {
  checkers: (Group & { kind: string; enabled: boolean; limits: (Group & { message: string })[] })[];
  findings: Finding[];
}

export interface Extent {
  name: string;
  address: number;
  size: number;
  banks: string;
}

export interface Area extends Extent {
  kind: "code" | "data" | "heap" | "stack" | "free";
}

export interface Usage extends Group {
  /** Bytes, by the name of the heap or the stack. */
  in_use: Record<string, number>;
}

/** As in `ipu memory map`. */
export interface ProgramMemory extends Group {
  areas: Area[];
  variables: Extent[];
  usage: Usage[];
}

export interface Memory {
  bank_size: number;
  regions: { address: number; size: number }[];
  programs: ProgramMemory[];
}

export interface Source {
  path: string;
  name: string;
  functions: string[];
  text?: string;
  /** Whether it has no checksum, and was written after the program. */
  newer?: boolean;
  /** Why there is no text. */
  missing?: string;
}

export interface Totals extends Group {
  compute: number;
  sync: number;
  exchange: number;
}

/** As `ipu profile`. */
export interface Profile extends Totals {
  cycles: number;
  /** The cycle in which it was reset. */
  begin: number;
  slowest: TileSet;
  groups: Totals[];
  phases: (Totals & { name: string; cycles: number })[];
  advice: (Place & Partial<Group> & { text: string })[];
  note: string;
  /** Why it has samples in place of counts. */
  sampled?: string;
}

export interface Instruction extends Place {
  address: number;
  text: string;
  cycles: number;
  issues: number;
  rpt?: boolean;
}

/** As in `ipu profile --function`. */
export interface Listing extends Group, Place {
  instructions: Instruction[];
}

/** One line of one function, reached by one chain of calls. */
export interface CostFrame extends Place {
  /** The index of an earlier frame, or -1. */
  caller: number;
  users: boolean;
}

export interface CostGroup extends Group {
  /** Pairs: the index of a frame, and the ticks spent in it. */
  ticks: number[];
  /** Whether each tile has spent those ticks, and not all of them together. */
  alike: boolean;
}

export interface Costs {
  ticks_per_cycle: number;
  frames: CostFrame[];
  groups: CostGroup[];
}

export interface SpanLabel extends Place {
  activity: "compute" | "sync" | "exchange" | "untraced";
  /** That of a phase, such as a compute set. */
  name?: string;
  /** Whether the tile came to the barrier well after most others. */
  late?: boolean;
}

export interface Track {
  tile: number;
  begin: number;
  end: number;
  /** They follow each other from `begin`. A peer of -2 stands for several. */
  spans: [cycles: number, label: number, peer?: number, received?: number, sent?: number][];
}

export interface Timeline {
  labels: SpanLabel[];
  tracks: Track[];
}

export interface Traffic {
  /** Triples: a sender's number less the receiver's, how many in a row, and the bytes of each. */
  receivers: (Group & { senders: number[] })[];
  omitted_bytes: number;
}

export interface Report {
  program: string;
  device: Device;
  core?: string;
  exit_code?: number;
  covered: TileSet;
  /** The tile to show first. */
  focus: number;
  tiles: TileGroup[];
  contexts: Context[];
  diagnosis: Diagnosis;
  stacks: StackGroup[];
  globals: Variable[];
  fields: Variable[];
  expressions: Variable[];
  without_variables: TileSet;
  memory: Memory;
  sources: Source[];

  // Only a simulator has the rest.
  checks?: Checks;
  profile?: Profile;
  costs?: Costs;
  listings?: Listing[];
  timeline?: Timeline;
  traffic?: Traffic;
}

const setKeys = new Set(["tiles", "covered", "suspects", "slowest", "without_variables"]);
const bulkKeys = new Set(["spans", "ticks", "senders"]);

/** Turns each set of tiles from text into a TileSet. A reviver would visit every span too. */
function reviveSets(value: unknown, known: Map<string, TileSet>) {
  if (typeof value !== "object" || !value) return;
  for (const [key, part] of Object.entries(value)) {
    if (typeof part === "string" && setKeys.has(key)) {
      if (!known.has(part)) known.set(part, TileSet.parse(part) ?? TileSet.empty);
      (value as Record<string, unknown>)[key] = known.get(part);
    } else if (!bulkKeys.has(key)) {
      reviveSets(part, known);
    }
  }
}

export async function readReport(base64: string): Promise<Report> {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length).map((_, index) => binary.charCodeAt(index));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  const report = await new Response(stream).json();
  reviveSets(report, new Map());
  return report;
}
