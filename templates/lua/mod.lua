steeple.mod { id = "@ID@", version = "0.1.0", description = "The player hovers at the top of each jump." }

local hover_ticks = steeple.tunable { name = "@ID@.ticks", value = 20, min = 0, max = 600 }

steeple.step {
  name = "@ID@.hover", after = "apply_gravity",
  state = { hovered = 0 }, -- it lives in the world, so it is saved, rewound and kept across reloads
  execute = function(self, body)
    if body.grounded then
      self.hovered = 0
    elseif body.vy > 0 and self.hovered < hover_ticks() then
      body.vy = 0
      self.hovered = self.hovered + 1
    end
  end,
}
