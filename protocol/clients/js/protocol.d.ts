// The types of what the server sends and takes, and of the client's options and listeners.

export type Rules = keyof RuleSets;
export type Phase = "lobby" | "countdown" | "playing" | "finished";
export type Difficulty = "dumb" | "normal" | "smart";
export type ModeStatus = "idle" | "running" | "paused" | "completed" | "failed";
export type ModeAction = "start" | "pause" | "resume" | "complete" | "fail" | "cancel";
export type Direction = "up" | "down" | "left" | "right";
export type Turn = "left" | "right" | "straight";
export type Status = "connecting" | "connected" | "reconnecting" | "closed";
export type Alert = "calm" | "searching" | "chasing";
export type Place = [x: number, y: number];
/** What a script or a player supplies. */
export type Custom = Record<string, unknown>;

export interface Grid {
  width: number;
  height: number;
  /** One text a row, with a letter for each cell. */
  rows: string[];
  /** These three are a Tiled map's, in the pixels of Tiled's picture. */
  orientation?: "orthogonal" | "isometric";
  tileSize?: [width: number, height: number];
  origin?: [x: number, y: number];
}

export interface Zone {
  shape: "point" | "line" | "polygon" | "ellipse";
  x: number;
  y: number;
  points: Place[];
  name?: string;
  class?: string;
  props?: Custom;
}

export interface Sight {
  range: number;
  /** Degrees, centred on the heading. */
  angle: number;
}

export interface Road {
  id: string;
  length: number;
  closed: boolean;
  kerbWidth: number;
  kerbHeight: number;
  barrier?: { offsetM: number };
  start: number;
  finish: number;
  gates: { id: string; s: number }[];
  /** Metres between points. */
  step: number;
  points: [x: number, y: number, right: number, left: number, z?: number][];
}

/** What each rule set adds. A rule set of your own can be merged into this interface. */
export interface RuleSets {
  hunt: {
    controls: { move?: Direction | "none" };
    world: {
      grid: Grid;
      fog: boolean;
      hiders: { speed: number; sight: Sight };
      seekers: { speed: number; sight: Sight };
    };
    state: { hidersLeft?: number; winner?: string; seconds?: number };
    entity: { heldUntil?: number; caught?: boolean };
    hud: { team?: string; sight?: Sight; caught?: boolean; lureReadyAt?: number; catches?: number; noise?: Direction };
    standing: { team?: string; caught?: boolean };
    result: { won?: boolean; caught?: boolean; survived?: number; catches?: number; lastCatch?: number };
  };
  race: {
    controls: { throttle?: number; brake?: number; steer?: number };
    world: {
      road: Road;
      car: Record<"grip" | "acceleration" | "braking" | "topSpeed" | "length" | "width" | "turningRadius", number>;
    };
    state: { laps: number };
    entity: { gap?: number; lapsDown?: number; lastLap?: number; bestLap?: number; ghost?: boolean };
    hud: {
      lap?: number;
      laps?: number;
      place?: number;
      checkpoint?: number;
      offRoad?: boolean;
      wrongWay?: boolean;
      finished?: boolean;
    };
    standing: { lap: number; finished?: boolean };
    result: {
      laps: number;
      finished?: boolean;
      time?: number;
      bestLap?: number;
      barrierHits: number;
      offRoadTicks: number;
      putBacks: number;
      grid: number;
    };
  };
  rail: {
    controls: { turn?: Turn };
    world: { grid: Grid; carriage: { length: number; topSpeed: number; acceleration: number } };
    state: { tokensToWin: number; token?: string; winner?: string };
    entity: { tokens?: number; from?: Place; to?: Place };
    hud: { tokens?: number; turn?: Turn };
    standing: { tokens: number };
    result: { tokens: number; crashes: number };
  };
  sandbox: {
    controls: { move?: readonly [x: number, y: number] };
    world: {
      grid: Grid;
      doors: { points: [column: number, row: number, door: number][] };
      fog: boolean;
      speed: number;
      radius: number;
    };
    state: { winner?: string };
    entity: { door?: number; open?: boolean; locked?: boolean };
    hud: { caught?: number; lureReadyAt?: number; sight?: Sight };
    standing: object;
    result: { caught: number };
  };
}

type Part = keyof RuleSets[Rules];
type KeysOf<Union> = Union extends unknown ? keyof Union : never;
type ValueOf<Union, Key> = Union extends unknown ? (Key extends keyof Union ? Union[Key] : never) : never;
type AnyOf<Union> = { [Key in KeysOf<Union>]?: ValueOf<Union, Key> };
/** With the rule set not named, every rule set's members are there, and optional. */
type Added<R extends Rules, P extends Part> = Rules extends R ? AnyOf<RuleSets[Rules][P]> : RuleSets[R][P];

export type Controls<R extends Rules = Rules> = Added<R, "controls">;
export type World<R extends Rules = Rules> = Added<R, "world"> & {
  type: "world";
  rules: R;
  zones?: Record<string, Zone>;
  roads?: Record<string, Road>;
};
/** A script's `hud.set` adds members of its own. */
export type Hud<R extends Rules = Rules> = Added<R, "hud"> & Custom;
export type Standing<R extends Rules = Rules> = { entity: string; place: number } & Added<R, "standing">;
export type Result<R extends Rules = Rules> = Added<R, "result"> & {
  entity: string;
  place: number;
  score: number;
  player?: string;
  name?: string;
  team?: string;
  bot?: boolean;
  difficulty?: Difficulty;
};

export interface Pose {
  x: number;
  y: number;
  z: number;
  /** Radians from +x toward +y. */
  heading: number;
}

/** As the server sends it, in ticks. */
export interface Mode {
  status: ModeStatus;
  endsAt?: number;
  remaining?: number;
  readyAt?: number;
}

export interface ModeTimer {
  status: ModeStatus;
  /** Seconds: 0 unless it is active, and Infinity if it is active with no duration. */
  remaining: number;
  /** Seconds until it can start again. */
  cooldown: number;
}

export type Entity<R extends Rules = Rules> = Added<R, "entity"> & {
  kind: string;
  x: number;
  y: number;
  z?: number;
  heading: number;
  speed: number;
  name?: string;
  player?: string;
  bot?: boolean;
  team?: string;
  score?: number;
  /** These two are a seeker's or a guard's. */
  alert?: Alert;
  sight?: Sight;
  /** The tick until which NPCs ignore it. */
  safeUntil?: number;
  /** Its buffs. */
  modes?: Record<string, Mode>;
  custom?: Custom;
};

export interface Player {
  name: string;
  connected: boolean;
  /** In a game with a view radius, only the leaders have it. */
  score?: number;
  entity?: string;
  team?: string;
  data?: Custom;
  custom?: Custom;
}

export type State<R extends Rules = Rules> = Added<R, "state"> & {
  phase: Phase;
  phaseEndsAt?: number;
  round: number;
  difficulty: Difficulty;
  teamDifficulty?: Record<string, Difficulty>;
  host?: string;
  players: Record<string, Player>;
  entities: Record<string, Entity<R>>;
  modes: Record<string, Mode>;
  standings: Standing<R>[];
  results?: Result<R>[];
  custom?: Custom;
  /** `place` is there in a game with a view radius. */
  you: { player?: string; entity?: string; hud?: Hud<R>; place?: number };
};

interface ModeFields {
  mode: Mode & { id: string; elapsed: number };
  preempted?: boolean;
}

/** Each topic's own fields. A script's events can be merged into this interface. */
export interface Topics<R extends Rules = Rules>
  extends
    Record<
      `mode.${"started" | "paused" | "resumed" | "completed" | "failed" | "cancelled" | "ready" | "*"}`,
      ModeFields
    >,
    Record<`player.${"joined" | "left" | "dropped" | "resumed" | "*"}`, { player: string; name: string }>,
    Record<`round.${"lobby" | "countdown" | "started" | "*"}`, { round: number }>,
    Record<`zone.${"entered" | "left" | "*"}`, { entity: string; zone: string; name?: string; class?: string }>,
    Record<`door.${"opened" | "closed"}`, { entity: string; by?: string }>,
    Record<
      `hunt.${"spotted" | "lure" | "lured"}` | `race.${"offRoad" | "wrongWay"}` | "sandbox.lure",
      { entity: string }
    > {
  "round.finished": { round: number; results: Result<R>[] } & Added<R, "state">;
  "result.saved": { result: string; round: number };
  "pickup.taken": { entity: string; pickup: string; kind: string; points: number };
  "hud.prompt": { text: string; data?: unknown };
  "npc.touched": { entity: string; npc: string; kind: string; points?: number };
  "npc.spotted": { entity: string; target: string };
  "npc.unreachable": { entity: string; target?: string; x?: number; y?: number };
  "hunt.caught": { entity: string; player?: string; by: string };
  "race.lap": { entity: string; lap: number; place: number; time: number };
  "race.finished": { entity: string; place: number; time: number };
  "race.barrier": { entity: string; impact: number };
  "race.putBack": { entity: string; reason: "asked" | "stuck" | "shortCut" | "missedCheckpoint" };
  "rail.collected": { entity: string; tokens: number };
  "rail.crashed": { entity: string; cause: "deadEnd" | "junction" | "carriage"; other?: string };
  "sandbox.caught": { entity: string; by: string };
}

export type Topic = keyof Topics | "*" | (`${string}.${string}` & {});
export type GameEvent<T extends string = string, R extends Rules = Rules> = {
  n: number;
  topic: string;
  tick: number;
  entity?: string;
} & (T extends keyof Topics ? Topics<R>[T] : Custom);

export interface Mind {
  brain: string;
  state: string;
  difficulty?: Difficulty;
  behaviour?: string;
  sight?: Sight;
  target?: string;
  lastSeen?: Place;
  goal?: Place;
  path?: Place[];
  threats?: Place[];
  area?: [Place, Place];
  wantedSpeed?: number;
  details?: Custom;
}

/** What the bots and NPCs think. */
export interface Minds {
  tick: number;
  entities: Record<string, Mind>;
  /** Only in the first. */
  guides?: Record<
    string,
    { kind: "racingLine" | "lane" | "patrol"; points: [x: number, y: number, speed?: number][]; closed?: boolean }
  >;
}

type CodedError = Error & { code: string; closeCode: number | undefined };

/** The listeners that are not for an event topic. */
export interface Changes<R extends Rules = Rules> {
  added: (entity: Entity<R>, id: string) => void;
  changed: (entity: Entity<R>, id: string, patch: { [Key in keyof Entity<R>]?: Entity<R>[Key] | null }) => void;
  removed: (entity: Entity<R>, id: string) => void;
  /** After every patch or snapshot. */
  state: (state: State<R>, patch: Custom) => void;
  phase: (phase: Phase) => void;
  hud: (hud: Hud<R>) => void;
  world: (world: World<R>) => void;
  /** Every event that comes. Unlike `*`, it subscribes to nothing. */
  event: (event: GameEvent) => void;
  /** Some events are lost for good. The state is whole. */
  missed: () => void;
  paused: (paused: boolean) => void;
  minds: (minds: Minds) => void;
  status: (status: Status, error?: CodedError) => void;
  /** A refusal that no promise carries, such as an input's. */
  error: (error: CodedError) => void;
}

export type ListenerName = keyof Changes | Topic;
export type Listener<Name extends ListenerName, R extends Rules = Rules> = Name extends keyof Changes
  ? Changes<R>[Name]
  : (event: GameEvent<Name, R>) => void;

interface Entry {
  /** Topics to get from the first tick on. */
  subscribe?: string[] | { topics: string[]; modes?: string[] };
  /** A JWT, where the server requires one. */
  auth?: string;
  /** The state and the listeners are the same either way. `patch` takes more bytes, and is easier to read in a log. */
  motion?: "compact" | "patch";
}

interface Applicant extends Entry {
  name?: string;
  team?: string;
  /** A small public object, such as a skin. */
  data?: Custom;
}

export type JoinRequest = Applicant & ({ game: string } | { room: string });
export type CreateRequest = Applicant & { game: string; options?: Custom; public?: boolean };
export type WatchRequest = Entry & { room: string; admin?: string };

export interface Ticket {
  token: string;
  epoch: number;
  after: number;
}

export interface ClientOptions {
  /** For where there is no global one, such as Node before 22. */
  WebSocket?: new (url: string) => any;
  /** Seconds that `pose` lags by. The default is 0.1, or two ticks if that is longer. */
  delay?: number;
  /** Seconds of silence after which a connection counts as lost. The default is 10. */
  timeout?: number;
  /** Seconds to keep trying after a drop. The default is 600, and 0 never tries. */
  reconnectFor?: number;
  /** Whether messages wait for `room.poll()`. By default they are applied as they come. */
  poll?: boolean;
  /** Keeps the ticket over a reload. The default is the page's `sessionStorage`, and null keeps none. */
  storage?: {
    getItem(key: string): string | null;
    setItem(key: string, value: string): void;
    removeItem(key: string): void;
  } | null;
  /** Sees every message as it is on the wire, tokens included. */
  onTraffic?: (direction: "in" | "out", text: string) => void;
}

export interface GameListing {
  name: string;
  rules: string;
  description?: string;
  tickRate: number;
  seats: number;
  bots: number;
  difficulty: Difficulty;
  teams: { name: string; seats: number; bots: number }[];
  modes: string[];
  actions: string[];
  topics: string[];
  options: Record<string, { default: number; min?: number; above?: number; max: number }>;
}

export interface RoomListing {
  room: string;
  game: string;
  phase: Phase;
  players: number;
  seats: number;
  spectators: number;
}

// Without this, the types above that are not marked would be exported too.
export {};
