---@meta
-- Steeple's interface, for the Lua language server.

---@alias steeple.Colour integer[] Red, green and blue from 0 to 255, and for drawing an alpha.
---@alias steeple.Status "running"|"success"|"failure"
---@alias steeple.Events table<string, fun(self: steeple.Self, event: steeple.Event)>

---@class steeple.Body
---@field x number
---@field y number
---@field vx number
---@field vy number
---@field width integer
---@field height integer
---@field screen integer From 1. It cannot be set.
---@field grounded boolean
---@field knocked boolean
---@field on_ice boolean
---@field on_snow boolean
---@field in_sand boolean
---@field in_water boolean
---@field in_wind boolean
---@field upside_down boolean
---@field touches fun(self: steeple.Body, block: string): boolean
---@field stands_on fun(self: steeple.Body, block: string): boolean
---@field is_stopped fun(self: steeple.Body, x: number, y: number): boolean After such a move.
---@field run_replaced fun(self: steeple.Body): "stop"?

---@class steeple.Self
---@field x number An entity's.
---@field y number An entity's.
---@field destroy fun(self: steeple.Self)
---@field property fun(self: steeple.Self, key: string): number|boolean|string|nil What the level gives it.
---@field [string] any Its state.

---@class steeple.Event
---@field name string
---@field value number
---@field of_player boolean
---@field text string

---@class steeple.Kind
---@field name string
---@field state? table<string, any>

---@class steeple.Placed : steeple.Kind
---@field before? string
---@field after? string
---@field instead_of? string

---@class steeple.Mod
---@field id? string
---@field version? string
---@field name? string
---@field author? string
---@field url? string
---@field description? string
---@field assists? string
---@field category? "rules"|"blocks"|"observer"
---@field dependencies? string[]
---@field optional_dependencies? string[]
---@field conflicts? string[]
---@field state? table<string, any>
---@field events? steeple.Events
---@field setup? fun(self: steeple.Self)

---@class steeple.Step : steeple.Placed
---@field optional? boolean
---@field events? steeple.Events
---@field execute fun(self: steeple.Self, body: steeple.Body): "stop"?

---@class steeple.Block
---@field id string
---@field colour steeple.Colour
---@field last_colour? steeple.Colour
---@field traits? string[]
---@field state? table<string, any>
---@field on_touch? fun(self: steeple.Self, body: steeple.Body)
---@field on_stand? fun(self: steeple.Self, body: steeple.Body)

---@class steeple.Behaviour : steeple.Kind
---@field priority? integer
---@field x_move? fun(self: steeple.Self, body: steeple.Body, amount: number): number?
---@field y_move? fun(self: steeple.Self, body: steeple.Body, amount: number): number?
---@field gravity? fun(self: steeple.Self, body: steeple.Body, amount: number): number?
---@field stops? fun(self: steeple.Self, body: steeple.Body, axis: "x"|"y"): boolean
---@field after_move? fun(self: steeple.Self, body: steeple.Body)

---@class steeple.Act : steeple.Kind
---@field blocks? string[]
---@field events? steeple.Events
---@field can_perform? fun(self: steeple.Self): boolean
---@field enter? fun(self: steeple.Self): steeple.Status?
---@field tick? fun(self: steeple.Self): steeple.Status?
---@field exit? fun(self: steeple.Self)

---@class steeple.Leaf : steeple.Placed
---@field tick fun(self: steeple.Self): steeple.Status?

---@class steeple.Entity : steeple.Kind
---@field collider? { width: integer, height: integer, traits?: string[], colour?: steeple.Colour }
---@field events? steeple.Events
---@field setup? fun(self: steeple.Self)
---@field update? fun(self: steeple.Self)

---@class steeple.Layer : steeple.Placed
---@field optional? boolean
---@field space? "world"|"screen"
---@field draw fun(self: steeple.Self)

---@class steeple.Setting
---@field name string
---@field label? string
---@field description? string
---@field value? number|boolean
---@field min? number
---@field max? number
---@field step? number
---@field choices? string[]

---@class steeple.Modifier
---@field name string
---@field tunable string
---@field multiply? number
---@field add? number
---@field set? number|boolean
---@field on? boolean

steeple = { draw = {} }

---Names the mod. Without this its id is made from the name of its file.
---@param declaration steeple.Mod
function steeple.mod(declaration) end

---Adds a step to the player's body.
---@param declaration steeple.Step
---@return string
function steeple.step(declaration) end

---Defines a block.
---@param declaration steeple.Block
---@return string
function steeple.block(declaration) end

---Changes how every body moves.
---@param declaration steeple.Behaviour
---@return string
function steeple.behaviour(declaration) end

---Adds an act to the player's theater.
---@param declaration steeple.Act
---@return string
function steeple.act(declaration) end

---Adds a leaf to the player's tree.
---@param declaration steeple.Leaf
---@return string
function steeple.leaf(declaration) end

---Defines an entity, which `spawn` or the level can place.
---@param declaration steeple.Entity
---@return string
function steeple.entity(declaration) end

---Draws on each frame.
---@param declaration steeple.Layer
---@return string
function steeple.layer(declaration) end

---Declares a number that a level or `--set` can change.
---@param declaration { name: string, value: number, description?: string, min?: number, max?: number }
---@return fun(): number
function steeple.tunable(declaration) end

---Adds a row to the mod's page in the menus.
---@param declaration steeple.Setting
---@return fun(): number
function steeple.setting(declaration) end

---Adds a button that the player can bind.
---@param declaration { name: string, label?: string, key?: string }
---@return fun(): boolean
function steeple.button(declaration) end

---Changes a tunable while it is on.
---@param declaration steeple.Modifier
---@return fun(on: boolean)
function steeple.modifier(declaration) end

---Listens to an event.
---@param event string
---@param listener fun(event: steeple.Event)
function steeple.on(event, listener) end

---Marks state that cannot change a route.
---@param value number|boolean|string
---@return table
function steeple.incidental(value) end

---Marks state that repeats.
---@param value number
---@param period integer
---@return table
function steeple.periodic(value, period) end

---Reads a tunable or a setting.
---@param name string
---@return number
function steeple.get(name) end

---Changes a tunable.
---@param name string
---@param value number
function steeple.set(name, value) end

---"left", "right", "up", "down", "jump" or a mod's button.
---@param button string
---@return boolean
function steeple.held(button) end

---In a step or a behaviour: whether it has gone down on this tick.
---@param button string
---@return boolean
function steeple.pressed(button) end

---Starts one of the player's acts.
---@param act string
---@return boolean
function steeple.perform(act) end

---@param act string
---@return boolean
function steeple.is_performing(act) end

---The player's body.
---@return steeple.Body
function steeple.player() end

---Makes a fresh player there, or at the start.
---@param x? number
---@param y? number
function steeple.respawn(x, y) end

---@param item string
---@return integer
function steeple.count(item) end

---False if the count would fall below 0.
---@param item string
---@param count? integer
---@return boolean
function steeple.give(item, count) end

---How many have finished.
---@return integer
function steeple.ticks() end

---It drives the wind.
---@return integer
function steeple.clock() end

---Whether moving parts should stand still.
---@return boolean
function steeple.is_frozen() end

---Reads the mod's part of level.json. A list gives its length.
---@param path string
---@return number|boolean|string|nil
function steeple.level_data(path) end

---@param x number
---@param y number
---@return string?
function steeple.block_at(x, y) end

---@param x number
---@param y number
---@param width number
---@param height number
---@return boolean
function steeple.is_blocked(x, y, width, height) end

---@param block string
---@param on boolean
function steeple.switch_block(block, on) end

---@param entity string
---@param x number
---@param y number
---@return steeple.Self
function steeple.spawn(entity, x, y) end

---@param entity string
---@return steeple.Self[]
function steeple.all(entity) end

---Its name needs a dot.
---@param event string
---@param value? number
function steeple.emit(event, value) end

---Asks for an effect at the player, such as "jump".
---@param name string
function steeple.cue(name) end

---@param text string
---@param speaker? string
function steeple.say(text, speaker) end

---One of the game's, or a file in the mod's `assets`.
---@param sound string
---@param volume? number
---@param pitch? number
function steeple.play(sound, volume, pitch) end

---@param text string
function steeple.log(text) end

---@param strength number
---@param ticks integer
function steeple.rumble(strength, ticks) end

---@param x number
---@param y number
---@param width number
---@param height number
---@param colour? steeple.Colour
---@param thickness? integer
function steeple.draw.rectangle(x, y, width, height, colour, thickness) end

---@param x number
---@param y number
---@param to_x number
---@param to_y number
---@param colour? steeple.Colour
---@param thickness? integer
function steeple.draw.line(x, y, to_x, to_y, colour, thickness) end

---@param x number
---@param y number
---@param radius number
---@param colour? steeple.Colour
---@param thickness? integer
function steeple.draw.circle(x, y, radius, colour, thickness) end

---@param x number
---@param y number
---@param text string
---@param colour? steeple.Colour
---@param scale? integer
function steeple.draw.text(x, y, text, colour, scale) end

---A PNG in the mod's `assets`, or a part of it.
---@param x number
---@param y number
---@param file string
---@param left? integer
---@param top? integer
---@param width? integer
---@param height? integer
function steeple.draw.sprite(x, y, file, left, top, width, height) end
