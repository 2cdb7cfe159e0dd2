-- The twin of regions.lox.
local function class()
  local methods = {}
  methods.__index = methods
  return methods
end

local Disc, Box, Moved, Twisted = class(), class(), class(), class()
local Union, Intersection, Difference = class(), class(), class()

function Disc.new(radius) return setmetatable({radius = radius}, Disc) end
function Disc:contains(x, y) return x * x + y * y <= self.radius * self.radius end

function Box.new(halfWidth, halfHeight)
  return setmetatable({halfWidth = halfWidth, halfHeight = halfHeight}, Box)
end
function Box:contains(x, y)
  return x >= -self.halfWidth and x <= self.halfWidth and
         y >= -self.halfHeight and y <= self.halfHeight
end

function Moved.new(region, dx, dy) return setmetatable({region = region, dx = dx, dy = dy}, Moved) end
function Moved:contains(x, y) return self.region:contains(x - self.dx, y - self.dy) end

function Twisted.new(region) return setmetatable({region = region}, Twisted) end
function Twisted:contains(x, y) return self.region:contains(2 * x + 0.75 * y, 2 * y - 0.75 * x) end

local function combine(kind, first, second)
  return setmetatable({first = first, second = second}, kind)
end
function Union:contains(x, y) return self.first:contains(x, y) or self.second:contains(x, y) end
function Intersection:contains(x, y) return self.first:contains(x, y) and self.second:contains(x, y) end
function Difference:contains(x, y) return self.first:contains(x, y) and not self.second:contains(x, y) end

local function ornament(depth)
  local ring = combine(Difference, Disc.new(0.5), Box.new(0.3, 0.2))
  if depth == 0 then return ring end
  local left = Moved.new(Twisted.new(ornament(depth - 1)), -0.5, 0.2)
  local right = Moved.new(Twisted.new(ornament(depth - 1)), 0.5, -0.2)
  return combine(Intersection, Disc.new(2.5), combine(Union, combine(Union, left, right), ring))
end

local function area(region, size)
  local covered = 0
  for row = 0, size - 1 do
    for column = 0, size - 1 do
      if region:contains(2 * column / size - 1, 2 * row / size - 1) then covered = covered + 1 end
    end
  end
  return covered
end

print(area(ornament(6), 1600))
