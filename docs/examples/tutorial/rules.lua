local PEN = { x = 1, y = 1 }

game.behaviours.sheep = {
  touch = function(ctx, other)
    if other.inPlay and not ctx.state.shepherd then ctx.state.shepherd = other end
  end,

  update = function(ctx)
    local shepherd = ctx.state.shepherd
    if not shepherd then return end
    if not shepherd.alive then
      ctx.state.shepherd = nil
    elseif ctx.world.distance(ctx.entity, PEN) > 1.5 then
      if ctx.tick % 10 == 0 then ctx.nav.goTo(shepherd) end
    else
      shepherd.award(10)
      shepherd.hud.prompt("One more in the pen")
      ctx.events.announce("penned", { left = #ctx.world.all("sheep") - 1 })
      ctx.world.despawn(ctx.entity)
    end
  end,
}

-- A bot leads its sheep home, and with none fetches one that is free.
local function errandOf(ctx, bot)
  local free
  for _, sheep in ipairs(ctx.world.near(bot, 100, "sheep")) do
    if sheep.state.shepherd == bot then return PEN end
    if not sheep.state.shepherd then free = free or sheep end
  end
  return free or PEN
end

function game.onTick(ctx)
  local left = #ctx.world.all("sheep")
  ctx.room.show("sheepLeft", left)
  if left == 0 then return ctx.room.endRound() end
  for _, player in ipairs(ctx.world.all("player")) do
    if player.bot and ctx.tick % 10 == 0 then player.nav.goTo(errandOf(ctx, player)) end
  end
end
