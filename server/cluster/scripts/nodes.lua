-- Which nodes there are, and their mail.

-- Each has id, url, load (for a shard), games, open, draining and about.
local function liveNodes()
  local nodes = {}
  for _, id in ipairs(redis.call('SMEMBERS', 'gk:nodes')) do
    local node = redis.call('HMGET', nodeKey(id), 'url', 'load', 'shards', 'games', 'open', 'draining', 'about')
    if node[1] then
      nodes[#nodes + 1] = { id = id, url = node[1], load = node[2] / node[3], games = node[4],
                            open = node[5] == '1' and isAwake(id), draining = node[6] == '1', about = node[7] }
    else
      redis.call('SREM', 'gk:nodes', id)
    end
  end
  return nodes
end

-- The first to offer one decides.
function calls.token()
  local key = 'gk:token:' .. argument()
  redis.call('SETNX', key, argument())
  return redis.call('GET', key)
end

-- Gives whether the node had been out of touch, and its mail.
function calls.beat()
  local key = nodeKey(me)
  local wasAway = not isAwake(me)
  if wasAway then redis.call('HSET', key, 'since', now) end
  redis.call('HSET', key, 'seen', now, 'url', argument(), 'load', argument(), 'shards', argument(), 'games', argument(),
    'open', argument(), 'draining', argument(), 'about', argument())
  redis.call('PEXPIRE', key, lease)
  redis.call('SADD', 'gk:nodes', me)
  return { wasAway and 1 or 0, redis.call('LPOP', 'gk:mail:' .. me, 1000) or {} }
end

function calls.leave()
  return redis.call('DEL', nodeKey(me))
end

function calls.nodes()
  local rows = {}
  for index, node in ipairs(liveNodes()) do rows[index] = { node.id, node.url, node.draining and 1 or 0, node.about } end
  return rows
end

function calls.mail()
  local to = argument()
  if redis.call('EXISTS', nodeKey(to)) == 0 then return 0 end
  redis.call('RPUSH', 'gk:mail:' .. to, argument())
  return redis.call('PEXPIRE', 'gk:mail:' .. to, lease)
end

