// Everything that a program needs to run a world. Link against steeple::engine.
#pragma once

#include <steeple/input_file.hpp>
#include <steeple/mod_loader.hpp>
#include <steeple/paths.hpp>
#include <steeple/session.hpp>
#include <steeple/trace.hpp>
#include <steeple/verify.hpp>
#include <steeple/world.hpp>
