-- The twin of mods/conveyor.
steeple.mod { id = "conveyor", version = "1.0.0", description = "Belts that carry you.", category = "blocks" }

local speed = steeple.tunable { name = "conveyor.speed", value = 1, min = 0, max = 8 }
local traits = { "solid", "supports_slopes" }
local left = steeple.block { id = "conveyor.left", colour = { 200, 80, 160 }, traits = traits }
local right = steeple.block { id = "conveyor.right", colour = { 80, 160, 200 }, traits = traits }

steeple.behaviour {
  name = "conveyor.belt",
  priority = 100, -- late, so that water and sand slow the walker and not the belt
  x_move = function(self, body, move)
    local direction = (body:stands_on(right) and 1 or 0) - (body:stands_on(left) and 1 or 0)
    if direction == 0 or steeple.is_frozen() then return move end
    local carried = move + direction * speed()
    -- A body backs out of a wall against its velocity, so it must not be carried into one in any other direction.
    if carried * body.vx > 0 or not body:is_stopped(carried, 0) then return carried end
    return 0
  end,
}
