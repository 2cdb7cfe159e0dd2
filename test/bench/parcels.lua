-- The twin of parcels.lox.
local function parcel(weight, born) return {weight = weight, born = born, next = false} end

local Station = {}

function Station:accept(item)
  item.next = false
  if self.last then self.last.next = item else self.first = item end
  self.last = item
end

function Station:tick(now)
  if self.busy > 0 then
    self.busy = self.busy - 1
  elseif self.first then
    local item = self.first
    self.first = item.next
    if not self.first then self.last = false end
    self:handle(item, now)
  end
end

local function subclass(handle)
  local class = {__index = {accept = Station.accept, tick = Station.tick, handle = handle}}
  return function(onward)
    return setmetatable({onward = onward, first = false, last = false, busy = 0}, class)
  end
end

local Scale = subclass(function(self, item)
  if item.weight > 80 then self.busy = 2 end
  self.onward:accept(item)
end)

local Splitter = subclass(function(self, item)
  if item.weight > 90 then
    item.weight = item.weight / 2
    self:accept(parcel(item.weight, item.born))
  end
  self.onward:accept(item)
end)

local Door = subclass(function(self, item, now)
  self.delivered = self.delivered + 1
  self.waited = self.waited + now - item.born
end)

local door = Door(false)
door.delivered, door.waited = 0, 0
local entrance = Scale(Splitter(Scale(Splitter(Scale(door)))))
local seed = 7
for now = 0, 6000000 - 1 do
  seed = (seed * 3 + 17) % 257
  if seed < 100 then entrance:accept(parcel(seed, now)) end
  local station = entrance
  while station do
    station:tick(now)
    station = station.onward
  end
end
print(door.delivered % 999983)
print(door.waited % 999983)
