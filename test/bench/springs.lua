-- The twin of springs.lox.
local Mass = {}
Mass.__index = Mass

function Mass.new(x, y, next)
  return setmetatable({x = x, y = y, vx = 0, vy = 0, next = next}, Mass)
end

function Mass:pull(other, dt)
  local dx = other.x - self.x
  local dy = other.y - self.y
  local force = (40 + 15 * (dx * dx + dy * dy)) * dt
  self.vx = self.vx + dx * force
  self.vy = self.vy + dy * force
  other.vx = other.vx - dx * force
  other.vy = other.vy - dy * force
end

function Mass:move(dt)
  self.vy = self.vy - 9.81 * dt
  self.x = self.x + self.vx * dt
  self.y = self.y + self.vy * dt
  if self.y >= 0 then return false end
  self.y = -self.y
  self.vy = -self.vy
  return true
end

local function simulate(count, steps, dt)
  local first
  for i = 0, count - 1 do first = Mass.new(i * 0.5, 1 + i * i * 0.004, first) end

  local bounces = 0
  for _ = 1, steps do
    local mass = first
    while mass.next do
      mass:pull(mass.next, dt)
      mass = mass.next
    end
    mass = first
    while mass do
      if mass:move(dt) then bounces = bounces + 1 end
      mass = mass.next
    end
  end
  return bounces
end

print(simulate(50, 400000, 0.001))
