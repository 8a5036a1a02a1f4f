-- Where each room is, and matchmaking.

local ticketLasts = 5000
-- A vacancy's score is when its room opened, plus one of these.
local roundBegun, allClaimed = 1e13, 2e13

local function unlist(code)
  local pool = redis.call('HGET', roomKey(code), 'pool')
  if pool then redis.call('ZREM', 'gk:vacant:' .. pool, code) end
  redis.call('HDEL', 'gk:rows:public', code)
  redis.call('HDEL', 'gk:rows:all', code)
end

-- The room, its node, the node's URL, and whether the node has yet to open it. Or else why not.
local function whereIs(code)
  local room = redis.call('HMGET', roomKey(code), 'node', 'closed', 'unopened')
  if not room[1] or room[2] then return { 'none' } end
  local node = redis.call('HMGET', nodeKey(room[1]), 'url', 'draining')
  local leaseEnds = tonumber(redis.call('ZSCORE', 'gk:leases', code) or 0)
  if not isAwake(room[1]) or node[2] == '1' or leaseEnds < now then return { 'moving' } end
  return { 'at', code, room[1], node[1], room[3] or '' }
end

function calls.locate()
  local place = whereIs(argument())
  -- Redis may just have been emptied, and the room's node may not have listed it again yet.
  return place[1] == 'none' and inTouchFor() < 2 * quiet and { 'moving' } or place
end

function calls.rooms()
  return redis.call('HVALS', 'gk:rows:' .. argument())
end

function calls.publish()
  local code, takeovers, ticket = argument(), number(), argument()
  local key = roomKey(code)
  redis.call('ZREM', 'gk:claims:' .. code, ticket)
  if outranks(code, takeovers, me) then return end
  unlist(code)
  local pool, vacant, begun, publicRow = argument(), argument() == '1', argument() == '1', argument()
  redis.call('HSET', 'gk:rows:all', code, argument())
  if publicRow ~= '' then redis.call('HSET', 'gk:rows:public', code, publicRow) end
  redis.call('HSET', key, 'takeovers', takeovers, 'node', me, 'pool', pool, 'free', argument(), 'teams', argument())
  redis.call('HSETNX', key, 'opened', now)
  redis.call('HDEL', key, 'unopened')
  redis.call('ZADD', 'gk:leases', 'NX', now + lease, code)
  if vacant then
    redis.call('ZADD', 'gk:vacant:' .. pool, redis.call('HGET', key, 'opened') + (begun and roundBegun or 0), code)
  end
end

-- A ticket ends in a dash and the number of the team that it is for, if it is for one.
local function teamOf(ticket) return tonumber(string.match(ticket, '%-(%d+)$') or '') end

local function hasSeatOn(code, team, freeByTeam)
  local free = cjson.decode(freeByTeam)[team + 1] or 0
  for _, ticket in ipairs(redis.call('ZRANGE', 'gk:claims:' .. code, 0, -1)) do
    if teamOf(ticket) == team then free = free - 1 end
  end
  return free > 0
end

local function findVacancy(pool, team)
  local vacancies = 'gk:vacant:' .. pool
  for _, code in ipairs(redis.call('ZRANGE', vacancies, 0, 63)) do
    local room = redis.call('HMGET', roomKey(code), 'free', 'teams')
    redis.call('ZREMRANGEBYSCORE', 'gk:claims:' .. code, 0, now)
    local place = tonumber(room[1] or 0) > redis.call('ZCARD', 'gk:claims:' .. code) and whereIs(code)
    if not place or place[1] ~= 'at' then
      -- To the back and not out, since its tickets may lapse.
      redis.call('ZADD', vacancies, now + allClaimed, code)
    elseif not team or hasSeatOn(code, team, room[2]) then
      return place
    end
  end
end

-- Among equals this node wins, which spares a redirect.
local function leastLoaded(game)
  local best
  for _, node in ipairs(liveNodes()) do
    local better = not best or node.load < best.load or (node.load == best.load and node.id == me)
    if better and node.open and string.find(node.games, '/' .. game .. '/', 1, true) then best = node end
  end
  return best
end

-- Holds a seat in a room that has one or, failing that or for a room of one's own, in a new room.
function calls.reserve()
  local ticket, purpose, game, pool, quick = argument(), argument(), argument(), argument(), argument() == '1'
  local place = quick and findVacancy(pool, teamOf(ticket))
  if not place then
    local node, code = leastLoaded(game), argument()
    if not node then return { 'full' } end
    if redis.call('EXISTS', roomKey(code)) == 1 then return { 'moving' } end
    redis.call('HSET', roomKey(code), 'takeovers', 0, 'node', node.id, 'unopened', 1, 'opened', now, 'pool', pool,
      'free', argument(), 'teams', argument())
    redis.call('ZADD', 'gk:leases', now + ticketLasts, code)
    if quick then redis.call('ZADD', 'gk:vacant:' .. pool, now, code) end
    redis.call('HINCRBY', nodeKey(node.id), 'load', 1)
    place = whereIs(code)
  end
  local code, node = place[2], place[3]
  redis.call('HINCRBY', nodeKey(node), 'load', 1)
  redis.call('ZADD', 'gk:claims:' .. code, now + ticketLasts, ticket)
  redis.call('PEXPIRE', 'gk:claims:' .. code, ticketLasts)
  if node ~= me then redis.call('SET', 'gk:ticket:' .. ticket, code .. ' ' .. purpose, 'PX', ticketLasts) end
  return place
end

function calls.redeem()
  local code, purpose = string.match(redis.call('GETDEL', 'gk:ticket:' .. argument()) or '', '^(%w+) (.*)$')
  return code and purpose == argument() and whereIs(code) or { 'none' }
end

