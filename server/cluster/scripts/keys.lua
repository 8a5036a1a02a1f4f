-- The keys, and what every call shares. These files run as one Redis script: EVALSHA hash 0 CALL NODE ARGUMENT...
--
-- gk:format            the layout's number
-- gk:token:KIND        the generated admin and read tokens
-- gk:nodes             set of node ids
-- gk:node:ID           hash: url, load, shards, games, open, draining, about, seen, since. It expires with its node.
-- gk:mail:ID           list of admin requests and replies for a node
-- gk:room:CODE         hash: takeovers, node; format, game, checkpoint, round; pool, free, teams, opened;
--                      and unopened or closed, where that is so
-- gk:adopted:ID:N      the rooms that a node's Nth adoption gave it
-- gk:leases            rooms, by when their lease ends
-- gk:rows:public, :all hash of each room's row in the listings
-- gk:vacant:POOL       rooms that take quick matches, the best first. A pool is a version of a game.
-- gk:claims:CODE       the tickets that hold seats, by when they lapse
-- gk:ticket:TICKET     the room that a redirected client is expected in
-- gk:game:HASH         a game's files, and gk:users:HASH the set of its rooms
-- gk:results           stream
-- gk:damaged:CODE      hash: a checkpoint that could not be restored

local called, me = ARGV[1], ARGV[2]
local calls = {}

local taken = 2
local function argument()
  taken = taken + 1
  return ARGV[taken]
end
local function number() return tonumber(argument()) end

local time = redis.call('TIME')
-- In milliseconds, as are all times here.
local now = time[1] * 1000 + math.floor(time[2] / 1000)
local lease = 4000
-- A node beats ten times a second. After this long without, it is sent no clients, and takes over no rooms.
local quiet = 1000

local function roomKey(code) return 'gk:room:' .. code end
local function nodeKey(id) return 'gk:node:' .. id end

local function isAwake(id) return now - (redis.call('HGET', nodeKey(id), 'seen') or 0) < quiet end

-- For how long this node has been in touch with this Redis without a break.
local function inTouchFor()
  return isAwake(me) and now - redis.call('HGET', nodeKey(me), 'since') or 0
end

-- Whether a write with that fence must be refused. A closed room refuses its own fence too, and a higher one opens it.
local function outranks(code, takeovers, node)
  local held = redis.call('HMGET', roomKey(code), 'takeovers', 'node', 'closed')
  if not held[1] then return false end
  local count = tonumber(held[1])
  if count > takeovers or (count == takeovers and (held[2] > node or (held[3] and held[2] == node))) then return true end
  if held[3] then
    redis.call('HDEL', roomKey(code), 'closed')
    redis.call('PERSIST', roomKey(code))
  end
  return false
end

-- It writes only if it must, so that a Redis that is full can still be read and trimmed.
function calls.format()
  local format = argument()
  return redis.call('GET', 'gk:format') or (redis.call('SET', 'gk:format', format) and format)
end

