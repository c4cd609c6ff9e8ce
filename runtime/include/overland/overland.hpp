// The whole C++ API.
#pragma once
#include <overland/bake.hpp>
#include <overland/edits.hpp>
#include <overland/pathfinder.hpp>
#include <overland/snapshot.hpp>
#include <overland/world.hpp>
