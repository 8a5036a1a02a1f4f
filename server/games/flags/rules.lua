-- Capture the flag. Red has the left half of the field and blue the right.

local CAPTURES_TO_WIN = 3
local MIDDLE = 20
local SIDES = {
  red = { rival = "blue", base = { x = 4, y = 9 }, homes = { { 12, 8 }, { 12, 10 }, { 11, 9 } } },
  blue = { rival = "red", base = { x = 36, y = 9 }, homes = { { 28, 8 }, { 28, 10 }, { 29, 9 } } },
}
local GUARD_SIGHT = { range = 5, angle = 130 }
local LANES = { 2, 4, 9, 14, 16 }
-- How near an opponent comes before a bot dashes.
local NERVE = { dumb = 0, normal = 2, smart = 3 }

local function sideOf(entity) return entity.state.side end
local function halfOf(entity) return entity.x < MIDDLE and "red" or "blue" end
local function flagOf(ctx, side) return ctx.room.state.flags[side] end

local function joinSide(entity, side)
  entity.state.side = side
  entity.show("side", side)
end

local function membersOf(ctx, side)
  local members = {}
  for _, entity in ipairs(ctx.world.all("player")) do
    if sideOf(entity) == side then members[#members + 1] = entity end
  end
  return members
end

local function sendHome(entity)
  local homes = SIDES[sideOf(entity)].homes
  entity.moveTo(homes[entity.state.number % #homes + 1])
end

-- Flags

local function setCarrier(flag, carrier)
  local before = flag.state.carrier
  for _, entity in pairs({ before, carrier }) do
    if entity.alive then
      local carrying = entity == carrier
      entity.state.flag = carrying and flag or nil
      entity.pace = carrying and 0.9 or 1
      entity.hud.set("carrying", carrying)
    end
  end
  flag.state.carrier = carrier
  flag.show("carrier", carrier)
  if not carrier then flag.moveTo(SIDES[sideOf(flag)].base) end
end

local function capture(ctx, flag, carrier)
  local side, captures = sideOf(carrier), ctx.room.state.captures
  setCarrier(flag, nil)
  captures[side] = captures[side] + 1
  ctx.room.show("captures", captures)
  for _, member in ipairs(membersOf(ctx, side)) do member.award(member == carrier and 15 or 10) end
  ctx.events.announce("captured", { side = side }, carrier)
  if captures[side] == CAPTURES_TO_WIN then ctx.room.endRound() end
end

game.behaviours.flag = {
  init = function(ctx) joinSide(ctx.entity, ctx.props.side) end,

  update = function(ctx)
    local flag, carrier = ctx.entity, ctx.state.carrier
    if not carrier then return end
    if not carrier.alive then return setCarrier(flag, nil) end
    flag.moveTo(carrier)
    if ctx.world.distance(carrier, SIDES[sideOf(carrier)].base) < 1.5 then capture(ctx, flag, carrier) end
  end,

  touch = function(ctx, other)
    if ctx.state.carrier or not other.inPlay or sideOf(other) == ctx.state.side then return end
    setCarrier(ctx.entity, other)
    other.hud.prompt("You have the flag. Run home!")
    ctx.events.announce("taken", { side = sideOf(other) }, other)
  end,
}

-- Tagging

local function isFairGame(entity, by)
  return entity.inPlay and sideOf(entity) ~= sideOf(by) and (entity.state.flag or halfOf(entity) == sideOf(by))
end

local function tag(ctx, entity, by)
  if entity.state.flag then setCarrier(entity.state.flag, nil) end
  sendHome(entity)
  entity.freeze(2)
  entity.state.lane = nil
  entity.hud.prompt("Tagged! Back to your side.")
  if by.inPlay then by.award(1) end
  ctx.events.announce("tagged", { by = by }, entity)
end

function game.onTouch(ctx, player, other)
  if other.kind ~= "player" and other.kind ~= "guard" then return end
  if isFairGame(player, other) then
    tag(ctx, player, other)
  elseif isFairGame(other, player) then
    tag(ctx, other, player)
  end
end

function game.actions.dash(ctx)
  local started, _, why = ctx.modes.start("dash")
  return started, why
end

-- A guard walks its round, and runs at an intruder for as long as it sees one and a little longer.

game.behaviours.guard = {
  init = function(ctx)
    joinSide(ctx.entity, ctx.props.side)
    ctx.entity.show("sight", GUARD_SIGHT)
    ctx.state.post = 1
    ctx.state.searchUntil = 0
  end,

  update = function(ctx)
    local guard, state = ctx.entity, ctx.state
    for _, other in ipairs(ctx.world.near(guard, 8, "player")) do
      if isFairGame(other, guard) and ctx.world.sight(guard, other, GUARD_SIGHT) then
        ctx.nav.goTo(other)
        state.searchUntil = ctx.time + 1.5
        break
      end
    end
    local alert = ctx.time < state.searchUntil
    guard.show("alert", alert)
    if alert then return end
    local round = ctx.props.round
    if ctx.world.distance(guard, round[state.post]) < 0.5 then state.post = state.post % #round + 1 end
    ctx.nav.goTo(round[state.post])
  end,
}

-- Every player's entity has this behaviour, which acts only for a bot or for somebody who is away.

local function nearestRival(ctx, range)
  for _, other in ipairs(ctx.world.near(ctx.entity, range)) do
    if other.kind ~= "flag" and sideOf(other) == SIDES[ctx.state.side].rival then return other end
  end
end

local function goalOf(ctx)
  local bot, state = ctx.entity, ctx.state
  local side = SIDES[state.side]
  if state.flag then return side.base end

  local thief = flagOf(ctx, state.side).state.carrier
  local defends = state.number % 3 == 2
  if thief and thief.alive and (defends or ctx.world.distance(bot, thief) < 6) then return thief end
  if defends then
    local intruder = nearestRival(ctx, 7)
    return intruder and isFairGame(intruder, bot) and intruder or side.homes[3]
  end

  -- It keeps to a lane until it is well into the other half.
  state.lane = state.lane or LANES[math.random(#LANES)]
  local turning = { x = state.side == "red" and 28 or 12, y = state.lane }
  if math.abs(bot.x - side.base.x) < math.abs(turning.x - side.base.x) - 1 then return turning end
  return SIDES[side.rival].base
end

function game.behaviours.runner(ctx)
  local bot = ctx.entity
  if not bot.bot then return end
  ctx.nav.goTo(goalOf(ctx))
  if nearestRival(ctx, NERVE[bot.difficulty]) then ctx.modes.start("dash") end
end

-- The round

function game.onLobby(ctx)
  ctx.state.captures = { red = 0, blue = 0 }
  ctx.state.flags = {}
  for name, side in pairs(SIDES) do
    local flag = ctx.world.spawn({ kind = "flag", name = name .. "-flag", at = side.base, radius = 0.5 })
    flag.behave("flag", { side = name })
    ctx.state.flags[name] = flag
  end
  ctx.room.show("captures", ctx.state.captures)
  ctx.room.show("winner", nil)
end

function game.onSpawn(ctx, entity)
  if entity.kind ~= "player" then return end
  local reds, blues = #membersOf(ctx, "red"), #membersOf(ctx, "blue")
  joinSide(entity, reds <= blues and "red" or "blue")
  entity.state.number = math.min(reds, blues)
  sendHome(entity)
  entity.behave("runner")
  entity.hud.set("side", sideOf(entity))
  entity.hud.set("carrying", false)
end

function game.onRoundStart(ctx)
  for _, player in ipairs(ctx.room.players()) do
    local side = player.entity and sideOf(player.entity)
    if side then player.hud.prompt(("You are %s. Take the %s flag!"):format(side, SIDES[side].rival)) end
  end
end

function game.onRoundEnd(ctx)
  local captures = ctx.state.captures
  local winner = captures.red > captures.blue and "red" or captures.blue > captures.red and "blue" or nil
  ctx.room.show("winner", winner or "nobody")
  if not winner then return end
  for _, member in ipairs(membersOf(ctx, winner)) do member.award(25) end
end
