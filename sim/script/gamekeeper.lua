---@meta
-- What a Gamekeeper script can use, for the Lua language server. Put this file beside your script.
-- Functions may be called with a dot or a colon. Times are seconds.

---@alias Point {x: number, y: number}
---@alias Place Point|[number, number]|Entity Wherever a place is an argument, two numbers will do as well.
---@alias Direction "up"|"down"|"left"|"right"
---@alias Difficulty "dumb"|"normal"|"smart"
---@alias Alert "calm"|"searching"|"chasing"
---@alias Value boolean|number|string|table|Entity|Player What JSON can hold. An entity or a player becomes its id.

---@class Game
---@field onLobby? fun(ctx: Context) The world has just been set up for a round.
---@field onRoundStart? fun(ctx: Context)
---@field onTick? fun(ctx: Context) On each tick of play, after the behaviours.
---@field onRoundEnd? fun(ctx: Context) Before the results are read.
---@field onJoin? fun(ctx: Context, player: Player)
---@field onLeave? fun(ctx: Context, player: Player) While they still have their entity.
---@field onSpawn? fun(ctx: Context, entity: Entity) Once for every entity.
---@field onTouch? fun(ctx: Context, entity: Entity, other: Entity) An entity in play has come into contact with another.
---@field behaviours table<string, Behaviour|fun(ctx: Context)>
---@field strategies table<string, Strategy|fun(ctx: Context): number?, number?>
---@field modes table<string, ModeHooks> By the ids of the game file's modes.
---@field actions table<string, fun(ctx: Context, data: any): boolean?, string?> Return false and a reason to refuse.
---@field anytimeActions table<string, fun(ctx: Context, data: any): boolean?, string?> In every phase; ctx.entity may be nil.
---@field events table<string, fun(ctx: Context, event: table)> By topic, or by a pattern such as "mode.*".
game = {}

---@class Behaviour
---@field init? fun(ctx: Context)
---@field update? fun(ctx: Context) On each tick of play.
---@field touch? fun(ctx: Context, other: Entity)

---@class Strategy
---@field init? fun(ctx: Context)
---@field update? fun(ctx: Context): number?, number? Returns the course, whose length up to 1 is the share of its speed.

---@class ModeHooks
---@field canStart? fun(ctx: Context): boolean
---@field onStart? fun(ctx: Context)
---@field onUpdate? fun(ctx: Context, dt: number)
---@field onStop? fun(ctx: Context, how: "completed"|"failed"|"cancelled")

---@class Context
---@field entity Entity The one that the call is about, if any.
---@field player Player That entity's player, or the one that the call is about, if any.
---@field state table A behaviour's or a strategy's own, and anywhere else the room's. It is saved.
---@field props table
---@field nav Nav
---@field events Events
---@field modes Modes
---@field hud Hud Reaches ctx.player, and does nothing if there is none.
---@field world World
---@field room Room
---@field tick integer
---@field dt number The length of a tick.
---@field time number Since play began, and 0 in any other phase.

---@class Entity Once it is gone, all but id, alive, nav and hud are nil, and its functions do nothing.
---@field id string As clients know it.
---@field alive boolean
---@field kind string
---@field name? string
---@field class? string A zone's, from the map.
---@field x number
---@field y number
---@field z number
---@field position Point
---@field heading number Radians from +x toward +y. It can be set.
---@field speed number
---@field radius number
---@field score number It can be set.
---@field pace number A factor on its speed, from 0 to 10. It can be set.
---@field frozen boolean
---@field bot boolean Also true while its player is away.
---@field inPlay boolean
---@field player? Player
---@field team? string
---@field difficulty Difficulty
---@field alert? Alert That of an NPC with the guard strategy.
---@field state table Its behaviour's ctx.state. It is saved.
---@field props table
---@field nav Nav
---@field hud Hud
---@field contains fun(place: Place|number, y?: number): boolean Within a zone's shape, or any other's radius.
---@field award fun(points: number) Adds to its score, multiplied as the active modes say.
---@field moveTo fun(place: Place|number, y?: number): boolean False if it cannot stand there.
---@field push fun(by: Place|number, y?: number) Cells on a grid, where walls stop it. A change of velocity for a vehicle.
---@field freeze fun(seconds: number) 0 thaws it.
---@field shield fun(seconds: number) The game file's strategies and NPC touches overlook it.
---@field steer fun(input?: Place|number|string|{throttle?: number, brake?: number, steer?: number}, y?: number)
---@field behave fun(behaviour?: string, props?: table) Calls its init at once. Nil removes the behaviour.
---@field show fun(key: string, value?: Value) In entities[id].custom, for whoever sees it.

---@class Player Once they have left, all but id, present and hud are nil.
---@field id string
---@field present boolean
---@field name string
---@field connected boolean
---@field entity? Entity
---@field team? string
---@field data table What they gave as they joined.
---@field state table It lasts from round to round, and is saved.
---@field hud Hud
---@field show fun(key: string, value?: Value) In players[id].custom, for everybody.

---@class Room
---@field state table It lasts from round to round, and is saved.
---@field phase "lobby"|"countdown"|"playing"|"finished"
---@field round integer
---@field tickRate integer
---@field difficulty Difficulty
---@field host? Player
---@field secondsLeft? number Of this phase. It can be set.
---@field players fun(): Player[]
---@field standings fun(): {entity: Entity, place: integer}[]
---@field show fun(key: string, value?: Value) In the state's custom, for everybody.
---@field endRound fun()

---@class Hud
---@field set fun(key: string, value?: Value) In you.hud, until the next lobby.
---@field prompt fun(text: string, data?: Value) The event hud.prompt, for that player alone.

---@class Events
---@field emit fun(name: string, data?: Value, about?: Entity) game.NAME, for those who see the entity that it is about.
---@field announce fun(name: string, data?: Value, about?: Entity) The same, for everybody.

---@class World
---@field width? integer
---@field height? integer
---@field find fun(nameOrId: string): Entity?
---@field all fun(kind?: string): Entity[] Oldest first. The kind "player" covers every player and bot.
---@field near fun(place: Place, range: number, kind?: string): Entity[] Nearest first.
---@field nearest fun(place: Place, kind?: string): Entity?
---@field distance fun(a: Place, b: Place): number
---@field sight fun(viewer: Place, target: Place, limits?: {range?: number, angle?: number}): boolean
---@field isFloor fun(place: Place|number, y?: number): boolean
---@field spawn fun(what: Spawn): Entity?, string?
---@field despawn fun(entity: Entity)
---@field road fun(id?: string): Road?

---@class Spawn
---@field kind string
---@field at? Place
---@field name? string
---@field speed? number
---@field radius? number
---@field behaviour? string
---@field props? table

---@class Nav
---@field arrived boolean
---@field status "idle"|"moving"|"arrived"|"unreachable"
---@field goTo fun(place: Place|number, y?: number): boolean False if there is no way there.
---@field toward fun(place: Place|number, y?: number): number, number This tick's course there, for a strategy to return.
---@field stop fun()
---@field seek fun(situation?: Situation): SeekerStep

---@class Situation
---@field visible? Entity[]
---@field lures? Place[]
---@field legal? Direction[]
---@field difficulty? Difficulty
---@field pauseOnOverlapMs? integer

---@class SeekerStep
---@field direction? Direction
---@field x integer The cell that the step leads to.
---@field y integer
---@field stage "quarry"|"lure"|"lastSeen"|"sweep"|"unvisited"|"any"|"none"
---@field alert Alert
---@field ttl integer
---@field investigating boolean
---@field lastSeen? Point

---@alias ModeCommand fun(id: string, holder?: Entity): boolean, string?, string? Or false, a code and a message.

---@class Modes A buff's holder is ctx.entity unless another is given.
---@field start ModeCommand
---@field pause ModeCommand
---@field resume ModeCommand
---@field complete ModeCommand
---@field fail ModeCommand
---@field cancel ModeCommand
---@field get fun(id: string, holder?: Entity): ModeSnapshot
---@field list fun(holder?: Entity): ModeSnapshot[]
---@field active fun(holder?: Entity): ModeSnapshot[]

---@class ModeSnapshot
---@field id string
---@field status "idle"|"running"|"paused"|"completed"|"failed"
---@field elapsed number
---@field remaining? number
---@field cooldownRemaining number

---@class Road Places are metres in the road's own frame, into which an entity is brought.
---@field id string
---@field length number
---@field closed boolean
---@field kerbWidth number
---@field kerbHeight number
---@field barrier? {offsetM: number}
---@field gates {id: string, s: number}[]
---@field at fun(s: number): RoadPoint
---@field closest fun(place: Place, hintS?: number, windowM?: number): {x: number, y: number, s: number, offset: number, distance: number}
---@field edge fun(s: number): {left: RoadSide, right: RoadSide}
---@field polyline fun(stepM?: number): Point[]
---@field progress fun(entity: Entity|string): Progress?
---@field standings fun(): Progress[]
---@field toWorld fun(place: Place): Point
---@field toRoad fun(place: Place): Point

---@class RoadPoint
---@field x number
---@field y number
---@field z number
---@field tangent Point
---@field curvature number
---@field halfWidth number The mean of left and right.
---@field left number
---@field right number

---@class RoadSide
---@field kerbBegins number
---@field kerbEnds number
---@field wall? number

---@class Progress
---@field entity Entity
---@field laps integer Completed.
---@field s number
---@field distance number
---@field nextCheckpoint integer Counted from 0, the start line.
---@field place integer
---@field missedCheckpoint boolean
---@field gap? number
---@field lapsDown integer
---@field lastLap? number
---@field bestLap? number
---@field finishedAt? number
