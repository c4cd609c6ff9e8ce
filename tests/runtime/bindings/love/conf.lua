-- The demo's own settings, and its folder on the search path.
package.path = os.getenv("DEMO") .. "/?.lua;" .. package.path
dofile(os.getenv("DEMO") .. "/conf.lua")
