-- Checkpoints, the games that they pin, and results.

-- A node that is awake keeps a room for this long past its lease. It may be loading the room's game.
local grace = 20000
local minute, week = 60000, 604800000

local function releaseGame(code, hash)
  if not hash then return end
  redis.call('SREM', 'gk:users:' .. hash, code)
  if redis.call('EXISTS', 'gk:users:' .. hash) == 0 then redis.call('DEL', 'gk:game:' .. hash) end
end

local function forget(code)
  unlist(code)
  releaseGame(code, redis.call('HGET', roomKey(code), 'game'))
  redis.call('ZREM', 'gk:leases', code)
  redis.call('DEL', roomKey(code))
end

-- What is left refuses the writes of older copies, and a repeat of the last commit.
local function close(code, takeovers, node, remembered)
  local round = redis.call('HGET', roomKey(code), 'round') or 0
  forget(code)
  redis.call('HSET', roomKey(code), 'takeovers', takeovers, 'node', node, 'closed', 1, 'round', round)
  redis.call('PEXPIRE', roomKey(code), remembered)
end

local function readCheckpoint()
  local checkpoint = { code = argument(), takeovers = number(), node = argument(), kind = argument(), game = argument(),
                       sealed = argument(), results = {} }
  for index = 1, number() do checkpoint.results[index] = { round = number(), json = argument() } end
  return checkpoint
end

local function write(checkpoint, format, files)
  local code, key = checkpoint.code, roomKey(checkpoint.code)
  local held = redis.call('HMGET', key, 'game', 'round')
  for _, result in ipairs(checkpoint.results) do
    if result.round > tonumber(held[2] or 0) then
      redis.call('XADD', 'gk:results', '*', 'json', result.json)
      redis.call('HSET', key, 'round', result.round)
    end
  end
  if checkpoint.sealed == '' then
    local mayReturn = checkpoint.takeovers > 0 or #checkpoint.results > 0
    -- A copy that nobody came to must not end the one in which they are still playing.
    local takeovers = checkpoint.kind == 'forsaken' and -1 or checkpoint.takeovers
    close(code, takeovers, checkpoint.node, mayReturn and week or minute)
    return
  end
  if held[1] ~= checkpoint.game then
    releaseGame(code, held[1])
    redis.call('SADD', 'gk:users:' .. checkpoint.game, code)
  end
  if files[checkpoint.game] ~= '' then
    redis.call('SET', 'gk:game:' .. checkpoint.game, files[checkpoint.game])
    files[checkpoint.game] = ''
  end
  redis.call('HSET', key, 'takeovers', checkpoint.takeovers, 'node', checkpoint.node, 'format', format,
    'game', checkpoint.game, 'checkpoint', checkpoint.sealed)
  redis.call('ZADD', 'gk:leases', checkpoint.kind == 'handedOver' and 0 or now + lease, code)
end

-- Gives a game whose files it lacks, having written nothing, or else each refused checkpoint's index and owner's URL.
function calls.commit()
  local format, files, refused = argument(), {}, {}
  for _ = 1, number() do
    local hash = argument()
    files[hash] = argument()
    if files[hash] == '' and redis.call('EXISTS', 'gk:game:' .. hash) == 0 then return { 'lacking', hash } end
    -- Held for the call, or one room's closing could take the files that a later room's first checkpoint needs.
    redis.call('SADD', 'gk:users:' .. hash, 'commit')
  end
  for index = 0, number() - 1 do
    local checkpoint = readCheckpoint()
    if outranks(checkpoint.code, checkpoint.takeovers, checkpoint.node) then
      refused[#refused + 1] = { index, whereIs(checkpoint.code)[4] or '' }
    else
      write(checkpoint, format, files)
    end
  end
  for hash in pairs(files) do releaseGame('commit', hash) end
  return { 'done', refused }
end

-- Takes this node's share of the rooms whose lease has run out, and gives their codes.
local function takeRooms(format)
  -- After Redis itself was away every lease has run out, so the owners get one lease's time to come back.
  local ended = inTouchFor() >= lease and now or 0
  local codes, found = {}, redis.call('ZRANGEBYSCORE', 'gk:leases', 0, ended, 'WITHSCORES', 'LIMIT', 0, 2048)
  if #found == 0 then return codes end
  local takers = 0
  for _, node in ipairs(liveNodes()) do takers = takers + (node.open and 1 or 0) end
  local share = math.min(math.max(math.ceil(#found / 2 / math.max(takers, 1)), 16), 256)

  for index = 1, #found, 2 do
    local code, leaseEnded = found[index], tonumber(found[index + 1])
    local room = redis.call('HMGET', roomKey(code), 'node', 'format')
    if not room[2] then
      -- It was never saved.
      forget(code)
    elseif (tonumber(room[2]) or 0) <= format and not (now - leaseEnded < grace and isAwake(room[1])) then
      redis.call('HSET', roomKey(code), 'node', me)
      redis.call('HINCRBY', roomKey(code), 'takeovers', 1)
      redis.call('ZADD', 'gk:leases', now + lease, code)
      codes[#codes + 1] = code
      if #codes == share then break end
    end
  end
  return codes
end

-- A call that is repeated with its number, because the reply was lost, gives the same rooms.
function calls.adopt()
  local receipt, rooms = 'gk:adopted:' .. me .. ':' .. argument(), {}
  local codes = redis.call('LRANGE', receipt, 0, -1)
  if #codes == 0 then
    codes = takeRooms(number())
    for _, code in ipairs(codes) do redis.call('RPUSH', receipt, code) end
    if #codes > 0 then redis.call('PEXPIRE', receipt, minute) end
  end
  for _, code in ipairs(codes) do
    local room = redis.call('HMGET', roomKey(code), 'node', 'takeovers', 'game', 'checkpoint')
    if room[1] == me then rooms[#rooms + 1] = { code, room[2], room[3], room[4] } end
  end
  return rooms
end

function calls.game()
  return redis.call('GET', 'gk:game:' .. argument())
end

function calls.setAside()
  local code, takeovers, cause = argument(), number(), argument()
  local room = redis.call('HMGET', roomKey(code), 'game', 'checkpoint')
  if outranks(code, takeovers, me) then return end
  local game = room[1] or ''
  redis.call('HSET', 'gk:damaged:' .. code, 'time', now, 'cause', cause, 'game', game, 'checkpoint', room[2] or '')
  redis.call('SADD', 'gk:users:' .. game, 'damaged:' .. code)
  close(code, takeovers, me, week)
end

function calls.results()
  return redis.call('XRANGE', 'gk:results', '(' .. argument(), '+', 'COUNT', argument())
end

function calls.forgetResults()
  local through = argument()
  redis.call('XTRIM', 'gk:results', 'MINID', through)
  redis.call('XDEL', 'gk:results', through)
end

