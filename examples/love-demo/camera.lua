-- Which part of the world is on the screen.
local Camera = {}
Camera.__index = Camera

function Camera.new(x, y)
  return setmetatable({x = x, y = y, scale = 6}, Camera)  -- the centre in cells, and pixels for a cell
end

function Camera:to_world(screen_x, screen_y)
  local width, height = love.graphics.getDimensions()
  return self.x + (screen_x - width / 2) / self.scale, self.y + (screen_y - height / 2) / self.scale
end

function Camera:cell_under(screen_x, screen_y)
  local x, y = self:to_world(screen_x, screen_y)
  return math.floor(x), math.floor(y)
end

-- The left, top, right and bottom cells in view.
function Camera:view()
  local left, top = self:cell_under(0, 0)
  return left, top, self:cell_under(love.graphics.getDimensions())
end

-- Zooms about a point of the screen, which stays over the same cell.
function Camera:zoom(steps, screen_x, screen_y)
  local before_x, before_y = self:to_world(screen_x, screen_y)
  self.scale = math.min(32, math.max(0.75, self.scale * 1.25 ^ steps))
  local after_x, after_y = self:to_world(screen_x, screen_y)
  self.x, self.y = self.x + before_x - after_x, self.y + before_y - after_y
end

function Camera:keep_within(bounds)
  self.x = math.min(bounds.x + bounds.width, math.max(bounds.x, self.x))
  self.y = math.min(bounds.y + bounds.height, math.max(bounds.y, self.y))
end

function Camera:apply()
  local width, height = love.graphics.getDimensions()
  love.graphics.translate(width / 2, height / 2)
  love.graphics.scale(self.scale)
  love.graphics.translate(-self.x, -self.y)
end

return Camera
