-- The twin of slopes.lox.
local function class()
  local methods = {is = function() return false end}
  methods.__index = methods
  return methods
end

local Constant, Unknown, Sum, Product = class(), class(), class(), class()

local function constant(value) return setmetatable({value = value}, Constant) end

local function add(a, b)
  if a:is(0) then return b end
  if b:is(0) then return a end
  return setmetatable({left = a, right = b}, Sum)
end

local function multiply(a, b)
  if a:is(0) or b:is(1) then return a end
  if b:is(0) or a:is(1) then return b end
  return setmetatable({left = a, right = b}, Product)
end

function Constant:at() return self.value end
function Constant:slope() return constant(0) end
function Constant:is(number) return self.value == number end

function Unknown:at(x) return x end
function Unknown:slope() return constant(1) end

function Sum:at(x) return self.left:at(x) + self.right:at(x) end
function Sum:slope() return add(self.left:slope(), self.right:slope()) end

function Product:at(x) return self.left:at(x) * self.right:at(x) end
function Product:slope()
  return add(multiply(self.left:slope(), self.right), multiply(self.left, self.right:slope()))
end

local positive = 0
for round = 0, 59 do
  local formula = constant(1)
  for root = 1, 9 do
    formula = multiply(formula, add(setmetatable({}, Unknown), constant(-root - round / 64)))
  end
  for _ = 1, 5 do
    formula = formula:slope()
    local x = 0.1
    while x < 10 do
      if formula:at(x) > 0 then positive = positive + 1 end
      x = x + 0.5
    end
  end
end
print(positive)
