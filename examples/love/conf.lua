-- This example only prints, so it needs no window.
function love.conf(settings)
  settings.modules.window = false
  settings.modules.graphics = false
  settings.modules.audio = false
  settings.modules.joystick = false
end
