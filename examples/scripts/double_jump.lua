-- The twin of mods/double_jump.
steeple.mod { id = "double_jump", version = "1.0.0", description = "Press jump in the air to jump again, once." }

local strength = steeple.tunable { name = "double_jump.strength", value = 6, min = 0, max = 20 }
local sideways = steeple.tunable { name = "double_jump.sideways", value = 3.5, min = 0, max = 10 }

steeple.step {
  name = "double_jump.jump", after = "execute_block_behaviours",
  state = { spent = false },
  events = { respawn = function(self) self.spent = false end },
  execute = function(self, body)
    if body.grounded or body.in_sand then
      self.spent = false
    elseif not self.spent and steeple.pressed("jump") then
      self.spent = true
      body.knocked = false
      body.vy = -strength()
      if steeple.held("left") ~= steeple.held("right") then
        body.vx = steeple.held("right") and sideways() or -sideways()
      end
      steeple.cue("jump")
    end
  end,
}
