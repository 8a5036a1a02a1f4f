-- Checkpoints, the games that they pin, and results.

-- Its new owner may have to load its game before it can save it.
local leaseOnAdoption = 20000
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

-- What is left refuses the writes of any other copy, and a repeat of the last commit.
local function close(code, takeovers, node, remembered)
  forget(code)
  redis.call('HSET', roomKey(code), 'takeovers', takeovers, 'node', node, 'closed', 1)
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
  if checkpoint.kind == 'closed' then
    close(code, checkpoint.takeovers, checkpoint.node, (checkpoint.takeovers > 0 or #checkpoint.results > 0) and week or minute)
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

-- Gives a game whose files it needs, having written nothing, or else each refused checkpoint's index with its owner's URL.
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

function calls.adopt()
  local format, rooms = number(), {}
  -- After Redis itself was away, every lease has run out, and the owners get one lease's time to come back.
  local since = redis.call('HGET', nodeKey(me), 'since')
  local settled = since and now - since >= lease
  local waiting = redis.call('ZCOUNT', 'gk:leases', 0, settled and now or 0)
  if waiting == 0 then return rooms end
  local takers = 0
  for _, node in ipairs(liveNodes()) do takers = takers + (node.draining and 0 or 1) end
  local share = math.min(math.max(math.ceil(waiting / math.max(takers, 1)), 16), 256)

  local found = redis.call('ZRANGEBYSCORE', 'gk:leases', 0, settled and now or 0, 'WITHSCORES', 'LIMIT', 0, share)
  for index = 1, #found, 2 do
    local code, leaseEnded = found[index], tonumber(found[index + 1])
    local room = redis.call('HMGET', roomKey(code), 'node', 'format', 'game', 'checkpoint')
    -- A room of its own is merely late, unless the reply to an earlier adoption was lost.
    local mine = room[1] == me and now - leaseEnded < leaseOnAdoption
    if not room[4] then
      forget(code)
    elseif tonumber(room[2]) <= format and not mine then
      redis.call('HSET', roomKey(code), 'node', me)
      redis.call('ZADD', 'gk:leases', now + leaseOnAdoption, code)
      rooms[#rooms + 1] = { code, redis.call('HINCRBY', roomKey(code), 'takeovers', 1), room[3], room[4] }
    end
  end
  return rooms
end

function calls.game()
  return redis.call('GET', 'gk:game:' .. argument())
end

function calls.setAside()
  local code, takeovers, cause = argument(), number(), argument()
  local room = redis.call('HMGET', roomKey(code), 'game', 'checkpoint')
  if not room[2] or outranks(code, takeovers, me) then return end
  redis.call('HSET', 'gk:damaged:' .. code, 'time', now, 'cause', cause, 'game', room[1], 'checkpoint', room[2])
  redis.call('SADD', 'gk:users:' .. room[1], 'damaged:' .. code)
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

