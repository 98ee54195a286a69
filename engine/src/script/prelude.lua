-- Builds a script's environment from a list of what is allowed. Whatever could loop for long is written here, in Lua,
-- so that the sandbox counts its steps.
local steeple, host = ...
local contents = {} -- of each frozen table, which is itself left empty
local declarations, modules = {}, {}
local is_frozen = false

local function fail(format, ...) error(string.format(format, ...), 0) end

local function plain_text(value)
  local kind = type(value)
  if kind == "number" and value ~= value then return "nan" end
  return (kind == "table" or kind == "function" or kind == "userdata") and kind or tostring(value)
end

local function sort(list, comes_first)
  comes_first = comes_first or function(a, b) return a < b end
  local count, width = #list, 1
  while width < count do
    local from = {}
    for i = 1, count do from[i] = list[i] end
    for start = 1, count, 2 * width do
      local middle, stop = math.min(start + width, count + 1), math.min(start + 2 * width, count + 1)
      local left, right = start, middle
      for i = start, stop - 1 do
        if left < middle and (right == stop or not comes_first(from[right], from[left])) then
          list[i], left = from[left], left + 1
        else
          list[i], right = from[right], right + 1
        end
      end
    end
    width = 2 * width
  end
end

local function in_key_order(a, b)
  if type(a) ~= type(b) then return type(a) < type(b) end
  if type(a) == "boolean" then return b and not a end
  return a < b
end

local function ordered_pairs(object)
  if type(object) ~= "table" then fail("pairs needs a table, and was given a %s", type(object)) end
  local keys, done = {}, 0
  for key in next, contents[object] or object do
    if plain_text(key) == type(key) and type(key) ~= "string" then
      fail("pairs has no order for a key that is a %s", type(key))
    end
    keys[#keys + 1] = key
  end
  sort(keys, in_key_order)
  return function()
    repeat done = done + 1 until keys[done] == nil or object[keys[done]] ~= nil
    return keys[done], object[keys[done]]
  end
end

local function pick(library, names, into)
  for name in names:gmatch("%S+") do into[name] = library[name] end
  return into
end

-- A series, since C libraries round their own sines in different ways.
local function sine(angle)
  local x = (angle + math.pi) % (2 * math.pi) - math.pi
  local term, sum = x, x
  for n = 3, 29, 2 do
    term = -term * x * x / (n * (n - 1))
    sum = sum + term
  end
  return sum
end

local safe_math = pick(math, "abs ceil floor fmod huge max maxinteger min mininteger modf pi sqrt tointeger type", {
  sin = sine,
  cos = function(angle) return sine(angle + math.pi / 2) end,
  random = function(least, most)
    if least == nil then return host.random(1 << 24) / (1 << 24) end
    if most == nil then least, most = 1, least end
    return least + host.random(most - least + 1)
  end,
})

local safe_string = pick(string, "byte char len lower reverse sub upper", {
  find = function(text, part, from)
    host.charge(#text * #part // 16)
    return string.find(text, part, from, true)
  end,
  format = function(format, ...)
    local values = table.pack(...)
    host.charge(#format)
    if string.find(string.gsub(format, "%%%%", ""), "%%[-%d. +#]?[-%d. +#]?[-%d. +#]*p") then
      fail("a script cannot format an address")
    end
    for i = 1, values.n do
      if type(values[i]) ~= "number" then values[i] = plain_text(values[i]) end
    end
    return string.format(format, table.unpack(values, 1, values.n))
  end,
  rep = function(text, count, between)
    host.charge(math.max(count, 0) * (1.0 + #text + #(between or "")) // 8)
    return string.rep(text, count, between)
  end,
})

local safe_table = {
  sort = sort,
  insert = function(list, ...)
    local place, value = ...
    if select("#", ...) == 1 then place, value = #list + 1, place end
    for i = #list, place, -1 do list[i + 1] = list[i] end
    list[place] = value
  end,
  remove = function(list, place)
    local count = #list
    local value = list[place or count]
    for i = place or count, count do list[i] = list[i + 1] end
    return value
  end,
  concat = function(list, between)
    local text = ""
    for i = 1, #list do text = text .. (i > 1 and between or "") .. list[i] end
    return text
  end,
  unpack = function(list, first, last)
    host.charge((last or #list) + 0.0 - (first or 1))
    return table.unpack(list, first, last)
  end,
}

local function declare(what, declaration)
  if is_frozen then fail("steeple.%s belongs at the top of the file, and not in a hook", what) end
  if type(declaration) ~= "table" then fail("steeple.%s needs a table, as in steeple.%s { ... }", what, what) end
  declarations[#declarations + 1] = { what = what, place = host.place(), given = declaration }
  return declaration.name
end

for what in ("mod step behaviour act leaf entity layer"):gmatch("%S+") do
  steeple[what] = function(declaration) return declare(what, declaration) end
end

-- These give a function that reads, or switches, what they declare.
local uses = { tunable = steeple.get, setting = steeple.get, button = steeple.held, modifier = host.switch }
for what, use in pairs(uses) do
  steeple[what] = function(declaration)
    local name = declare(what, declaration)
    return function(...) return use(name, ...) end
  end
end

function steeple.on(event, listener)
  declare("on", { name = #declarations .. "." .. event, events = { [event] = function(_, heard) listener(heard) end } })
end

function steeple.block(block)
  declare("block", block)
  local id, on_touch, on_stand = block.id, block.on_touch, block.on_stand
  if not on_touch and not on_stand then return id end
  declare("behaviour", { name = id, state = block.state, after_move = function(self, body)
    if on_touch and body:touches(id) then on_touch(self, body) end
    if on_stand and body:stands_on(id) then on_stand(self, body) end
  end })
  return id
end

function steeple.incidental(value) return { value = value, incidental = true } end
function steeple.periodic(value, period) return { value = value, period = period } end

local environment = pick(_G, "assert error ipairs pcall select tonumber type", {
  steeple = steeple, math = safe_math, string = safe_string, table = safe_table,
  pairs = ordered_pairs,
  tostring = plain_text,
  print = function(...)
    local words = table.pack(...)
    for i = 1, words.n do words[i] = plain_text(words[i]) end
    steeple.log(table.concat(words, " "))
  end,
})

function environment.require(name)
  if modules[name] == nil then
    if is_frozen then fail("require belongs at the top of the file, and not in a hook") end
    modules[name] = host.compile(name, environment)() or true
  end
  return modules[name]
end

local seen = {}
for _, library in ipairs { environment, steeple, safe_math, safe_string, safe_table } do
  for _, value in pairs(library) do seen[value] = type(value) == "function" or nil end
end
seen[declare] = true

local function refuse_write(_, key)
  fail("'%s' cannot be changed once the file has run. Declare it as state, or make it local to the hook",
    plain_text(key))
end

-- Makes all that the script can reach a constant, and gives the functions whose upvalues have to be watched.
local function freeze()
  is_frozen = true
  local waiting, functions = { environment, modules }, {}
  for _, declaration in ipairs(declarations) do waiting[#waiting + 1] = declaration.given end
  local function reach(value)
    if type(value) == "table" or type(value) == "function" then waiting[#waiting + 1] = value end
  end
  while #waiting > 0 do
    local object = table.remove(waiting)
    if not seen[object] and type(object) == "function" then
      functions[#functions + 1] = object
      for _, value in pairs(host.upvalues(object)) do reach(value) end
    elseif not seen[object] then
      local kept = {}
      for key, value in next, object do
        kept[key], object[key] = value, nil
        reach(key)
        reach(value)
      end
      contents[object] = kept
      setmetatable(object, { __index = kept, __newindex = refuse_write, __len = function() return #kept end })
    end
    seen[object] = true
  end
  return functions
end

getmetatable("").__index = safe_string
return environment.require, declarations, freeze
