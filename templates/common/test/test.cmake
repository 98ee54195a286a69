# Plays input files in the real game, with no window. Run it with `ctest --test-dir build --output-on-failure`.
include("${STEEPLE}/cmake/steeple_mod_test.cmake")

# Each sets NAME_x, NAME_y, NAME_screen, NAME_won, NAME_ticks and NAME_hash. y grows downward.
steeple_play(plain level.txt jump.tas WITHOUT_MODS)
steeple_play(modded level.txt jump.tas)
steeple_play(zero level.txt jump.tas --set @ID@.hover_ticks=0)

steeple_expect("the player is still in the air when a plain jump has landed" ${modded_y} LESS ${plain_y})
steeple_expect("with no hover the jump is a plain one" ${zero_y} EQUAL ${plain_y})

# Fails if the mod keeps state where saves and rewinding cannot see it.
steeple_verify(level.txt jump.tas)
