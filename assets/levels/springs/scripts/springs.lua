-- A jump from a spring goes twice as high.
local strength = steeple.tunable { name = "springs.strength", value = 1.45, min = 1, max = 2 }

local spring = steeple.block { id = "springs.spring", colour = { 96, 224, 120 }, traits = { "solid" } }

steeple.on("jump", function()
  local body = steeple.player()
  if not body:stands_on(spring) then return end
  body.vy = body.vy * strength()
  steeple.play("jump", 1, 1.6)
end)
