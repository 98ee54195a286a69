steeple.entity {
  name = "purse.coin", state = { taken = false },
  update = function(self)
    if self.taken or steeple.player().x > self.x then return end
    self.taken = true
    steeple.give("purse.gold", self:property("worth"))
  end,
}
