steeple.mod { id = "feather", version = "1.0.0", name = "Feather" }

local limit = steeple.tunable { name = "feather.speed", value = 3, min = 0, max = 10 }

steeple.step {
  name = "feather.slow", after = "apply_gravity", state = { slowed = 0, last = "" },
  execute = function(self, body)
    if body.vy <= limit() then return end
    body.vy = limit()
    self.slowed = self.slowed + 1
    self.last = "screen " .. body.screen
    if self.slowed % 10 == 0 then steeple.give("feather.tens") end
  end,
}
