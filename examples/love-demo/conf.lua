-- The demo's window.
function love.conf(settings)
  settings.window.title = "overland"
  settings.window.width = 1024
  settings.window.height = 640
  settings.window.resizable = true
  settings.modules.audio = false
  settings.modules.joystick = false
end
