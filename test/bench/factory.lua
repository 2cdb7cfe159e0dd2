-- The twin of factory.lox.
local function class(parent)
  local methods = setmetatable({}, parent)
  methods.__index = methods
  return methods
end

local Random = class()

function Random:next()
  self.state = (self.state * 5 + 12345) % 999983
  return self.state / 999983
end

local Agenda = class()

function Agenda:after(delay, action)
  local time = self.now + delay
  local before = self.head
  while before.next and before.next.time <= time do before = before.next end
  before.next = {time = time, action = action, next = before.next}
end

function Agenda:runUntil(finish)
  while self.now < finish do
    local event = self.head.next
    self.head.next = event.next
    self.now = event.time
    event.action()
  end
end

local random = setmetatable({state = 7}, Random)
local agenda = setmetatable({now = 0, head = {}}, Agenda)

local Station = class()

function Station:new(duration, output)
  return setmetatable({duration = duration, output = output}, self)
end

function Station:accept(part)
  part.next = nil
  if self.first then
    self.last.next = part
  else
    self.first = part
    self:start()
  end
  self.last = part
end

function Station:start()
  agenda:after(self.duration * (0.5 + random:next()), function() self:finish() end)
end

function Station:finish()
  local part = self.first
  self.first = part.next
  if self.first then self:start() end
  self:pass(part)
end

function Station:pass(part) self.output:accept(part) end

local Polisher = class(Station)

function Polisher:pass(part)
  if part.grade == "rough" and random:next() < 0.8 then part.grade = "fine" end
  Station.pass(self, part)
end

local Inspector = class(Station)

function Inspector:pass(part)
  if part.grade == "fine" then
    Station.pass(self, part)
  elseif part.grade == "rough" then
    agenda:after(3, function() self.rework:accept(part) end)
  end
end

local Dock = class()

function Dock:accept() self.shipped = self.shipped + 1 end

local dock = setmetatable({shipped = 0}, Dock)
local inspector = Inspector:new(0.5, Station:new(0.7, dock))
inspector.rework = Polisher:new(0.6, inspector)
local line = Station:new(0.8, Station:new(0.6, inspector.rework))

local function supply()
  line:accept({grade = random:next() < 0.05 and "cracked" or "rough"})
  agenda:after(2 * random:next(), supply)
end

supply()
agenda:runUntil(250000)
print(dock.shipped)
