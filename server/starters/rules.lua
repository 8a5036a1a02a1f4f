-- Your own rules go here. With `gamekeeper serve --dev`, running rooms take each change as you save it.
-- Keep what must last in ctx.state, which is saved with the room. .editor/gamekeeper.lua lists all that you can use.

function game.onJoin(ctx, player)
  player.hud.prompt("Welcome, " .. player.name)
end

-- A client sends {"type": "action", "name": "cheer"}.
function game.actions.cheer(ctx)
  ctx.state.cheers = (ctx.state.cheers or 0) + 1
  ctx.room.show("cheers", ctx.state.cheers) -- every client's state.custom.cheers
  ctx.events.announce("cheered", { name = ctx.player.name }) -- the event game.cheered
end
