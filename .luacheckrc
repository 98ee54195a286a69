std = "lua54"
read_globals = { "steeple" }
-- A hook takes the arguments that come before the one that it needs.
unused_args = false
files["templates/lua/.types/steeple.lua"] = { globals = { "steeple" }, unused = false }
